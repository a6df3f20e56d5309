"""What there is to draw of a maze at one moment."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from robosim.core.world.model import World
from robosim.replay import layers
from robosim.replay.layers import Ints, Layer
from robosim.replay.run_state import RunState
from robosim.replay.views import Views
from robosim.window.drawing.theme import Color, Theme, mix, rgb
from robosim.window.state.geometry import Box

HEAT_STEPS = (1, 2, 3, 5, 9, 17, 65)
"""The fewest visits for each colour of the heat map."""
_HEAT = ("#3b4cc0", "#7b3fb0", "#b5367a", "#e55c45", "#fb9b2a", "#f6d746", "#fcffa4")


class Scene(NamedTuple):
    state: RunState
    views: Views
    theme: Theme
    cells: Box
    """The part of the world in view."""

    @property
    def world(self) -> World:
        return self.state.index.world

    def crop(self, table: Ints) -> Ints:
        return table[self.cells.y : self.cells.bottom, self.cells.x : self.cells.right]

    def layer(self, layer: Layer) -> Ints:
        return self.crop(self.state.layer(layer))

    def shows(self, layer: Layer) -> bool:
        """Whether the strategy's paint or labels are to be drawn."""
        return self.views.paint and layer in self.state.index.used

    @property
    def tint_layer(self) -> Layer | None:
        if self.views.heat:
            return layers.VISITS
        return layers.PAINT if self.shows(layers.PAINT) else None

    def tints(self, values: Ints) -> Ints:
        """Values of the tint layer as `tint` takes them; 0 is none."""
        return np.searchsorted(HEAT_STEPS, values, "right") if self.views.heat else values

    def tint(self, number: int) -> Color:
        if not number:
            return self.theme.floor
        if self.views.heat:
            return heat_color(number - 1, self.theme)
        return paint_color(self.state.index.trace.texts[number], self.theme)


def heat_color(step: int, theme: Theme) -> Color:
    return mix(theme.floor, rgb(_HEAT[step]), 0.75)


@lru_cache(maxsize=4096)
def paint_color(text: str, theme: Theme) -> Color:
    """Paint is thinned, so that the path and labels stand out on any colour."""
    return mix(theme.floor, rgb(text), 0.42)


def both_ends(sides: Ints) -> Ints:
    """Where a cell has a side's bit, give the neighbour on that side the opposite bit too."""
    both = sides.copy()
    both[:-1] |= (sides[1:] & 1) << 2
    both[:, 1:] |= (sides[:, :-1] & 2) << 2
    both[1:] |= (sides[:-1] & 4) >> 2
    both[:, :-1] |= (sides[:, 1:] & 8) >> 2
    return both


@lru_cache(maxsize=1)
def shortest_sides(world: World) -> Ints:
    """For each cell of the shortest path, the side by which it is entered."""
    sides = np.zeros(len(world.cells), np.uint8)
    route = np.array(world.shortest_route or (), np.intp)
    step = np.diff(route)
    ways = np.select([step == -world.width, step == world.width, step == 1], [0, 2, 1], 3)
    sides[route[1:]] = layers.ENTERED_BY[ways]
    return sides.reshape(world.height, world.width)
