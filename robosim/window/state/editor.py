"""Change a world with strokes of the mouse, and undo or redo them."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from robosim.core.world.edits import with_blocks, with_cost, with_walls
from robosim.core.world.grid import Cell, Direction
from robosim.core.world.model import World
from robosim.replay.layers import Ints

Spot = tuple[float, float]
"""A place in the world, in cells."""
BRUSH_COSTS = range(1, 10)
WALLS_KEY = "#"
BRUSH_KEYS = {WALLS_KEY: None, **{str(cost): cost for cost in BRUSH_COSTS}}


class _Change(NamedTuple):
    """The cells that one stroke changed. Applying it a second time undoes it."""

    at: Ints
    flipped: Ints
    flipped_costs: Ints
    start: Cell
    goals: frozenset[Cell]


class Editor:
    def __init__(self, world: World) -> None:
        self.world = self.saved = self._before = world
        self.brush: int | None = None
        """The cost that a stroke paints; or None if it draws walls."""
        self._done: list[_Change] = []
        self._undone: list[_Change] = []
        self._last: Spot | None = None
        self._dragged_end: Cell | None = None
        self._building = True

    @property
    def unsaved(self) -> bool:
        return self.world is not self.saved and self.world != self.saved

    @property
    def in_stroke(self) -> bool:
        return self._last is not None

    def mark_saved(self, name: str) -> None:
        """The world has been saved, and takes the name of its file."""
        self.saved = self.world = replace(self.world, name=name)

    def mark_discarded(self) -> None:
        """The user has given the edits up, so they no longer count as unsaved."""
        self.saved = self.world

    def choose_brush(self, cost: int | None) -> None:
        self.brush = cost

    def stroke_to(self, spot: Spot) -> None:
        """Begin or continue a stroke.

        A stroke that begins on the start or a goal moves it. Any other stroke paints the brush's
        cost. Without a cost, one that begins on a wall erases walls, and any other builds them.
        """
        if self._last is None:
            self._begin(spot)
        steps = max(1, math.ceil(4 * math.dist(self._last or spot, spot)))
        spots = np.linspace(self._last or spot, spot, min(steps, 20_000) + 1).tolist()
        if self._dragged_end:
            self._move_end(self._dragged_end, _cell(spot))
        elif self.brush is not None:
            self.world = with_cost(self.world, [*dict.fromkeys(map(_cell, spots))], self.brush)
        elif self.world.thin:
            reach = 0.5 if self._last is None else 0.28
            walls = [wall for each in spots if (wall := wall_near(each, reach))]
            self.world = with_walls(self.world, walls, self._building)
        else:
            self.world = with_blocks(
                self.world, [*dict.fromkeys(map(_cell, spots))], self._building
            )
        self._last = spot

    def end_stroke(self) -> None:
        self._last = None
        if self.world != self._before:
            flips = (self.world.array() ^ self._before.array()).ravel()
            costs = (self.world.cost_table() ^ self._before.cost_table()).ravel()
            at = np.flatnonzero(flips | costs)
            start, goals = self._before.start, self._before.goals
            self._done.append(_Change(at, flips[at], costs[at], start, goals))
            self._undone.clear()
            self._before = self.world

    def undo(self) -> None:
        self._apply_last(self._done, self._undone)

    def redo(self) -> None:
        self._apply_last(self._undone, self._done)

    def _apply_last(self, source: list[_Change], destination: list[_Change]) -> None:
        self.end_stroke()
        if source:
            change, world = source.pop(), self.world
            destination.append(change._replace(start=world.start, goals=world.goals))
            cells = world.array().flatten()
            cells[change.at] ^= change.flipped
            self.world = replace(
                world, cells=cells.tobytes(), start=change.start, goals=change.goals
            )
            if change.flipped_costs.any():
                costs = world.cost_table().flatten()
                costs[change.at] ^= change.flipped_costs
                self.world = self.world.with_costs(costs.reshape(world.height, world.width))
            self._before = self.world

    def _begin(self, spot: Spot) -> None:
        world, cell = self.world, _cell(spot)
        on_edge = world.thin and max(abs(spot[0] % 1 - 0.5), abs(spot[1] % 1 - 0.5)) > 0.36
        on_edge = on_edge and self.brush is None
        self._dragged_end = (
            cell if (cell == world.start or cell in world.goals) and not on_edge else None
        )
        if world.thin and (wall := wall_near(spot, 0.5)):
            self._building = wall[0].step(wall[1]) in world.neighbors(wall[0])
        else:
            self._building = world.is_open(cell)

    def _move_end(self, end: Cell, to: Cell) -> None:
        world = self.world
        if world.is_open(to) and to != world.start and to not in world.goals:
            if end == world.start:
                self.world = world.with_ends(start=to)
            else:
                self.world = world.with_ends(goals=world.goals - {end} | {to})
            self._dragged_end = to


def wall_near(spot: Spot, reach: float) -> tuple[Cell, Direction] | None:
    """The thin wall whose middle is nearest, or None if it is further away than `reach`."""
    cell = _cell(spot)

    def distance(side: Direction) -> float:
        return math.dist(spot, (cell.x + (1 + side.dx) / 2, cell.y + (1 + side.dy) / 2))

    side = min(Direction, key=distance)
    return (cell, side) if distance(side) <= reach + 1e-9 else None


def _cell(spot: Spot) -> Cell:
    return Cell(math.floor(spot[0]), math.floor(spot[1]))
