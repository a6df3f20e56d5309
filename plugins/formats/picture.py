"""A picture: thin walls on a regular pitch, square tiles, or a pixel a cell."""

import re
from typing import NamedTuple

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import Ends
from robosim.reading.lattice import Lattice
from robosim.reading.pixels import Mask, Picture, decode
from robosim.reading.tracing import NoLatticeError, is_bordered, saved_walls, trace_walls
from robosim.reading.walls import UnclearWallError, Walls

SIGNATURE = re.compile(
    rb"\x89PNG|GIF8|\xff\xd8\xff|BM....\0\0|II\*\0|MM\0\*|RIFF|P[1-6]\s+[#\d]", re.S
)
TONES = {"dark": "dark", "black": "dark", "light": "light", "white": "light"}
MOST_GOALS = 16
"""More red cells than this are a solution that someone has drawn in."""


class Attempt(NamedTuple):
    """What comes of taking one tone for the walls."""

    walls: Walls | None
    outcome: World | WorldError

    @property
    def has_border(self) -> bool:
        return self.walls is not None and is_bordered(self.walls)

    @property
    def has_route(self) -> bool:
        return isinstance(self.outcome, World) and self.outcome.shortest_route is not None

    @property
    def width(self) -> float:
        """The width of the maze in pixels."""
        return float(self.walls.lattice.x[-1] - self.walls.lattice.x[0]) if self.walls else 0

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
    if tone:
        return attempt(source, picture, tone, allow_any_pixels=True).world()
    try:
        return choose_tone(source, picture).world()
    except NoLatticeError as error:
        forced = attempt(source, picture, "dark", allow_any_pixels=True)
        if not forced.has_route:
            raise
        raise WorldError(
            f"{error} To take every pixel for a cell, so that lengths count pixels,"
            " pass --wall dark."
        ) from None


def choose_tone(source: Source, picture: Picture) -> Attempt:
    """The walls have the tone that makes a border. If that leaves a doubt, a route decides."""
    dark = attempt(source, picture, "dark")
    if dark.walls and dark.has_border and 0 < len(dark.walls.gaps()) <= 2:
        return dark
    light = attempt(source, picture, "light")
    if not dark.walls and isinstance(light.outcome, UnclearWallError):
        return dark if isinstance(dark.outcome, UnclearWallError) else light
    if is_thin(light) and light.has_border and not is_thin(dark):
        return light
    # A light border around a dark one is only the margin of the page.
    if dark.has_border and (not light.has_border or dark.width < light.width):
        return dark
    if not light.walls or not light.has_route:
        return dark
    if light.has_border and light.walls.gaps() and not dark.has_route:
        return light
    if dark.has_route and (is_thin(dark) or not light.has_border):
        return dark
    options = "--wall dark or --wall light" if dark.has_route else "--wall light if they are light"
    raise WorldError(f"the walls could be the dark parts or the light parts. Pass {options}.")


def is_thin(tried: Attempt) -> bool:
    """Whether the walls are lines that are narrower than the passages."""
    lattice = tried.walls.lattice if tried.walls else None
    return lattice is not None and lattice.thin and lattice.depth < lattice.pitch / 2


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
