"""Find the walls in a picture, once it is known which tone they have."""

import numpy as np

from robosim.core.errors import WorldError
from robosim.reading.enlarged import enlarged_lattice
from robosim.reading.lattice import (
    Box,
    Lattice,
    bounds,
    exact_edges,
    find_border,
    likely_lattices,
)
from robosim.reading.pixels import Mask, Picture, Plane, histogram
from robosim.reading.walls import Blocks, UnclearWallError, Walls, judge_walls, sample_walls

_MARGIN = 34
"""Ink up to this is still taken for the paper around a maze."""


class NoLatticeError(WorldError):
    def __init__(self) -> None:
        super().__init__(
            "the picture shows no square grid of walls, and is not clean pixel art."
            " Crop it to the maze, or use a larger or cleaner copy."
        )


def saved_walls(picture: Picture) -> Walls | None:
    """The walls of a picture that robosim saved. Its start fills a cell, which gives the scale."""
    side = int(np.count_nonzero(picture.start) ** 0.5)
    if not picture.saved_by_robosim or not side:
        return None
    wall = picture.tone == 0
    edges = exact_edges(wall, picture.start, picture.goal)
    height, width = wall.shape
    for depth in (0, int(edges.min())):
        pitch = side + depth
        if height % pitch == width % pitch == depth and np.isin(edges % pitch, (0, depth)).all():
            return sample_walls(wall, Lattice.of_squares(Box(0, 0, width, height), pitch, depth))
    return None


def walls_like_the_page(picture: Picture) -> Blocks | None:
    """Light blocks on a page of the same tone, where only the dark passages can be seen.

    The two openings stand out from the passages, and every post of the maze is light.
    """
    passages = picture.tone < 128
    box = bounds(passages)
    if box is None:
        return None
    inside = passages[box.area]
    shares = [side.mean() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]
    if min(shares) > 0.35 or not 0.25 < inside.mean() < 0.7:
        return None
    for lattice in likely_lattices(~picture.tone, box):
        try:
            found = (
                None if lattice.thin else judge_walls(picture.tone, picture.tone, lattice, False)
            )
        except UnclearWallError:
            return None
        if isinstance(found, Blocks):
            blocks = _with_border(found)
            has_posts = (
                all(size % 2 for size in blocks.solid.shape) and blocks.solid[::2, ::2].all()
            )
            has_rooms = not blocks.solid[1::2, 1::2].any()
            return blocks if has_posts and has_rooms and len(blocks.gaps()) == 2 else None
    return None


def _with_border(blocks: Blocks) -> Blocks:
    """Add a wall along each side that has more floor than two openings."""
    top, bottom, left, right = (int(np.count_nonzero(~side) > 2) for side in blocks.border())
    x = np.pad(blocks.lattice.x, (left, right), "reflect", reflect_type="odd")
    y = np.pad(blocks.lattice.y, (top, bottom), "reflect", reflect_type="odd")
    solid = np.pad(blocks.solid, ((top, bottom), (left, right)), constant_values=True)
    return Blocks(Lattice(x, y), solid)


def is_bordered(walls: Walls) -> bool:
    """Whether the border is closed, except for two openings or a twentieth of its length."""
    sides = walls.border()
    if isinstance(walls, Blocks) and not all(side[0] and side[-1] for side in sides):
        return False
    length, missing = sum(map(len, sides)), sum(np.count_nonzero(~side) for side in sides)
    openings = sum(np.count_nonzero(side[:-1] & ~side[1:]) + (not side[0]) for side in sides)
    return bool(missing <= length / 20 or (openings <= 2 and missing <= length / 4))


def trace_walls(picture: Picture, light_walls: bool, allow_any_pixels: bool) -> Walls:
    """The walls on the coarsest lattice that explains the picture, or else a pixel a cell."""
    marked_ink = picture.ink(light_walls)
    ink = picture.without_marks(marked_ink)
    cut = _clean_cut(ink)
    whole = Box(0, 0, ink.shape[1], ink.shape[0])
    start_size = np.count_nonzero(picture.start)
    if cut == 0 and start_size > 4:
        cut = None  # The start shows that the picture was enlarged, not shrunk.

    def on_lattice(box: Box) -> Walls | None:
        # A lattice is too fine if the start covers several of its cells.
        lattices = (each for each in likely_lattices(ink, box) if start_size < 2.5 * each.pitch**2)
        judged = (judge_walls(ink, marked_ink, each, cut is not None) for each in lattices)
        return next(filter(None, judged), None)

    box = find_border(ink > _MARGIN) or find_border(ink > 127) or whole
    if light_walls and box == whole:
        # A chart has a white margin, whatever the tone of its walls.
        chart = find_border(picture.tone < 255 - _MARGIN) or find_border(picture.tone < 128)
        found = on_lattice(chart) if chart and chart != whole else None
        if found and is_bordered(found):
            return found
    if cut is None:
        if found := on_lattice(box):
            return found
        if not allow_any_pixels:
            raise NoLatticeError
        return Blocks(Lattice.of_squares(box, 1), ink[box.area] > 127)

    wall = ink > cut
    # If an end lies outside the border of a maze of blocks, the margin is floor.
    ends = picture.start | picture.goal
    blocks_box = box if np.count_nonzero(ends[box.area]) == np.count_nonzero(ends) else whole
    side = _square_side(blocks_box, wall, ends)
    if side == 1 and (enlarged := enlarged_lattice(wall, blocks_box)):
        return sample_walls(wall, enlarged)
    if start_size != side**2:
        found = on_lattice(box)
        side = _square_side(blocks_box, wall)
        if found and (found.lattice.thin or (blocks_box == box and found.lattice.pitch > side + 1)):
            return found
    lattice = Lattice.of_squares(blocks_box, side)
    blocks = Blocks(lattice, wall[blocks_box.area]) if side == 1 else sample_walls(wall, lattice)
    # Wide openings show that the passages are many pixels wide, so a pixel is not a cell.
    widths = [len(set(gap)) for gap in blocks.gaps()]
    has_wide_opening = max(widths, default=0) > 3 and not ends.any()
    # A mark of one pixel does not survive JPEG, so a mark that is seen shows the same.
    has_wide_mark = side == 1 and picture.is_lossy and ends.any()
    if (has_wide_opening or has_wide_mark) and not allow_any_pixels:
        raise NoLatticeError
    return blocks


def _square_side(box: Box, *masks: Mask) -> int:
    """The side of the largest squares that make up the masks exactly."""
    return int(np.gcd.reduce(exact_edges(*(mask[box.area] for mask in masks))))


def _clean_cut(ink: Plane) -> int | None:
    """The ink that separates floor from wall, if every pixel is clearly one of them."""
    counts = histogram(ink)
    if not counts[80:176].any():
        return 127
    # Shrinking a picture to a pixel a cell gives its walls many tones, but leaves the floor alone.
    is_shrunk = np.count_nonzero(counts) > 16 and not counts[1:24].any()
    return 0 if is_shrunk and counts[24:224].sum() > 0.5 * counts[1:].sum() else None
