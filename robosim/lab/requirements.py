"""What a strategy must do to pass a maze."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from robosim.adapters import Adapter
from robosim.core.judging.explain import count
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Cell, Direction
from robosim.core.world.model import World

_LINES, _LINES_PER_CELL = 30_000, 1_000
_CELLS_PER_SECOND = 250
"""Beside a limit on lines, the time limit is only for code that is stuck in a library."""
_STEPS_PER_CALL = 4
"""A recursive search may take a few steps in one call, such as along a corridor."""
_LEAST_RECURSIVE_SHARE = 0.2


class Bound(NamedTuple):
    """The most of something that a run may use. None means no bound."""

    in_all: float | None = None
    per_cell: float | None = None

    def in_world(self, world: World) -> int | None:
        bounds = [] if self.in_all is None else [self.in_all]
        bounds += [] if self.per_cell is None else [self.per_cell * world.open_count]
        return int(min(bounds)) if bounds else None


class Flaw(NamedTuple):
    word: str = ""
    """Empty if the run passes."""
    unmet_demand: str = ""
    """A sentence, if the run's own explanation does not say what is wrong."""


@dataclass(frozen=True)
class Requirements:
    rules: Rules
    shortest: bool = False
    perfect: bool = False
    tight_limits: bool = False
    """Whether to use low limits, which suit tiny worlds, where the user set none."""
    counts_lines: bool = False
    """Whether a run is limited by the lines that it runs. `recursive` needs this."""
    recursive: bool = False
    moves: Bound = Bound()  # noqa: RUF009 (it cannot be changed)
    expanded: Bound = Bound()  # noqa: RUF009

    def rules_for(self, strategy: Adapter, world: World) -> Rules:
        rules = self.rules
        if self.counts_lines and strategy.path:
            scale, cells = rules.timeout or 1, len(world.cells)
            lines = min(scale * (_LINES + _LINES_PER_CELL * cells), 1e15)
            seconds = scale * (1 + cells / _CELLS_PER_SECOND)
            rules = replace(rules, max_lines=int(lines), timeout=seconds)
        return strategy.tight_rules(rules, world) if self.tight_limits else rules

    def flaw_of(self, run: Run) -> Flaw:
        if word := run.flaw(self.shortest):
            return Flaw(word)
        if self.counts_lines and (sentence := _returned_too_soon(run)):
            return Flaw(Outcome.GAVE_UP, sentence)
        most_moves = self.moves.in_world(run.world)
        if most_moves is not None and run.moves > most_moves:
            return Flaw("wandered", f"This maze allows {count(most_moves, 'move')}.")
        if sentence := self._too_much_search(run):
            return Flaw("searched too much", sentence)
        if self.recursive and (sentence := _lack_of_recursion(run)):
            return Flaw("not recursive", sentence)
        return Flaw()

    def _too_much_search(self, run: Run) -> str:
        most = self.expanded.in_world(run.world)
        if most is None:
            return ""
        if run.used_map and not run.expanded and run.moves:
            return "Its search cannot be counted, because it never called robot.map.neighbors."
        verb, used = ("expanded", run.expanded) if run.expanded else ("visited", run.cells_visited)
        if used <= most:
            return ""
        return f"It {verb} {count(used, 'cell')}; this maze allows {most:,}."


def _returned_too_soon(run: Run) -> str:
    """An explorer knows that there is no route only if the walls that it has met rule one out."""
    if run.outcome is not Outcome.NO_PATH or run.used_map:
        return ""
    world, visited = run.world, set(run.trail)
    unseen_beside = {cell for here in visited for cell in world.neighbors(here)} - visited
    known_blocks = set() if world.thin else _blocks_beside(world, visited)
    # Every cell that the robot has not seen is taken to be open on all sides.
    hopeful, seen = sorted(unseen_beside), visited | unseen_beside | known_blocks
    for cell in hopeful:
        beyond = {step for step in map(cell.step, Direction) if step in world} - seen
        hopeful += beyond
        seen |= beyond
    possible = world.goals & (set(hopeful) | visited)
    is_ruled_out = possible != world.goals if run.rules.all_goals else not possible
    if is_ruled_out:
        return ""
    return f"But it could not know that yet: it had never been to {min(unseen_beside)}."


def _blocks_beside(world: World, cells: set[Cell]) -> set[Cell]:
    beside = {cell.step(way) for cell in cells for way in Direction}
    return {cell for cell in beside if not world.is_open(cell)}


def _lack_of_recursion(run: Run) -> str:
    """Calls must nest about as deep as the route is long, and must do a good part of the work."""
    steps, depth = run.shortest or 0, run.ending.recursion_depth
    if run.outcome is not Outcome.SOLVED or steps < 2:
        return ""
    if depth < 2:
        return "No function called itself."
    if depth < steps / _STEPS_PER_CALL:
        return f"Its recursion went only {depth} calls deep, for a route of {steps:,} steps."
    if run.ending.recursive_share < _LEAST_RECURSIVE_SHARE and steps >= 2 * _STEPS_PER_CALL:
        return "A function called itself, but most of the work was done outside that recursion."
    return ""
