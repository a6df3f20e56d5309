"""What each cell shows at one moment. The work is proportional to the area that is asked for."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from robosim.core.judging.all_goals import ALL_GOALS
from robosim.core.judging.objective import ANY_GOAL
from robosim.core.world.grid import DIRECTIONS, Cell
from robosim.core.world.model import SOLID, World
from robosim.replay import land, layers
from robosim.replay.layers import ALL_SIDES, Ints, Layer
from robosim.replay.paths import entry_sides
from robosim.replay.run_state import RunState
from robosim.replay.views import HEAT_STEPS, Views

# A cell's "shape" is one integer that holds everything drawn in it except its tint and label.
# The lowest five bits are the world's own byte. These are the positions of the other parts.
MARK = 5
"""Two bits: the `Mark.code`."""
PATH, TRAIL, SHORTEST, KNOWN_WALLS = 7, 11, 15, 19
"""Four bits each: a `Direction.bit` for each side that the line reaches, or that has a wall."""
FOG = 23
"""One bit: the robot has not seen the cell."""
LAND = 24
"""Four bits: the level of the cell's cost."""
_LAND_MASK = 0b1111
CORNER = 28
"""Three bits: the value in `layers.CORNER`."""

FRONTIER_TINT, EXPLORED_TINT = layers.REACHED, layers.REACHED | layers.EXPANDED
"""The tints of a search. A higher tint is paint."""
STRATEGY_LABELS_FROM = 16
"""The smallest cell, in pixels, that shows a label which the strategy has written."""


def land_level(shape: int) -> int:
    return shape >> LAND & _LAND_MASK


def path_sides(shape: int) -> int:
    return shape >> PATH & ALL_SIDES


class Area(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    w: int
    h: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.x - self.x < self.w and 0 <= cell.y - self.y < self.h


class CellView(NamedTuple):
    """An area of a run's world, with the chosen views. Tables are indexed [y, x] from its corner.

    Some methods take a `group`, for a picture in which each square of `group` by `group` cells
    shares one pixel. Their tables have one entry for each square.
    """

    state: RunState
    views: Views
    area: Area

    @property
    def world(self) -> World:
        return self.state.index.world

    def walls(self) -> Ints:
        """The world's own byte for each cell."""
        return self._crop(self.world.array())

    def shapes(self, leaving: Cell | None = None) -> Ints:
        """Each cell's shape. `leaving` is a cell that is just being removed from the path."""
        flags = self._layer(layers.FLAGS).astype(np.int32)
        path = self._layer(layers.PATH).astype(np.int32)
        if leaving is not None and self.area.holds(leaving):
            path[leaving.y - self.area.y, leaving.x - self.area.x] &= ~ALL_SIDES
        if self.state.index.path.all_goals:
            path = (path & ALL_SIDES) | (path >> layers.KEPT_SHIFT)
        shapes: Ints = (flags & layers.MARK) << (MARK - layers.MARK_SHIFT)
        shapes |= self.walls()
        shapes |= _both_ends(path << PATH | (flags & layers.TRAIL) << TRAIL, 1 << PATH | 1 << TRAIL)
        if self._is_shown(layers.KNOWN_WALLS):
            shapes |= self._layer(layers.KNOWN_WALLS).astype(np.int32) << KNOWN_WALLS
        if layers.CORNER in self.state.index.used:
            shapes |= self._layer(layers.CORNER).astype(np.int32) << CORNER
        if (levels := self.land()) is not None:
            shapes |= levels.astype(np.int32) << LAND
        if self.views.shortest:
            shortest = _both_ends(self._best_sides())
            shapes |= shortest.astype(np.int32) << SHORTEST
        return self._with_fog(shapes) if self.views.fog else shapes

    def land(self, group: int = 1) -> Ints | None:
        """The level of each cell's cost. Returns None if the world has no costs."""
        if self.world.costs is None:
            return None
        return _group_maximum(self._crop(land.level_table(self.world)), group)

    def best_route(self) -> tuple[int, ...] | None:
        """The cheapest path, or the best tour of the goals; None if there is none to show."""
        return _best_route(self.world, self.state.index.path.all_goals)

    def tints(self, group: int = 1) -> Ints | None:
        """Each cell's background, with 0 for none. Returns None if no tints are shown.

        In the heat view, a tint is a heat step plus 1. Otherwise it is one of a search's tints,
        or the strategy's own paint, which covers them. `paint` turns that into a colour.
        """
        if self.views.heat:
            visits = self._layer(layers.VISITS)[::group, ::group]
            return np.searchsorted(HEAT_STEPS, visits, "right")
        search = None
        if self._is_shown(layers.SEARCH):
            search = self._layer(layers.SEARCH)[::group, ::group]
        if not self._is_shown(layers.PAINT):
            return search
        paint = self._layer(layers.PAINT)[::group, ::group]
        return np.where(paint, paint + EXPLORED_TINT, 0 if search is None else search)

    def paint(self, tint: int) -> str:
        """The colour of a tint that the strategy painted, as #rrggbb."""
        return self.text(tint - EXPLORED_TINT)

    def labels(self) -> Ints | None:
        """Each cell's label as a number for `text`, with 0 for none. None if none are shown."""
        return self._layer(layers.LABEL) if self._is_shown(layers.LABEL) else None

    def text(self, number: int) -> str:
        """The text of a label."""
        return self.state.index.trace.texts[number]

    def goals(self) -> Ints:
        """The goals in the area that are not collected, as rows of x and y in the world."""
        goals, area = _sorted_goals(self.world.goals), self.area
        x, y = goals
        in_columns = (x >= area.x) & (x < area.x + area.w)
        inside: Ints = goals.T[in_columns & (y >= area.y) & (y < area.y + area.h)]
        if self.state.index.path.all_goals:
            x, y = inside.T
            is_start = (x == self.world.start.x) & (y == self.world.start.y)
            was_entered = self.state.layer(layers.FLAGS)[y, x] & layers.TRAIL != 0
            inside = inside[~(is_start | was_entered)]
        return inside

    def overview(self, group: int) -> "Overview":
        """What to show when cells are too small for their shapes."""
        flags = _group_maximum(self._layer(layers.FLAGS), group)
        unseen = shortest = None
        if self.views.fog:
            sensed = _group_maximum(self._layer(layers.SENSED), group)
            unseen = (((_both_ends(sensed) if group == 1 else sensed) | flags) == 0).view(np.uint8)
        if self.views.shortest:
            shortest = np.minimum(_group_maximum(self._best_sides(), group), 1)
        return Overview(flags & layers.ON_PATH if self.views.heat else flags, unseen, shortest)

    def under_fog(self) -> Ints:
        """1 for each cell that the fog hides. That depends on the cells around the area too."""
        x, y, w, h = self.area
        left, top = max(0, x - 1), max(0, y - 1)
        right, bottom = min(self.world.width, x + w + 1), min(self.world.height, y + h + 1)
        shapes = self._replace(area=Area(left, top, right - left, bottom - top)).shapes()
        return shapes[y - top : y - top + h, x - left : x - left + w] >> FOG & 1

    def _best_sides(self) -> Ints:
        return self._crop(_best_route_sides(self.world, self.state.index.path.all_goals))

    def _crop(self, table: Ints) -> Ints:
        x, y, w, h = self.area
        return table[y : y + h, x : x + w]

    def _layer(self, layer: Layer) -> Ints:
        return self._crop(self.state.layer(layer))

    def _is_shown(self, layer: Layer) -> bool:
        """Whether to show a layer that the strategy draws on."""
        return self.views.paint and layer in self.state.index.used

    def _with_fog(self, shapes: Ints) -> Ints:
        """Hide each wall that the robot has not tested, and each cell that it has not seen."""
        sensed, trail = self._layer(layers.SENSED), shapes >> TRAIL & ALL_SIDES
        tested = _both_ends(sensed) | trail
        looked_into = _both_ends(sensed & shapes) if self.world.thin else tested
        seen = (looked_into | sensed | trail) != 0
        start = self.world.start
        if self.area.holds(start):
            seen[start.y - self.area.y, start.x - self.area.x] = True
        shapes = shapes | (~tested & ALL_SIDES)
        return np.where(seen, shapes, (shapes & ~SOLID & ~(_LAND_MASK << LAND)) | (1 << FOG))


def shown_cost(state: RunState, views: Views, cell: Cell) -> int | None:
    """A cell's cost; None for a block, under the fog, and in a world without costs."""
    world = state.index.world
    if world.costs is None or not world.is_open(cell):
        return None
    is_hidden = CellView(state, views, Area(*cell, 1, 1)).under_fog().any()
    return None if is_hidden else world.cost(cell)


class Overview(NamedTuple):
    flags: Ints
    """Values of `layers.FLAGS`."""
    unseen: Ints | None
    """1 under the fog; None if that view is off."""
    shortest: Ints | None
    """1 on the shortest path; None if that view is off."""


_MAX_SAMPLES = 4
"""How many cells are read across one group. The limit keeps the cost of a frame low."""


def _group_maximum(table: Ints, group: int) -> Ints:
    """The greatest value in each square of `group` cells, so that a thin line stays visible."""
    if group == 1:
        return table
    for _ in ("rows", "columns"):
        greatest = table[::group].copy(order="K")
        for offset in range(1, group, math.ceil(group / _MAX_SAMPLES)):
            more = table[offset::group]
            np.maximum(greatest[: len(more)], more, out=greatest[: len(more)])
        table = greatest.T
    return table


def _both_ends(sides: Ints, lowest_bits: int = 1) -> Ints:
    """Where a cell has a side's bit, give the neighbour on that side the opposite bit too.

    A number may hold several groups of four sides. `lowest_bits` has the first bit of each group.
    """
    north, east, south, west = (side.bit * lowest_bits for side in DIRECTIONS)
    both = sides.copy()
    # The bits of opposite sides are two places apart.
    both[:-1] |= (sides[1:] & north) << 2
    both[:, 1:] |= (sides[:, :-1] & east) << 2
    both[1:] |= (sides[:-1] & south) >> 2
    both[:, :-1] |= (sides[:, 1:] & west) >> 2
    return both


@lru_cache(maxsize=2)
def _best_route(world: World, all_goals: bool) -> tuple[int, ...] | None:
    return (ALL_GOALS if all_goals else ANY_GOAL).best_route(world, by_cost=True)


@lru_cache(maxsize=2)
def _best_route_sides(world: World, all_goals: bool) -> Ints:
    """For each cell of the best route, the sides by which it is entered."""
    sides = np.zeros(len(world.cells), np.uint8)
    route = np.array(_best_route(world, all_goals) or (), np.intp)
    np.bitwise_or.at(sides, route[1:], entry_sides(route, world.width))
    return sides.reshape(world.height, world.width)


@lru_cache(maxsize=1)
def _sorted_goals(goals: frozenset[Cell]) -> Ints:
    return np.array(sorted(goals)).T
