"""Ask the room. All of a poll's state is in the database, so any server process can answer."""

from datetime import datetime, timedelta

from sqlalchemy import delete, func, literal, select, update
from sqlalchemy.orm import Session

from webapp.course.models import Poll, PollResult, Room, Staff, Vote
from webapp.course.statements import insert_into
from webapp.course.tokens import readable_token
from webapp.tutor.lessons.tally import Count

ROOM_LIFE = timedelta(hours=12)  # since its last question

_QUESTION = "link", "done", "lesson", "scene_id", "scene"


def room_of(db: Session, staff: Staff, now: datetime) -> Room | None:
    query = select(Room).filter_by(staff_id=staff.id).where(Room.used_at >= now - ROOM_LIFE)
    return db.scalar(query)


def take_room(db: Session, staff: Staff, now: datetime) -> Room:
    """The same one all through a lecture, held until the commit."""
    db.execute(update(Staff).filter_by(id=staff.id).values(name=Staff.name))
    db.expire_all()
    clear_old_rooms(db, now)
    room = room_of(db, staff, now) or Room(code=readable_token(5), staff_id=staff.id)
    room.used_at = now
    db.add(room)
    db.flush()
    return room


def clear_old_rooms(db: Session, now: datetime) -> None:
    """Their votes go too, once a lesson's last round has been counted."""
    for room in db.scalars(
        select(Room).where(Room.used_at < now - ROOM_LIFE).with_for_update()
    ).all():
        close(db, room)
        db.execute(delete(Room).filter_by(id=room.id))


def ask(db: Session, room: Room, round: int = 1, **question: object) -> Poll:
    close(db, room)
    db.add(poll := Poll(room_id=room.id, round=round, is_open=True, **question))
    db.flush()
    return poll


def ask_again(db: Session, room: Room, poll: Poll) -> Poll:
    return ask(db, room, poll.round + 1, **{name: getattr(poll, name) for name in _QUESTION})


def close(db: Session, room: Room) -> None:
    """The votes on a lesson's question are then kept with the lesson."""
    poll = current(db, room.code)
    if not (poll and poll.is_open):
        return
    poll.is_open = False
    db.flush()  # so that no vote comes after the count
    if poll.lesson and any(counts := rounds(db, poll)):
        result = PollResult(id=f"{room.code} {_series(db, poll)[0].id}", staff_id=room.staff_id)
        result.lesson, result.scene = poll.lesson, poll.scene
        result.closed_at, result.tally = room.used_at, {"rounds": counts}
        db.merge(result)


def current(db: Session, code: str) -> Poll | None:
    return db.scalar(
        select(Poll).join(Room).where(Room.code == code).order_by(Poll.id.desc()).limit(1)
    )


def vote(db: Session, poll: Poll, voter: str, answer: str, counted_as: str) -> bool:
    """One statement, so that a vote is either counted before the poll closes or refused."""
    given = {"answer": answer, "counted_as": counted_as}
    if_open = (
        select(Poll.id, *map(literal, (voter, *given.values())))
        .filter_by(id=poll.id, is_open=True)
        .with_for_update(read=True)
    )
    cast = insert_into(db, Vote).from_select(["poll_id", "voter", *given], if_open)
    cast = cast.on_conflict_do_update(index_elements=["poll_id", "voter"], set_=given)
    return db.scalar(cast.returning(Vote.poll_id)) is not None


def vote_of(db: Session, poll: Poll, voter: str) -> str:
    found = db.get(Vote, (poll.id, voter))
    return found.answer if found else ""


def turnout(db: Session, poll: Poll) -> int:
    return db.scalars(select(func.count()).where(Vote.poll_id == poll.id)).one()


def rounds(db: Session, poll: Poll) -> list[Count]:
    """The votes in each round of this question, the first round first."""
    query = select(Vote.counted_as, func.count(), func.min(Vote.answer)).group_by(Vote.counted_as)
    return [
        {group: (n, one) for group, n, one in db.execute(query.where(Vote.poll_id == each.id))}
        for each in _series(db, poll)
    ]


def _series(db: Session, poll: Poll) -> list[Poll]:
    query = select(Poll).filter_by(room_id=poll.room_id).where(Poll.id <= poll.id)
    return list(reversed(db.scalars(query.order_by(Poll.id.desc()).limit(poll.round)).all()))


def results(db: Session, staff: Staff, lesson: str) -> list[PollResult]:
    """The latest first."""
    query = select(PollResult).filter_by(staff_id=staff.id, lesson=lesson)
    return list(db.scalars(query.order_by(PollResult.closed_at.desc())))
