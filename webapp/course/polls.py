"""Ask the room. All of a poll's state is in the database, so any server process can answer."""

from collections import Counter
from datetime import datetime, timedelta

from sqlalchemy import delete, func, literal, select, update
from sqlalchemy.orm import Session

from webapp.course.models import Poll, Room, Staff, Vote
from webapp.course.statements import insert_into
from webapp.course.tokens import readable_token
from webapp.maze.grid import Cell
from webapp.tutor.practice import Position
from webapp.words import InputError, _

LARGEST_SIDE = 101
ROOM_LIFE = timedelta(hours=12)  # since its last question


def room_for(db: Session, staff: Staff, now: datetime) -> Room:
    """The same one all through a lecture. Older rooms go, with their votes."""
    db.execute(delete(Room).where(Room.used_at < now - ROOM_LIFE))
    room = db.scalar(select(Room).filter_by(staff_id=staff.id)) or Room(
        code=readable_token(5), staff_id=staff.id
    )
    room.used_at = now
    db.add(room)
    db.flush()
    return room


def ask(db: Session, room: Room, link: str, position: Position) -> None:
    """Asking the room's current question again makes another round of it."""
    if not position.due:
        raise InputError(
            _("The search is over at that step, so there is nothing to ask. Go back a few steps.")
        )
    last = current(db, room.code)
    again = last.round if last and (last.link, last.done) == (link, position.done) else 0
    close(db, room)
    db.add(
        Poll(
            room_id=room.id,
            link=link,
            done=position.done,
            op=position.due["op"],
            round=again + 1,
            is_open=True,
        )
    )


def close(db: Session, room: Room) -> None:
    db.execute(update(Poll).filter_by(room_id=room.id).values(is_open=False))


def current(db: Session, code: str) -> Poll | None:
    return db.scalar(
        select(Poll).join(Room).where(Room.code == code).order_by(Poll.id.desc()).limit(1)
    )


def vote(db: Session, poll: Poll, voter: str, cell: Cell) -> bool:
    """One statement, so that a vote is either counted before the poll closes or refused."""
    if_open = (
        select(Poll.id, *map(literal, (voter, *cell)))
        .filter_by(id=poll.id, is_open=True)
        .with_for_update(read=True)
    )
    cast = insert_into(db, Vote).from_select(["poll_id", "voter", "row", "col"], if_open)
    cast = cast.on_conflict_do_update(
        index_elements=["poll_id", "voter"], set_={"row": cell[0], "col": cell[1]}
    )
    return db.scalar(cast.returning(Vote.poll_id)) is not None


def vote_of(db: Session, poll: Poll, voter: str) -> Cell | None:
    found = db.get(Vote, (poll.id, voter))
    return (found.row, found.col) if found else None


def tally(db: Session, poll: Poll) -> Counter[Cell]:
    query = (
        select(Vote.row, Vote.col, func.count())
        .filter_by(poll_id=poll.id)
        .group_by(Vote.row, Vote.col)
    )
    return Counter({(row, col): count for row, col, count in db.execute(query)})


def rounds(db: Session, poll: Poll) -> list[Counter[Cell]]:
    """The votes in each round of this question, the first round first."""
    query = select(Poll).filter_by(room_id=poll.room_id).where(Poll.id <= poll.id)
    return [
        tally(db, each)
        for each in reversed(db.scalars(query.order_by(Poll.id.desc()).limit(poll.round)).all())
    ]
