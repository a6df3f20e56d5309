"""Judge each wall of a lattice against the picture's own floor and walls."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.model import World
from robosim.reading.ends import Ends, Gap, block_gaps, wall_gaps
from robosim.reading.lattice import Lattice, Ruler, middles
from robosim.reading.pixels import Mask, Plane

Tones = NDArray[np.float32]


class UnclearPictureError(WorldError):
    """The picture shows a maze, but it could be read in more than one way."""


class UnclearWallError(UnclearPictureError):
    """The lattice fits the picture, but one place is neither clearly wall nor clearly floor."""

    def __init__(self, x: float, y: float) -> None:
        super().__init__(
            f"near pixel {x:.0f},{y:.0f} the picture is neither clearly wall nor clearly floor."
            " Use a larger or cleaner copy, or paint that place in the colour of one of them."
        )


class Blocks(NamedTuple):
    lattice: Lattice
    solid: Mask

    def border(self) -> list[Mask]:
        return [self.solid[0], self.solid[-1], self.solid[:, 0], self.solid[:, -1]]

    def gaps(self) -> list[Gap]:
        return block_gaps(self.solid)

    def world(self, ends: Ends, tone: str) -> World:
        start, goals, pitch = ends.start, ends.goals, self.lattice.pitch
        scale = "a pixel" if pitch == 1 else f"{pitch:.3g} pixels"
        reading = f"a picture, {scale} a cell, with {tone} walls; {ends.reading}"
        return World.from_blocks(self.solid, start, goals, reading=reading)


class ThinWalls(NamedTuple):
    lattice: Lattice
    across: Mask
    down: Mask

    def border(self) -> list[Mask]:
        return [self.across[0], self.across[-1], self.down[:, 0], self.down[:, -1]]

    def gaps(self) -> list[Gap]:
        return wall_gaps(self.across, self.down)

    def world(self, ends: Ends, tone: str) -> World:
        start, goals, pitch = ends.start, ends.goals, self.lattice.pitch
        reading = f"a picture of thin {tone} walls, {pitch:.3g} pixels apart; {ends.reading}"
        east, south = self.down[:, 1:], self.across[1:]
        return World.from_walls(east, south, start, goals, reading=reading)


Walls = Blocks | ThinWalls


def sample_walls(wall: Mask, lattice: Lattice) -> Walls:
    """The walls of a picture that lies on its lattice exactly."""
    x, y = (middles(lines).astype(np.intp) for lines in (lattice.x, lattice.y))
    if not lattice.thin:
        return Blocks(lattice, wall[y][:, x])
    across, down = wall[lattice.y.astype(np.intp)][:, x], wall[y][:, lattice.x.astype(np.intp)]
    return ThinWalls(lattice, across, down)


def judge_walls(ink: Plane, marked_ink: Plane, lattice: Lattice, is_clean: bool) -> Walls | None:
    """The walls on a lattice, or None if it does not explain the picture.

    In `ink` the coloured marks have been made floor, and in `marked_ink` they have not.
    """
    rows, columns = (_parts(lines, lattice.depth, 3) for lines in (lattice.y, lattice.x))
    strips = (_mean(ink, middles(lattice.y), part).T for part in rows)
    parts = np.array([_mean(s, middles(lattice.x), part).T for s in strips for part in columns])
    if lattice.thin:
        return _thin_walls(ink, marked_ink, lattice, parts, is_clean)
    return _blocks(ink, lattice, parts, is_clean)


def _blocks(ink: Plane, lattice: Lattice, parts: Tones, is_clean: bool) -> Blocks | None:
    cells = np.median(parts, axis=0)
    if np.ptp(cells) < 48:
        return None
    is_inked = cells > (cells.min() + cells.max()) / 2
    floor, wall = np.median(cells[~is_inked]), np.median(cells[is_inked])
    uneven = np.count_nonzero(np.ptp(parts, axis=0) > 0.55 * (wall - floor))
    if uneven > (0 if is_clean and lattice.pitch < 10 else min(cells.size // 25, 4)):
        return None
    share = (cells - floor) / (wall - floor)
    solid = share > 0.5
    if lattice.depth > 0.6:
        # Lines between tiles are everywhere. Lines that are only in some places are walls.
        down, across = (lines.mean(axis=0)[:, 1:-1] for lines in _both_ways(ink, lattice, 1))
        between = [down[~(solid[:, 1:] | solid[:, :-1])], across[~(solid[1:] | solid[:-1]).T]]
        lines = (np.concatenate(between) - floor) / (wall - floor)
        if lines.size and np.mean(lines > 0.6) > 0.1 and np.mean(lines < 0.1) > 0.2:
            return None
    _refuse_any(np.abs(share - 0.5) < 0.15, middles(lattice.x), middles(lattice.y))
    return Blocks(lattice, solid)


def _thin_walls(
    ink: Plane, marked_ink: Plane, lattice: Lattice, parts: Tones, is_clean: bool
) -> ThinWalls | None:
    cells = np.median(parts, axis=0)
    floor = np.median(cells[cells < cells.min() + 64])
    count = 16 if is_clean else 3
    pieces = [lines - floor for lines in _both_ways(ink, lattice, count)]
    if marked_ink is not ink:
        # A wall that took on the colour of a mark still stands out from both of its sides.
        ridges = _both_ways(marked_ink, lattice, count, above_sides=True)
        pieces = list(map(np.maximum, pieces, ridges))
    down, across = strengths = [np.median(piece, axis=0) for piece in pieces]
    inner = np.concatenate([strength[:, 1:-1].ravel() for strength in strengths])
    if inner.max() < 40:
        return None
    # The usual inner wall is the measure, because a border is often stronger.
    wall = np.median(inner[inner > 0.35 * inner.max()])
    cut = 0.36 * wall

    is_filled = cells - floor > 0.6 * wall
    is_written_in = parts.max(axis=0) - floor > 0.45 * wall
    if is_filled.any() or is_written_in.sum() > max(2, is_filled.size / 20) or inner.min() > cut:
        return None
    border = np.concatenate([strength[:, [0, -1]].ravel() for strength in strengths])
    if np.mean(border > cut) < 0.6:
        return None
    unclear = []
    for piece, strength in zip(pieces, strengths, strict=True):
        has_hole = (strength > cut) & (piece.min(axis=0) < 0.12 * wall)
        if is_clean and has_hole.any():
            return None
        unclear.append(has_hole | (np.abs(strength - cut) < 0.08 * wall))
    _refuse_any(unclear[0], lattice.x, middles(lattice.y))
    _refuse_any(unclear[1].T, middles(lattice.x), lattice.y)
    return ThinWalls(lattice, cut < across.T, down > cut)


def _refuse_any(unclear: Mask, x: Ruler, y: Ruler) -> None:
    if unclear.any():
        row, column = np.argwhere(unclear)[0]
        raise UnclearWallError(x[column], y[row])


def _both_ways(ink: Plane, lattice: Lattice, count: int, above_sides: bool = False) -> list[Tones]:
    """The ink on the vertical lines and on the horizontal ones, indexed [part, cell, line]."""
    reach = max(0.3 * lattice.depth, min(1.0, 0.14 * lattice.pitch))
    found = []
    for table, along, lines in ((ink, lattice.y, lattice.x), (ink.T, lattice.x, lattice.y)):
        aside = min(lattice.depth / 2 + 2, (lines[1] - lines[0]) / 2)
        pieces = []
        for part in _parts(along, lattice.depth, count):
            strip = _mean(table, middles(along), part).T
            peak = np.max([_at(strip, lines + step) for step in np.linspace(-reach, reach, 5)], 0)
            if above_sides:
                peak -= np.maximum(_at(strip, lines - aside), _at(strip, lines + aside))
            pieces.append(peak.T)
        found.append(np.array(pieces))
    return found


def _parts(lines: Ruler, depth: float, count: int) -> list[Ruler]:
    """Distances from the middle of a cell that stay clear of its sides, in some groups."""
    pitch = lines[1] - lines[0]
    reach = max(0, (pitch - depth) / 2 - 1 - 0.08 * pitch)
    steps = np.linspace(-reach, reach, min(int(2 * reach) + 1, 24)) if reach >= 0.5 else np.zeros(1)
    return np.array_split(steps, min(count, len(steps)))


def _at(table: Plane | Tones, positions: Ruler) -> Tones:
    rows = positions.astype(np.intp).clip(0, len(table) - 1)
    return np.asarray(table[rows], np.float32)


def _mean(table: Plane | Tones, positions: Ruler, steps: Ruler) -> Tones:
    total = _at(table, positions + steps[0])
    for step in steps[1:]:
        total += _at(table, positions + step)
    total /= len(steps)
    return total
