"""Say what happened in a run in plain words, as a teacher would."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

from robosim.core.recording.events import Kind
from robosim.core.running.ending import Outcome
from robosim.core.world.grid import Mark
from robosim.core.world.model import World
from robosim.core.world.search import shortest_route

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from robosim.core.judging.run import Run

THROUGH_C = (
    "Recursion that passes through a built-in, such as any(...), map(), lru_cache or __call__,"
    " uses the C stack, which is small, and smallest on Windows."
    " Call the function directly, from a for loop."
)


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 move" or "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def explain(run: Run) -> str:
    advice = "" if run.outcome.correct else run.ending.advice
    remarks = "" if run.ending.unusable else run.objective.remarks(run)
    return sentences(_what_happened(run), remarks, advice, run.ending.warning)


def _what_happened(run: Run) -> str:
    match run.outcome:
        case Outcome.SOLVED:
            return run.objective.explain_solved(run)
        case Outcome.NO_PATH if run.ending.answer:
            return (
                f"{run.objective.explain_no_route(run)}, and {run.ending.answer}, which is right."
            )
        case Outcome.NO_PATH:
            return (
                f"{run.objective.explain_no_route(run)}, and the strategy rightly returned after"
                f" {count(run.moves, 'move')}."
            )
        case Outcome.GAVE_UP if run.ending.message:
            no_route = "" if run.has_route else f"{run.objective.explain_no_route(run)}."
            return sentences(no_route, run.ending.message)
        case Outcome.GAVE_UP if run.ending.answer:
            steps = "" if run.shortest is None else f" of {count(run.shortest, 'step')}"
            return f"{run.ending.answer}, but there is a route{steps} {run.objective.destination}."
        case Outcome.GAVE_UP:
            returned = run.objective.explain_gave_up(run)
            return sentences(_passed_goal(run), returned, _never_stepped_back(run))
        case Outcome.CRASHED:
            return f"The robot {run.ending.message}{_where(run)}."
        case Outcome.MOVE_LIMIT if run.ending.message:
            return run.ending.message
        case Outcome.MOVE_LIMIT:
            stopped = f"Stopped at the limit of {count(run.moves, 'move')}"
            return sentences(
                f"{stopped}{_repetition(run)}.", _passed_goal(run), _if_slow("--max-moves")
            )
        case Outcome.TIME_LIMIT if run.ending.lines:
            stopped = f"Stopped at the limit of {run.ending.lines:,} lines of code"
            if run.ending.unusable:
                return f"{stopped}{_where(run)}, while the file was still being imported."
            doing = _repetition(run) or f", after {count(run.moves, 'move')}"
            return sentences(f"{stopped}{doing}{_where(run)}.", _passed_goal(run))
        case Outcome.TIME_LIMIT if run.ending.waited:
            return (
                f"Stopped after {count(run.moves, 'move')}{_where(run)}, because it had spent"
                f" {run.ending.waited:.3g} s mostly waiting. If it means to wait, raise --timeout."
            )
        case Outcome.TIME_LIMIT:
            seconds = run.rules.seconds_in(run.world)
            stopped = f"Stopped at the limit of {seconds:.3g} s of CPU time"
            doing = _repetition(run) or f", after {count(run.moves, 'move')}"
            return sentences(f"{stopped}{doing}{_where(run)}.", _if_slow("--timeout"))
        case Outcome.SKIPPED:
            return run.ending.message
        case Outcome.ERROR:
            return _error(run)


def _if_slow(option: str) -> str:
    return f"If it is only slow, and not stuck, raise {option}."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _where(run: Run) -> str:
    """The author's line, as the end of a clause; or nothing."""
    file, line = run.ending.file, run.ending.line
    return f", {PurePath(file).name} line {line}" if file else ""


def describe_path(run: Run) -> str:
    path = f"a path of {count(run.path_length or 0, 'step')}"
    word = "shortest"
    if run.world.costs:
        path, word = f"{path} and cost {run.cost:,}", "cheapest"
    if run.cheapest is None:
        return path
    verdict = "there is" if run.cost == run.cheapest else f"is {run.cheapest:,}"
    return f"{path}; the {word} {verdict}"


def first_arrival(world: World, trail: NDArray[np.int32]) -> int | None:
    import numpy as np

    on_goal = np.isin(trail, list(world.goal_indexes))
    return int(on_goal.argmax()) if on_goal.any() else None


def distance_left(run: Run) -> str:
    world, last = run.world, int(run.trail_indexes[-1])
    route = shortest_route(world.cells, world.width, last, world.goal_indexes) or ()
    how = "" if run.moves else " without moving"
    return (
        f"The strategy returned at {world.cell_at(last)}{how};"
        f" the goal was {count(len(route) - 1, 'step')} away."
    )


def _never_stepped_back(run: Run) -> str:
    """If no move is ever undone, two dead-end marks on one cell come from two different calls."""
    import numpy as np

    trail = run.trail_indexes
    if not run.moves or (trail[2:] == trail[:-2]).any() or not run.trace.has(Kind.MARK):
        return ""
    for events in run.trace.read_all():
        at = events.where(Kind.MOVE, Kind.MARK)
        dead_ends = events.are(Kind.MARK)[at] & (events.variant[at] == Mark.DEAD_END.code)
        twice = np.flatnonzero(dead_ends[1:] & dead_ends[:-1])
        if len(twice):
            cell = run.world.cell_at(int(events.robot[at[twice[0]]]))
            return f"It marked {cell} as a dead end more than once, and never stepped back."
    return ""


def _passed_goal(run: Run) -> str:
    move = run.objective.arrival(run.world, run.trail_indexes[:-1])
    return "" if move is None else f"The robot reached the goal at move {move:,} and walked on."


def _repetition(run: Run) -> str:
    """What a robot that never finished was doing, as a clause; or nothing."""
    import numpy as np

    if cycle := _cycle(run.trail_indexes):
        since, period = cycle
        cells = len(np.unique(run.trail_indexes[-period:]))
        return f", going round the same {cells:,} cells since move {since:,}"
    visits = np.bincount(run.trail_indexes)
    cells = int(np.count_nonzero(visits))
    if run.moves < 20 * cells:
        return ""
    repetition = f", having entered the same {cells:,} cells again and again"
    if run.trace.count(Kind.MARK) > run.moves // 10:
        repetition += (
            ". Erasing its marks lets it re-enter a cell by every possible route, and in an open"
            " room the number of routes grows exponentially"
        )
    return repetition


def _cycle(trail: NDArray[np.int32]) -> tuple[int, int] | None:
    """The move since which the trail has repeated, and the period; None if it has not."""
    import numpy as np

    # If the last half repeats at all, it first occurs again one period earlier.
    backwards = np.diff(trail[::-1]).astype(np.int64)
    ways = (np.sign(backwards) * (1 + (abs(backwards) > 1))).astype(np.int8).tobytes()
    period = ways.find(ways[: len(ways) // 2], 1)
    if period < 1 or len(ways) < 2 * period or trail[-1] != trail[-1 - period]:
        return None
    differs = np.flatnonzero(trail[period:] != trail[:-period])
    return (int(differs[-1]) + 1 if len(differs) else 0), period


def _error(run: Run) -> str:
    ending = run.ending
    if ending.unusable or not ending.exception:
        return ending.message
    match ending.exception:
        case "RecursionError":
            return _recursion(run)
        case "EOFError":
            return f"The strategy waited for input(){_where(run)}, but nobody can type to a robot."
        case "SystemExit":
            return f"The strategy called exit(){_where(run)}. Use `return` to finish."
        case "MemoryError":
            return f"The strategy ran out of memory{_where(run)}."
    said = f": {ending.message}" if ending.message else ""
    return f"The strategy raised {ending.exception}{_where(run)}{said}".rstrip(".") + "."


def _recursion(run: Run) -> str:
    import numpy as np

    depth, limit = run.ending.depth, run.ending.own_recursion_limit
    # How deep Python lets calls go differs from system to system, so the depth alone shows nothing.
    # A sound search makes a few calls for each cell that it reaches. An endless one makes more.
    reached = run.world.open_count if run.used_map else len(np.unique(run.trail_indexes))
    if run.ending.table:
        reached = run.world.open_count * (2 if run.world.thin else 1)
    if depth <= 3 * reached + 200 or (depth <= 10 * reached and run.moves < 3 * reached):
        stopped = f"The strategy ran out of stack {depth:,} calls deep{_where(run)}."
        if limit:
            return (
                f"{stopped} It had lowered the limit itself, with sys.setrecursionlimit({limit})."
            )
        if depth > run.rules.depth_in(run.world):
            return f"{stopped} There is room for three calls for each cell, and it makes more."
        return f"{stopped} {THROUGH_C}"
    recursed = f"The strategy recursed {depth // 1000 * 1000 or depth:,} deep"
    if run.ending.table:
        return (
            f"{recursed}{_where(run)}. Does it stop at the edge of the table, mark each cell that"
            " it enters, and keep out of marked cells?"
        )
    if run.moves < depth // 100:
        moved = f"in only {count(run.moves, 'move')}" if run.moves else "without moving"
        return f"{recursed} {moved}{_where(run)}: is a base case missing?"
    return sentences(
        f"{recursed}{_repetition(run)}{_where(run)}.",
        _passed_goal(run) or "Does it mark the cells it has entered, and keep out of them?",
    )
