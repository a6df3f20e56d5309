"""A picture: thin walls on a regular pitch, square tiles, or a pixel a cell."""

import re
from typing import NamedTuple

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import Ends
from robosim.reading.lattice import Lattice, bounds
from robosim.reading.pixels import Mask, Picture, decode
from robosim.reading.tracing import (
    NoLatticeError,
    is_bordered,
    saved_walls,
    trace_walls,
    walls_like_the_page,
)
from robosim.reading.walls import Blocks, UnclearPictureError, Walls

SIGNATURE = re.compile(
    rb"\x89PNG|GIF8|\xff\xd8\xff|BM....\0\0|II\*\0|MM\0\*|RIFF|P[1-6]\s+[#\d]", re.S
)
TONES = {"dark": "dark", "black": "dark", "light": "light", "white": "light"}
MOST_GOALS = 16
"""More red cells than this are a solution that someone has drawn in."""


class Attempt(NamedTuple):
    """The result of taking one tone for the walls."""

    walls: Walls | None
    outcome: World | WorldError

    @property
    def has_border(self) -> bool:
        return self.walls is not None and is_bordered(self.walls)

    @property
    def has_openings(self) -> bool:
        """Whether there is a border with a way in, or with a way in and a way out."""
        return self.walls is not None and self.has_border and 0 < len(self.walls.gaps()) <= 2

    @property
    def has_route(self) -> bool:
        return isinstance(self.outcome, World) and self.outcome.shortest_route is not None

    @property
    def width(self) -> float:
        """The width of the maze in pixels."""
        return float(self.walls.lattice.x[-1] - self.walls.lattice.x[0]) if self.walls else 0

    @property
    def wall_share(self) -> float:
        """How much of the pitch a thin wall takes. It is 0 for blocks."""
        if self.walls is None or not self.walls.lattice.thin:
            return 0
        return self.walls.lattice.depth / self.walls.lattice.pitch

    def world(self) -> World:
        if isinstance(self.outcome, WorldError):
            raise self.outcome
        return self.outcome


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    if not SIGNATURE.match(source.data):
        return None
    if source.wall is not None and source.wall.lower() not in TONES:
        raise WorldError(f"in a picture, --wall is dark or light, not {source.wall!r}.")
    picture = decode(source.data)
    tone = TONES[source.wall.lower()] if source.wall else None
    if tone != "light" and (walls := saved_walls(picture)):
        return with_ends(source, picture, walls, "dark", any_number_of_goals=True)
    if is_drawn_in_end_colours(picture):
        raise WorldError(
            "the walls and the floor are red and blue or green, which are the colours of the goal"
            " and the start. Draw the maze in a dark colour and a light one."
        )
    if tone != "dark" and (walls := walls_like_the_page(picture)):
        return with_ends(source, picture, walls, "light")
    if tone:
        return attempt(source, picture, tone, allow_any_pixels=True).world()
    try:
        return with_either_tone(source, picture)
    except WorldError as error:
        # A red goal shows that the ends are marked in colour, so there is probably a start too.
        is_start_missing = source.start is None and picture.start.sum() < picture.goal.sum() / 2
        if not (picture.dark_is_like_a_start and is_start_missing):
            raise
        raise WorldError(
            "the walls are green or blue, so a start in the same colour may be taken for a wall."
            " Draw the walls in black, or erase the start and pass --start X,Y."
            f" As it is, {error}"
        ) from None


def with_either_tone(source: Source, picture: Picture) -> World:
    try:
        chosen = choose_tone(source, picture)
        # Ends of many pixels show that a pixel may not be a cell, so "no path" would be a guess.
        is_pixels = chosen.walls is not None and chosen.walls.lattice.pitch == 1
        if is_pixels and picture.start.sum() > 16 and chosen.world().shortest_route is None:
            raise NoLatticeError
        return chosen.world()
    except NoLatticeError as error:
        forced = attempt(source, picture, "dark", allow_any_pixels=True)
        if not forced.has_route:
            raise
        raise WorldError(
            f"{error} To take every pixel for a cell, so that lengths count pixels,"
            " pass --wall dark."
        ) from None


def is_drawn_in_end_colours(picture: Picture) -> bool:
    """Whether both colours cover much of the picture, and the start is not one patch."""
    box = bounds(picture.start)
    if box is None or min(picture.start.mean(), picture.goal.mean()) < 0.1:
        return False
    return bool(picture.start[box.area].mean() < 0.7)


def choose_tone(source: Source, picture: Picture) -> Attempt:
    """The walls have the tone that makes a border. If that leaves a doubt, a route decides."""
    dark = attempt(source, picture, "dark")
    if dark.has_openings and not is_thick(dark):
        return dark
    light = attempt(source, picture, "light")
    if dark.has_openings and (not light.has_openings or dark.width > light.width):
        return dark
    if is_thin(light) and light.has_border and not is_thin(dark):
        return light
    if isinstance(dark.outcome, UnclearPictureError):
        return dark
    if (
        isinstance(light.outcome, UnclearPictureError)
        and not dark.has_border
        and not dark.has_route
    ):
        return light
    # A light border around a dark one is only the margin of the page.
    if dark.has_border and (not light.has_border or dark.width < light.width):
        return dark
    if not light.has_route:
        return dark
    if light.has_openings and not dark.has_route:
        return light
    if dark.has_route and (is_thin(dark) or not light.has_border):
        return dark
    options = "--wall dark or --wall light" if dark.has_route else "--wall light if they are light"
    raise WorldError(f"the walls could be the dark parts or the light parts. Pass {options}.")


def is_thin(tried: Attempt) -> bool:
    """Whether the walls are lines that are narrower than the passages."""
    return 0 < tried.wall_share < 0.5


def is_thick(tried: Attempt) -> bool:
    """Whether the walls are wider than the passages."""
    if isinstance(tried.walls, Blocks):
        return bool(tried.walls.solid.mean() > 0.7)
    return tried.wall_share > 0.5


def attempt(source: Source, picture: Picture, tone: str, allow_any_pixels: bool = False) -> Attempt:
    walls = None
    try:
        walls = trace_walls(picture, tone == "light", allow_any_pixels)
        return Attempt(walls, with_ends(source, picture, walls, tone))
    except WorldError as error:
        return Attempt(walls, error.with_traceback(None))


def with_ends(
    source: Source, picture: Picture, walls: Walls, tone: str, any_number_of_goals: bool = False
) -> World:
    ends = Ends(source)
    if not isinstance(source.start, Cell):
        ends.offer("in green or blue", start=one_start(picture.start, walls.lattice))
    goals = walls.lattice.cells_under(picture.goal)
    if any_number_of_goals or len(goals) <= MOST_GOALS or walls.lattice.pitch == 1:
        ends.offer("in red", goals=goals)
    ends.from_gaps(walls.gaps())
    return walls.world(ends, tone)


def one_start(ink: Mask, lattice: Lattice) -> Cell | None:
    cells = lattice.cells_under(ink)
    if not cells:
        return None
    if cells[0].distance_to(cells[-1]) > 2 * len(cells) ** 0.5:
        raise WorldError(
            f"green or blue marks a start at both {cells[0]} and {cells[-1]}. Pass --start X,Y."
        )
    return cells[len(cells) // 2]
