"""Say what happened in a run, in a teacher's words."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from robosim.core import limits
from robosim.core.drive import Rules
from robosim.core.ending import Ending, Outcome
from robosim.core.search import shortest_route
from robosim.core.trace import Op, Trace
from robosim.core.world import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

THROUGH_C = (
    "Recursion that passes through a built-in, such as any(...), map(), lru_cache or __call__,"
    " uses the C stack, which is small, and smallest on Windows."
    " Call the function directly, from a for loop."
)


class Evidence(NamedTuple):
    world: World
    rules: Rules
    trace: Trace
    ending: Ending
    trail: NDArray[np.int32]

    @property
    def moves(self) -> int:
        return len(self.trail) - 1

    @property
    def where(self) -> str:
        """The author's line, to end a clause with."""
        file, line = self.ending.file, self.ending.line
        return f", {PurePath(file).name} line {line}" if file and not self.rules.mouse else ""


def count(number: int, noun: str) -> str:
    """ "1 move", "1,200 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def explain(outcome: Outcome, seen: Evidence, path_length: int | None) -> str:
    match outcome:
        case Outcome.SOLVED:
            return (_mouse_solved if seen.rules.mouse else _solved)(seen, path_length or 0)
        case Outcome.NO_PATH:
            return (
                "There is no route to the goal, and the strategy rightly returned after"
                f" {count(seen.moves, 'move')}."
            )
        case Outcome.GAVE_UP:
            return _gave_up(seen)
        case Outcome.CRASHED:
            return f"The robot {seen.ending.message}{seen.where}."
        case Outcome.MOVE_LIMIT if seen.ending.message:
            return seen.ending.message
        case Outcome.MOVE_LIMIT:
            stopped = f"Stopped at the limit of {count(seen.moves, 'move')}"
            return _join(f"{stopped}{_habit(seen)}.", _passed_goal(seen), _if_slow("--max-moves"))
        case Outcome.TIME_LIMIT if seen.ending.waited:
            return (
                f"Stopped after {count(seen.moves, 'move')}{seen.where}, because it had spent"
                f" {seen.ending.waited:.3g} s mostly waiting. If it means to wait, raise --timeout."
            )
        case Outcome.TIME_LIMIT:
            seconds = seen.rules.seconds_in(seen.world)
            stopped = f"Stopped at the limit of {seconds:.3g} s of CPU time"
            doing = _habit(seen) or f", after {count(seen.moves, 'move')}"
            return _join(f"{stopped}{doing}{seen.where}.", _if_slow("--timeout"))
        case Outcome.SKIPPED:
            return seen.ending.message
        case Outcome.ERROR:
            return _error(seen)


def _if_slow(option: str) -> str:
    return f"If it is only slow, and not stuck, raise {option}."


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _solved(seen: Evidence, path_length: int) -> str:
    return f"Reached the goal in {count(seen.moves, 'move')}, by {_path(seen, path_length)}."


def _mouse_solved(seen: Evidence, path_length: int) -> str:
    fault = seen.ending.fault
    ended = (
        f"Later it met the {fault.replace('-', ' ')}." if fault and fault != Outcome.ERROR else ""
    )
    return _join(
        f"The mouse reached the goal at move {_first_arrival(seen.world, seen.trail):,} of"
        f" {seen.moves:,}. Its best run took {_path(seen, path_length)}.",
        seen.ending.message or ended,
    )


def _path(seen: Evidence, length: int) -> str:
    shortest = len(seen.world.shortest_route or ()) - 1
    verdict = "the shortest there is" if length == shortest else f"the shortest is {shortest:,}"
    return f"a path of {count(length, 'step')}; {verdict}"


def _first_arrival(world: World, trail: NDArray[np.int32]) -> int | None:
    import numpy as np

    on_goal = np.isin(trail, list(world.goal_indexes))
    return int(on_goal.argmax()) if on_goal.any() else None


def _gave_up(seen: Evidence) -> str:
    world, last = seen.world, int(seen.trail[-1])
    route = shortest_route(world.cells, world.width, last, world.goal_indexes) or ()
    how = "" if seen.moves else " without moving"
    returned = (
        f"The strategy returned at {world.cell_at(last)}{how};"
        f" the goal was {count(len(route) - 1, 'step')} away."
    )
    return _join(_passed_goal(seen), returned)


def _passed_goal(seen: Evidence) -> str:
    move = _first_arrival(seen.world, seen.trail[:-1])
    return "" if move is None else f"The robot reached the goal at move {move:,} and walked on."


def _habit(seen: Evidence) -> str:
    """What a robot that never finished was doing, as a clause; or nothing."""
    import numpy as np

    if cycle := _cycle(seen.trail):
        since, period = cycle
        cells = len(np.unique(seen.trail[-period:]))
        return f", going round the same {cells:,} cells since move {since:,}"
    visits = np.bincount(seen.trail)
    cells = int(np.count_nonzero(visits))
    if seen.moves < 20 * cells:
        return ""
    habit = f", having entered the same {cells:,} cells again and again"
    if seen.trace.ops.count(Op.MARK) > seen.moves // 10:
        habit += (
            ". Erasing its marks lets it re-enter a cell by every possible route, and in an open"
            " room the number of routes grows exponentially"
        )
    return habit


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


def _error(seen: Evidence) -> str:
    ending = seen.ending
    if ending.unusable or not ending.exception:
        return ending.message
    match ending.exception:
        case "RecursionError":
            return _recursion(seen)
        case "EOFError":
            return f"The strategy waited for input(){seen.where}, but nobody can type to a robot."
        case "SystemExit":
            return f"The strategy called exit(){seen.where}. Use `return` to finish."
        case "MemoryError":
            return f"The strategy ran out of memory{seen.where}."
    said = f": {ending.message}" if ending.message else ""
    return f"The strategy raised {ending.exception}{seen.where}{said}".rstrip(".") + "."


def _recursion(seen: Evidence) -> str:
    import numpy as np

    depth, limit = seen.ending.depth, seen.ending.own_recursion_limit
    # How deep Python lets calls go differs from system to system, so the depth alone shows nothing.
    # A sound search makes a few calls for each cell that it has reached; a runaway makes many more.
    reached = seen.world.open_count if Op.MAP in seen.trace.ops else len(np.unique(seen.trail))
    if depth <= 3 * reached + 200 or (depth <= 10 * reached and seen.moves < 3 * reached):
        stopped = f"The strategy ran out of stack {depth:,} calls deep{seen.where}."
        if limit:
            return (
                f"{stopped} It had lowered the limit itself, with sys.setrecursionlimit({limit})."
            )
        if depth > limits.recursion_depth(seen.world.open_count):
            return f"{stopped} There is room for three calls for each cell, and it makes more."
        return f"{stopped} {THROUGH_C}"
    recursed = f"The strategy recursed {depth // 1000 * 1000 or depth:,} deep"
    if seen.moves < depth // 100:
        moved = f"in only {count(seen.moves, 'move')}" if seen.moves else "without moving"
        return f"{recursed} {moved}{seen.where}: is a base case missing?"
    return _join(
        f"{recursed}{_habit(seen)}{seen.where}.",
        _passed_goal(seen) or "Does it mark the cells it has entered, and keep out of them?",
    )
