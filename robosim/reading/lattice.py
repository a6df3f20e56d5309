"""Find the grids that a picture of a maze may have been drawn on.

Going across a maze, walls begin at a regular pitch, and they end at the same pitch. The distance
from a beginning to an end is the depth of a wall.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.core.world.grid import Cell
from robosim.reading.pixels import Mask, Plane

Ruler = NDArray[np.float64]
"""Positions along one axis, in pixels."""


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)


class Lattice(NamedTuple):
    x: Ruler
    y: Ruler
    """Where one cell ends and the next begins: for thin walls, the middle of each wall."""
    thin: bool = False
    depth: float = 0
    """The width of the thin walls, or of the lines between tiles."""

    @classmethod
    def of_squares(cls, box: Box, side: int, depth: int = 0) -> "Lattice":
        x = np.arange(box.left, box.right + 1, side, dtype=np.float64)
        y = np.arange(box.top, box.bottom + 1, side, dtype=np.float64)
        return cls(x + depth / 2, y + depth / 2, depth > 0, depth)

    @property
    def pitch(self) -> float:
        return float(self.x[-1] - self.x[0]) / (len(self.x) - 1)

    def cells_under(self, ink: Mask) -> list[Cell]:
        """The cells that hold most of some ink. Ink in the margin counts for the nearest cell."""
        rows, columns = np.nonzero(ink)
        width = len(self.x) - 1
        indexes = self.y[1:-1].searchsorted(rows + 0.5) * width
        indexes += self.x[1:-1].searchsorted(columns + 0.5)
        cells, amounts = np.unique(indexes, return_counts=True)
        most = cells[2 * amounts > amounts.max(initial=0)]
        return [Cell(index % width, index // width) for index in most.tolist()]


def middles(lines: Ruler) -> Ruler:
    return (lines[:-1] + lines[1:]) / 2


def find_border(ink: Mask) -> Box | None:
    """The maze without its margins and captions, if a border shows where it ends."""
    rows, columns = (
        np.flatnonzero(amounts > 0.6 * amounts.max())
        for amounts in (ink.sum(axis=1, dtype=np.int32), ink.sum(axis=0, dtype=np.int32))
    )
    if not len(rows):
        return None
    box = Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    inside = ink[box.area]
    if min(inside.shape) < 3 or np.count_nonzero(inside) < 0.75 * np.count_nonzero(ink):
        return None
    sides = [side.mean() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]
    # The pixels that touch the border may be blurred, so the next ones are looked at.
    above, below = ink[: box.top, box.area[1]][-2:][:1], ink[box.bottom :, box.area[1]][:2][-1:]
    left, right = ink.T[: box.left, box.area[0]][-2:][:1], ink.T[box.right :, box.area[0]][:2][-1:]
    is_clear = all(line.sum() <= 0.15 * line.size for line in (above, below, left, right))
    return box if is_clear and min(sides) > 0.6 and np.mean(sides) > 0.8 else None


def exact_edges(*masks: Mask) -> NDArray[np.intp]:
    """Every x and every y at which one of the masks changes or ends."""
    edges = [np.array(masks[0].shape)]
    for mask in masks:
        edges += [changes(mask), changes(mask.T)]
    return np.concatenate(edges)


def bounds(ink: Mask) -> Box | None:
    """The smallest box that holds all the ink."""
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows):
        return None
    return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def changes(mask: Mask) -> NDArray[np.intp]:
    """The rows that differ from the row before."""
    return np.flatnonzero((mask[1:] != mask[:-1]).any(axis=1)) + 1


class _Edges(NamedTuple):
    """The places along one axis where walls begin, or where they end."""

    at: Ruler
    weight: NDArray[np.float64]


class _Axis(NamedTuple):
    begin: _Edges
    end: _Edges
    length: int


class _Fit(NamedTuple):
    pitch: float
    begin: float
    depth: float


def likely_lattices(ink: Plane, box: Box) -> Iterator[Lattice]:
    """The lattices that the edges in a box lie on, the coarsest first."""
    inside = ink[box.area]
    if min(inside.shape) < 6 or max(inside.shape) > 200_000:
        return
    axes = _axis(inside), _axis(inside.T)
    if not all(len(edges.at) for axis in axes for edges in (axis.begin, axis.end)):
        return
    size = 1 << (32 * max(inside.shape)).bit_length()
    across, down = (_regularity(axis, size) for axis in axes)
    longest = min(inside.shape) / 1.9
    square = [(pitch, pitch) for pitch in _pitches((across + down) / 2, longest, 0.72)[:6]]
    # One axis alone is less evidence, so cells that are not square must fit better.
    stretched = zip(*(_pitches(each, longest, 0.88)[:1] for each in (across, down)), strict=False)
    thin_pitches: list[float] = []
    for pitches in (*square, *stretched):
        # Thin walls also lie on a half or a third of their pitch, but they were not drawn on it.
        parts = np.array(thin_pitches) / pitches[0]
        if np.any((parts > 1.5) & (np.abs(parts - np.rint(parts)) < 0.05)):
            continue
        x, y = map(_fit, axes, pitches)
        for lattice in _lattices(axes, x, y, box):
            if lattice.thin and min(len(lattice.x), len(lattice.y)) > 3:
                thin_pitches.append(lattice.pitch)
            yield lattice


def _axis(ink: Plane) -> _Axis:
    rows = np.random.default_rng(0).permutation(len(ink))[: 4_000_000 // ink.shape[1] + 1]
    steps = np.diff(np.pad(ink[np.sort(rows)], ((0, 0), (1, 1))).astype(np.float32))
    # Squaring makes the edges of walls count for far more than noise and watermarks.
    begin, end = (np.square(np.maximum(sign * steps, 0)).mean(axis=0) for sign in (1, -1))
    return _Axis(_peaks(begin), _peaks(end), ink.shape[1])


def _peaks(profile: NDArray[np.float32]) -> _Edges:
    heights = np.pad(np.maximum(profile - np.percentile(profile, 25), 0), 1).astype(np.float64)
    before, here, after = heights[:-2], heights[1:-1], heights[2:]
    at = np.flatnonzero((here > before) & (here >= after))
    weight = (before + here + after)[at]
    if not len(at):
        return _Edges(weight, weight)
    position = at + (after - before)[at] / weight
    # A border is often heavier than the other walls, so it must not outweigh them.
    usual = np.percentile(weight[weight > 0.03 * weight.max()], 60)
    is_strong = weight > 0.06 * usual
    weight = np.minimum(weight, usual) * np.where((at < 2) | (at > len(here) - 3), 0.4, 1)
    return _Edges(position[is_strong], weight[is_strong])


def _regularity(axis: _Axis, size: int) -> NDArray[np.float64]:
    """For each frequency, from 0 to 1, how well the edges repeat at it. A pixel is two samples."""
    total = np.zeros(size // 2 + 1)
    for at, weight in (axis.begin, axis.end):
        samples = np.bincount(np.rint(2 * at).clip(0).astype(np.intp), weight)
        total += np.abs(np.fft.rfft(samples, size)) / weight.sum()
    return total / 2


def _pitches(regularity: NDArray[np.float64], longest: float, least: float) -> list[float]:
    here = regularity[1:-1]
    peaks = np.flatnonzero((here > least) & (here > regularity[:-2]) & (here >= regularity[2:])) + 1
    return [pitch for pitch in ((len(regularity) - 1) / peaks).tolist() if 2.9 < pitch < longest]


def _fit(axis: _Axis, pitch: float) -> _Fit:
    """The pitch, the first beginning and the depth that are nearest to the edges."""
    equations, positions = [], []
    for is_end, (at, weight) in enumerate((axis.begin, axis.end)):
        phase = np.angle(np.sum(weight * np.exp(2j * np.pi * at / pitch))) / (2 * np.pi)
        number = np.rint(at / pitch - phase)
        trust = np.sqrt(weight) * np.where(np.abs(at / pitch - phase - number) < 0.2, 1, 0.05)
        equations.append(np.column_stack((number * trust, trust, is_end * trust)))
        positions.append(at * trust)
    found, begin, depth = np.linalg.lstsq(np.vstack(equations), np.concatenate(positions))[0]
    found = found if abs(found - pitch) < 0.1 * pitch else pitch
    return _Fit(float(found), float(begin), float(depth % found))


def _lattices(axes: tuple[_Axis, _Axis], x: _Fit, y: _Fit, box: Box) -> Iterator[Lattice]:
    """The ways to take one pitch: as thin walls, or as blocks with or without lines between."""

    def lattice(thin: bool, depth: float, *rulers: tuple[float, float]) -> Iterator[Lattice]:
        across, down = (
            _lines(axis, *ruler, depth if thin else 0)
            for axis, ruler in zip(axes, rulers, strict=True)
        )
        if across is not None and down is not None:
            yield Lattice(across + box.left, down + box.top, thin, depth)

    shares = [fit.depth / fit.pitch for fit in (x, y)]
    # Walls that are as wide as the passages are blocks.
    if abs(np.mean(shares) - 0.5) < max(0.08, 0.45 / x.pitch) and np.ptp(shares) < 0.3:
        halves = ((f.begin + f.depth / 2 - f.pitch / 4, f.pitch / 2) for f in (x, y))
        yield from lattice(False, 0, *halves)
        return
    if min(x.depth, y.depth) > 0.6 and max(shares) < 0.85:
        walls = ((f.begin + f.depth / 2, f.pitch) for f in (x, y))
        yield from lattice(True, (x.depth + y.depth) / 2, *walls)
    depths = [f.depth if f.depth < f.pitch / 2 else f.depth - f.pitch for f in (x, y)]
    if max(map(abs, depths)) < 0.3 * x.pitch:
        tiles = ((f.begin + depth / 2, f.pitch) for f, depth in zip((x, y), depths, strict=True))
        yield from lattice(False, max(map(abs, depths)), *tiles)


def _lines(axis: _Axis, origin: float, pitch: float, depth: float) -> Ruler | None:
    """The lines from side to side, if they fill the axis and the edges need them."""
    first = round((depth / 2 - origin) / pitch)
    last = round((axis.length - depth / 2 - origin) / pitch)
    lines = origin + pitch * np.arange(first, last + 1, dtype=np.float64)
    if len(lines) < 3:
        return None
    left_over = max(abs(lines[0] - depth / 2), abs(axis.length - depth / 2 - lines[-1]))
    edges = np.concatenate((axis.begin.at + depth / 2, axis.end.at - depth / 2))
    used = np.unique(np.rint((edges - origin) / pitch))
    # Too fine a lattice also holds every edge, but most of its lines have none.
    # Blocks may leave wide areas without edges, so for them four lines in a row are enough.
    has_four_in_a_row = depth == 0 and np.any(used[3:] - used[:-3] == 3)
    is_needed = len(used) > 0.68 * len(lines) or has_four_in_a_row
    return lines if left_over < 0.4 * pitch and is_needed else None
