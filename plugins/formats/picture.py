"""A picture: a pixel a cell, scaled-up cells, or thin walls on a regular pitch."""

import io
import re
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import Ends, block_gaps, check_size, wall_gaps
from robosim.reading.lattice import Lattice, find_lattice

SIGNATURE = re.compile(
    rb"\x89PNG|GIF8|\xff\xd8\xff|BM....\0\0|II\*\0|MM\0\*|RIFF|P[1-6]\s+[#\d]", re.S
)
MOST_GOALS = 16
"""More red cells than this are a solution that someone has drawn in."""

Mask = NDArray[np.bool_]


class Inks(NamedTuple):
    wall: Mask
    start: Mask
    goal: Mask
    faint: Mask
    """Whatever is darker than the paper, if the paper is clean."""


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    if not SIGNATURE.match(source.data):
        return None
    inks = separate(decode(source.data))
    lattice = find_lattice(inks.wall, inks.start | inks.goal)
    ends = Ends(source)
    if not isinstance(source.start, Cell):
        ends.offer("in green or blue", start=one_start(inks.start, lattice))
    goals = lattice.cells_under(inks.goal)
    ends.offer("in red", goals=goals if len(goals) <= MOST_GOALS or lattice.pitch == 1 else ())

    if lattice.thin:
        (x_walls, x_cells), (y_walls, y_cells) = lattice.wall_and_cell_middles()
        across, down = inks.wall[np.ix_(y_walls, x_cells)], inks.wall[np.ix_(y_cells, x_walls)]
        ends.from_gaps(wall_gaps(across, down))
        reading = f"a picture of thin walls, {lattice.pitch:.3g} pixels apart; {ends.reading}"
        return World.from_walls(down[:, 1:], across[1:], ends.start, ends.goals, reading=reading)
    # Shrinking a picture to a pixel a cell pales some walls, but leaves the floor as it was.
    walls = lattice.sample(inks.wall | inks.faint if lattice.pitch == 1 else inks.wall)
    ends.from_gaps(block_gaps(walls))
    scale = "a pixel" if lattice.pitch == 1 else f"{lattice.pitch:.3g} pixels"
    reading = f"a picture, {scale} a cell, with dark walls; {ends.reading}"
    return World.from_blocks(walls, ends.start, ends.goals, reading=reading)


def decode(data: bytes) -> NDArray[np.uint8]:
    """Pixels as seen on white paper, indexed [y, x, colour]; with one colour if all are grey."""
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as file:
            check_size(*file.size)
            image = ImageOps.exif_transpose(file) or file
            if image.mode.startswith("I"):
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            if image.has_transparency_data:
                paper = Image.new("RGBA", image.size, "white")
                image = Image.alpha_composite(paper, image.convert("RGBA"))
            return np.atleast_3d(
                np.asarray(image.convert("L" if image.mode in ("1", "L") else "RGB"))
            )
    except WorldError:
        raise
    except Image.DecompressionBombError:
        raise WorldError("the picture is over the limit of 50,000,000 pixels.") from None
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise WorldError(f"the picture is damaged or of an unknown kind ({error}).") from None


def separate(pixels: NDArray[np.uint8]) -> Inks:
    planes = list(np.moveaxis(pixels, 2, 0))
    grey = np.minimum.reduce(planes)
    start = goal = np.zeros(grey.shape, bool)
    if len(planes) == 3:
        red, green, blue = (plane.astype(np.int16) for plane in planes)
        goal = red - np.maximum(green, blue) > 90
        start = np.maximum(green, blue) - red > 90
    dark = grey <= threshold(grey[~(start | goal)])
    # A colour with more ink than all the dark lines is the walls' own.
    walls = dark & ~(start | goal)
    for color in (start, goal):
        if color.sum() > max(walls.sum(), 4 * min(start.sum(), goal.sum()), grey.size / 50):
            walls, color[:] = walls | color, False
    paper = int(grey.max())
    faint = (grey < max(paper - 12, 0)) & (
        np.ptp(pixels, axis=2) < 20 if len(planes) == 3 else True
    )
    clean = np.count_nonzero(grey == paper) > 0.85 * np.count_nonzero(~dark)
    return Inks(walls, start, goal, faint & clean)


def threshold(grey: NDArray[np.uint8]) -> int:
    """The lightest grey that is wall, by Otsu's method: the cut that best parts dark from light."""
    counts = np.bincount(grey[:: len(grey) // 4_000_000 + 1], minlength=256).astype(float)
    shades = np.flatnonzero(counts)
    if not len(shades) or shades[-1] - shades[0] < 32:
        return 127
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    spread = (mass[-1] * below - mass * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return int(np.flatnonzero(spread == spread.max()).mean())


def one_start(ink: Mask, lattice: Lattice) -> Cell | None:
    cells = lattice.cells_under(ink)
    if not cells:
        return None
    if cells[0].distance_to(cells[-1]) > 2 * len(cells) ** 0.5:
        raise WorldError(
            f"green or blue marks a start at both {cells[0]} and {cells[-1]}. Pass --start X,Y."
        )
    return cells[len(cells) // 2]
