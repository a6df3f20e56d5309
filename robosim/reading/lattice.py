"""Find the grid that a picture of a maze was drawn on."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.core.grid import Cell

Mask = NDArray[np.bool_]
Ruler = NDArray[np.float64]
"""Positions along one axis, in pixels."""


class Lattice(NamedTuple):
    x: Ruler
    y: Ruler
    """Where one cell ends and the next begins: for thin walls, the middle of each wall."""
    thin: bool = False

    @property
    def pitch(self) -> float:
        return float(self.x[-1] - self.x[0]) / (len(self.x) - 1)

    def wall_and_cell_middles(self) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        return [(lines.astype(np.intp), _middles(lines)) for lines in (self.x, self.y)]

    def sample(self, mask: Mask) -> Mask:
        return mask[_middles(self.y)][:, _middles(self.x)]

    def cells_under(self, ink: Mask) -> list[Cell]:
        """The cells that hold most of some ink. Ink in the margin counts for the nearest cell."""
        rows, columns = np.nonzero(ink)
        width = len(self.x) - 1
        indexes = _band_of(self.y, rows) * width + _band_of(self.x, columns)
        cells, amounts = np.unique(indexes, return_counts=True)
        most = cells[2 * amounts > amounts.max(initial=0)]
        return [Cell(index % width, index // width) for index in most.tolist()]


def find_lattice(walls: Mask, markers: Mask) -> Lattice:
    """The coarsest grid that explains the walls; failing that, a pixel a cell."""
    rows, columns = _frame(walls)
    walls, markers = walls[rows, columns], markers[rows, columns]
    exact, marked = _edges(walls, 0), _edges(walls + 2 * markers.view(np.uint8), 0)
    found = _blocks(*marked) if markers.any() else None
    if found and markers.sum() > 1.5 * found.pitch**2 * min(len(found.cells_under(markers)), 5):
        found = None  # Those are not markers of one cell each.
    thin = _thin(*exact)
    if thin and (found is None or markers.sum() > 6 * found.pitch**2):
        found = thin
    if not found and not _is_one_pixel(markers):
        found = _blocks(*exact) or _through_noise(walls)
    x, y = (np.arange(size + 1.0) for size in walls.shape[::-1])
    found = found or Lattice(x, y)
    return found._replace(x=found.x + columns.start, y=found.y + rows.start)


def _is_one_pixel(markers: Mask) -> bool:
    return 0 < np.count_nonzero(markers) <= 2


def _frame(walls: Mask) -> tuple[slice, slice]:
    """The maze without its margins and captions, if a border shows where it ends."""
    spans = []
    for amounts in (walls.sum(axis=1), walls.sum(axis=0)):
        long = np.flatnonzero(amounts > 0.6 * amounts.max())
        spans.append(slice(int(long[0]), int(long[-1]) + 1) if len(long) else slice(0, 1))
    inside = walls[spans[0], spans[1]]
    sides = [side.mean() for side in (inside[0], inside[-1], inside[:, 0], inside[:, -1])]
    mostly_all = inside.sum() > 0.9 * walls.sum()
    bordered = min(sides) > 0.6 and np.mean(sides) > 0.85
    if min(inside.shape) > 2 and mostly_all and bordered and not inside.all():
        return spans[0], spans[1]
    return slice(0, walls.shape[0]), slice(0, walls.shape[1])


def _edges(image: NDArray[np.uint8] | Mask, faintest: float) -> list[Ruler]:
    """For x and y, where the picture changes, by more than a share of what is usual."""
    rulers = []
    for table in (image, image.T):
        changes = np.count_nonzero(table[:, 1:] != table[:, :-1], axis=0)
        least = faintest * np.percentile(changes[changes > 0], 90) if changes.any() else 0
        inner = np.flatnonzero(changes > least) + 1.0
        rulers.append(np.concatenate(([0], inner, [table.shape[1]])))
    return rulers


def _through_noise(walls: Mask) -> Lattice | None:
    """A grid from the strong edges alone, if the inside of each of its cells is of one colour."""
    strong = _edges(walls, 0.25)
    found = _thin(*strong) or _blocks(*strong)
    if found is None or found.pitch < 4:
        return None
    columns, rows = (np.arange(size) for size in walls.shape[::-1])
    bands = strong if found.thin else [found.x, found.y]
    columns, rows = (
        pixels[(np.abs(pixels + 0.5 - _nearest(lines, pixels)) > 1)]
        for pixels, lines in zip((columns, rows), bands, strict=True)
    )
    expected = Lattice(bands[0], bands[1]).sample(walls)[_band_of(bands[1], rows)][
        :, _band_of(bands[0], columns)
    ]
    return found if (walls[rows][:, columns] != expected).mean() < 0.002 else None


def _thin(x: Ruler, y: Ruler) -> Lattice | None:
    """Narrow and wide bands in turn, where each wide one spans a whole number of cells."""
    if len(x) % 2 or len(y) % 2 or len(x) + len(y) < 10 or min(len(x), len(y)) < 4:
        return None
    narrow = np.concatenate([np.diff(edges)[::2] for edges in (x, y)])
    wide = np.concatenate([np.diff(edges)[1::2] for edges in (x, y)])
    if wide.min() < 1.5 * np.median(narrow) or wide.min() <= narrow.max():
        return None
    lines = _regular([(edges[::2] + edges[1::2]) / 2 for edges in (x, y)])
    return Lattice(lines[0], lines[1], thin=True) if lines else None


def _blocks(x: Ruler, y: Ruler) -> Lattice | None:
    pitch = int(np.gcd.reduce(np.concatenate((x, y)).astype(np.int64)))
    if pitch > 1:
        return Lattice(np.arange(0.0, x[-1] + 1, pitch), np.arange(0.0, y[-1] + 1, pitch))
    lines = _regular([x, y]) if len(x) + len(y) > 10 else None
    return Lattice(lines[0], lines[1]) if lines else None


def _regular(rulers: list[Ruler]) -> list[Ruler] | None:
    """The same lines with the missing ones filled in, if all lie on one pitch of 3 or more."""
    gaps = np.concatenate([np.diff(lines) for lines in rulers])
    if gaps.min() < 3:
        return None
    pitch = gaps[gaps < 1.5 * gaps.min()].mean()
    if (np.abs(gaps - np.rint(gaps / pitch) * pitch) > max(1, pitch / 6)).any():
        return None
    numbers = [np.rint(np.diff(lines, prepend=lines[0]) / pitch).cumsum() for lines in rulers]
    return [
        np.interp(np.arange(number[-1] + 1), number, lines)
        for number, lines in zip(numbers, rulers, strict=True)
    ]


def _middles(lines: Ruler) -> NDArray[np.intp]:
    return ((lines[:-1] + lines[1:]) / 2).astype(np.intp)


def _band_of(lines: Ruler, pixels: NDArray[np.intp]) -> NDArray[np.intp]:
    return lines[1:-1].searchsorted(pixels + 0.5)


def _nearest(lines: Ruler, pixels: NDArray[np.intp]) -> Ruler:
    return lines[((lines[:-1] + lines[1:]) / 2).searchsorted(pixels + 0.5)]
