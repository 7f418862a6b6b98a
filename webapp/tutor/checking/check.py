"""From a maze and a program's output to a verdict. The rules are in docs/checking.md."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from webapp.maze.grid import Maze, show
from webapp.search.method import Method
from webapp.search.trace import Trace
from webapp.tutor.checking import printout, vocabulary, walks
from webapp.tutor.checking.blocks import Block, Cells, Log, Moves, Number, Picture
from webapp.tutor.checking.choice import Choice, Output
from webapp.tutor.checking.judging import Judge
from webapp.tutor.checking.notations import EXIT_SEEN, NO_EXIT, NO_START, UNWOUND, Reader
from webapp.tutor.checking.outputs import Answer, costs_of, lengths_of, numbers_of, states_cost
from webapp.tutor.checking.scope import Scope
from webapp.tutor.checking.trial import Trial
from webapp.tutor.checking.verdict import Doubt, Verdict
from webapp.words import InputError, _

Run = tuple[Maze, str]  # a maze, and what the program printed for it

_TOLD_ALL = Scope()


def check(
    maze: Maze, method: Method, text: str, scope: Scope = _TOLD_ALL, further: Sequence[Run] = ()
) -> Verdict:
    output = read(maze, method, text, scope)
    moved = None if output.legal else _with_its_ends(output, scope)
    if not moved:
        return _judge(output, method, scope, further)
    try:
        as_guessed = _judge(output, method, scope, further)
    except InputError:
        as_guessed = None
    if as_guessed and (as_guessed.verdict != "wrong" or as_guessed.answer.denies):
        return as_guessed
    if as_guessed and as_guessed.faults:
        raise _ends_in_doubt(maze, moved)
    verdict = _judge(read(moved, method, text, scope), method, scope, further)
    if verdict.verdict == "wrong" and verdict.miscount:
        raise _ends_in_doubt(maze, moved)
    verdict.moved = [e for e in ("start", "exit") if getattr(moved, e) != getattr(maze, e)]
    return verdict


def too_long(method: Method) -> str:
    """Why a run that was cut short is no use for checking."""
    if method.solver.finds_all:
        return _("This maze has too many paths to check a list of them.")
    return _(
        "This solver reaches its limit on this maze before it finds a path. Use a smaller maze, or choose BFS or A*, whose paths are as good."
    )


def _ends_in_doubt(guessed: Maze, printed: Maze) -> InputError:
    return InputError(
        _(
            "Your path goes from {start} to {exit}, which is a fault if the maze goes from {first} to {last}. The maze does not say: give its start and exit.",
            start=show(printed.start),
            exit=show(printed.exit),
            first=show(guessed.start),
            last=show(guessed.exit),
        )
    )


def check_log(maze: Maze, method: Method, text: str) -> Verdict:
    """Only its pushes and pops, each taken as it is written."""
    output, judge = read(maze, method, text), Judge(method, method.run(maze), _TOLD_ALL)
    if not output.log:
        raise InputError(_(printout.ADVICE))
    return _judge_log(judge, output.logs)


def read(maze: Maze, method: Method, text: str, scope: Scope = _TOLD_ALL) -> Output:
    reader = Reader(maze, method.conventions, scope.any_directions)
    return Output(printout.cut(text, maze, scope.lines), reader, is_chosen=bool(scope.lines))


def answers_in(maze: Maze, method: Method, text: str, scope: Scope) -> list[Answer]:
    """Each way to read the part of an output that is its answer."""
    return _choose(read(maze, method, text, scope), method, scope).answers


def _choose(output: Output, method: Method, scope: Scope) -> Choice:
    choice = output.choose(None if scope.any_solver else method.solver.finds_all, scope.needs_path)
    if scope.needs_path and not method.solver.finds_all and output.has_several_results:
        raise InputError(_("This output has several different paths. Give only one."))
    if choice:
        return choice
    lists = [block for block in output.blocks if isinstance(block, Cells) and len(block.cells) > 3]
    if lists:
        raise InputError(
            _(
                "The cells from line {line} on neither begin at this maze's start nor end at its exit, in any notation. Is it the maze that your program used?",
                line=lists[-1].first,
            )
        )
    if scope.needs_path and output.blocks:
        raise InputError(_("The output must include the path."))
    raise InputError(_("No path was found in this output. {advice}", advice=_(printout.ADVICE)))


def _judge(output: Output, method: Method, scope: Scope, further: Sequence[Run]) -> Verdict:
    choice, right = _choose(output, method, scope), method.run(output.reader.maze)
    if right.truncated:
        raise InputError(too_long(method))
    judge, answers = Judge(method, right, scope), choice.answers
    logs = [] if scope.needs_path else output.logs
    if answers[0].form == "log":
        endings = [each for answer in answers for each in output.reader.endings(answer)]
        verdict = _judge_log(judge, answers, endings)
    elif found := judge.as_right(answers):
        verdict = _beside_a_right_path(found, output, judge, logs)
        if choice.series and len(verdict.answer.found) == 1:
            verdict = _in_series(verdict, judge, choice.series)
        verdict.is_one_of_several = len(verdict.answer.found) == 1 and output.has_several_results
    else:
        verdict = judge.as_wrong(answers, list(_trials(further, method, scope)))
        if logs and not verdict.faults:
            verdict = _with_log(verdict, judge, logs)
    is_hand_trace = answers[0].log and not scope.any_solver and _has_both(answers[0])
    is_blamed = {"plain": True, "if-fault": verdict.faults or is_hand_trace, "never": False}
    if verdict.verdict == "wrong" and not is_blamed[choice.blame]:
        raise _doubt(output, answers[0].block)
    verdict.parts, verdict.exhaustive = output.parts(), judge.exhaustive
    return verdict


def _judge_log(judge: Judge, logs: list[Answer], endings: Sequence[Answer] = ()) -> Verdict:
    """One that is right as far as it goes is not taken in another notation."""
    so_far = [answer for answer in logs if not judge.steps_wrong(answer)]
    verdict = judge.as_right(so_far) or judge.as_right([*(so_far[:1] or logs), *endings])
    if not verdict:
        return judge.as_wrong(so_far[:1] or logs)
    if {EXIT_SEEN, UNWOUND} & set(verdict.answer.notes):
        # Under other conventions it may be right just as it stands.
        verdict = judge.as_right(so_far[:1] or logs) or replace(verdict, verdict="variant")
    if verdict.conventions or verdict.has_own_ties:
        verdict.causes = [*judge.hidden_faults(judge.method, logs), *verdict.causes][:3]
    return verdict


def _with_log(verdict: Verdict, judge: Judge, logs: list[Answer]) -> Verdict:
    """A log may show the fault behind an answer that shows none by itself."""
    answer = verdict.answer
    shown = judge.as_wrong([replace(answer, log=log.log) for log in logs])
    return replace(shown, answer=answer) if shown.faults else verdict


def _in_series(verdict: Verdict, judge: Judge, series: list[Answer]) -> Verdict:
    """A fault of all-paths must print exactly them. Two legal paths may be two solvers'."""
    shown = judge.as_wrong(series)
    is_telling = len(series[0].found) > 2 or not judge.is_legal(series[0])
    return shown if shown.faults and is_telling else verdict


def _has_both(answer: Answer) -> bool:
    return len({op for op, _cell in answer.log or []}) == 2


def _beside_a_right_path(
    verdict: Verdict, output: Output, judge: Judge, logs: list[Answer]
) -> Verdict:
    if verdict.answer.paths and (miscount := _miscount(output, verdict.right)):
        verdict.miscount = miscount
        is_exact = miscount.is_exact or states_cost(miscount, verdict.right)
        if is_exact or miscount.value < min(map(len, verdict.answer.paths)):
            return replace(verdict, verdict="wrong", causes=[], conventions=None)
    if logs and _has_both(logs[0]):
        method = verdict.conventions or verdict.method
        if hidden := judge.hidden_faults(method, logs):
            return replace(verdict, verdict="variant", causes=[*hidden, *verdict.causes][:3])
    return verdict


def _miscount(output: Output, right: Trace) -> Number | None:
    """A length that is that of no path printed. One that is printed more often than they are is progress."""
    fitting: set[int] = set()
    for route in output.legal:
        fitting |= lengths_of(route.path, right)
        notes = set(route.readings[0].notes)
        if isinstance(route.block, Picture) or {NO_START, NO_EXIT} <= notes:
            fitting.add(len(route.path) - 2)
    times = Counter(number.label for number in output.numbers)
    results = sum(not route.is_repeated for route in output.legal) or 1
    stated = [n for n in output.numbers if n.is_of_path and times[n.label] <= results]
    costs = {cost for route in output.legal for cost in costs_of(route.path, right)}
    misfits = [n for n in stated if n.value not in (costs if states_cost(n, right) else fitting)]
    if any(vocabulary.LEAST.search(number.label) for number in misfits):
        # A second solver may print only how long the shortest path is.
        method = Method.parse({"solver": "dijkstra"} | right.conventions.options())
        least = numbers_of(method.run(right.maze))
        misfits = [
            n for n in misfits if not (vocabulary.LEAST.search(n.label) and n.value in least)
        ]
    return max(misfits, key=lambda number: number.is_exact, default=None)


def _trials(further: Sequence[Run], method: Method, scope: Scope) -> Iterator[Trial]:
    scope = replace(scope, lines=None)
    for number, (maze, text) in enumerate(further, 1):
        try:
            answers = answers_in(maze, method, text, scope)
        except InputError as error:
            raise InputError(
                _("Test maze {number}: {error}", number=number, error=error)
            ) from error
        yield Trial(method.run(maze), answers)


def _doubt(output: Output, block: Block) -> Doubt:
    words = {"first": block.first, "last": block.last}
    if output.legal:
        why = _("This output has a legal path, and also something that is not right.")
    elif isinstance(block, Number):
        why = _(
            "The number on line {first} is not this maze's length, but may count something else. Print the path too.",
            **words,
        )
    elif isinstance(block, Log):
        why = _(
            "No solver that is known pushes and pops as lines {first} to {last} do, but yours may still be right. Print the path too.",
            **words,
        )
    else:
        why = _(
            "This is not a path from the start to the exit, but it may only show the search. If so, print the path too."
        )
    return Doubt(why, output.parts())


def _with_its_ends(output: Output, scope: Scope) -> Maze | None:
    """The maze with the ends of the last walk printed, in place of those that were only guessed."""
    maze, reader = output.reader.maze, output.reader
    for block in output.blocks[::-1][:50] if scope.guessed else ():
        for path in _walks_in(block, reader):
            fit = walks.Fit.of(path, maze, reader.diagonals)
            if len(path) < 4 or not (fit.is_walk and fit.is_clear):
                continue
            is_backwards = path[0] == reader.exit or path[-1] == reader.start
            start, end = (maze.cell(path[at]) for at in (0, -1)[:: -1 if is_backwards else 1])
            moved = {"start": start != maze.start, "exit": end != maze.exit}
            if all(role in scope.guessed for role in moved if moved[role]):
                return replace(maze, start=start, exit=end)
    return None


def _walks_in(block: Block, reader: Reader) -> Iterator[list[int]]:
    maze = reader.maze
    if isinstance(block, Cells):
        yield from (axes.indexes(block.cells, maze) for axes in reader.axes)
    elif isinstance(block, Moves):
        yield reader.walked(maze.start, block.ways)
    elif isinstance(block, Picture):
        cells, steps = set(block.marked), walks.offsets(maze, reader.is_diagonal)
        tips = [cell for cell in sorted(cells) if sum(cell + s in cells for s in steps) == 1]
        if len(tips) == 2 and all(maze.cost(maze.cell(tip)) for tip in tips):
            ends = replace(maze, start=maze.cell(tips[0]), exit=maze.cell(tips[1]))
            yield walks.through(cells, ends, reader.is_diagonal) or tips
