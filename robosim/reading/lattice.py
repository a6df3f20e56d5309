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
    found = _lattice(walls[rows, columns], markers[rows, columns])
    if found.thin or markers[rows, columns].sum() == markers.sum():
        return found._replace(x=found.x + columns.start, y=found.y + rows.start)
    return _lattice(walls, markers)  # An end lies outside the border, so the margin is floor.


def _lattice(walls: Mask, markers: Mask) -> Lattice:
    exact = _edges(walls, 0)
    thin = _thin(walls, *exact, slack=0)
    if markers.any():
        # Ends that are squares of a cell each give the scale away, even where walls are few.
        blocks = _blocks(*_edges(walls + 2 * markers.view(np.uint8), 0))
        if blocks and markers.sum() < (6 if thin else 18) * blocks.pitch**2:
            return blocks
    found = thin
    if not found and not 0 < markers.sum() <= 2:
        strong = _edges(walls, 0.25)  # Rescaling and JPEG leave faint edges everywhere.
        found = (
            _blocks(*exact)
            or _thin(walls, *strong, slack=1.5)
            or _blocks_through_noise(walls, *strong)
        )
    return found or Lattice(np.arange(walls.shape[1] + 1.0), np.arange(walls.shape[0] + 1.0))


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
    padded = np.pad(walls, 1)[tuple(slice(span.start, span.stop + 2) for span in spans)]
    clear = max(side.mean() for side in (padded[0], padded[-1], padded[:, 0], padded[:, -1])) < 0.1
    if min(inside.shape) > 2 and mostly_all and bordered and clear and not inside.all():
        return spans[0], spans[1]
    return slice(0, walls.shape[0]), slice(0, walls.shape[1])


def _edges(image: NDArray[np.uint8] | Mask, faintest: float) -> tuple[Ruler, Ruler]:
    """For x and y, where the picture changes, by more than a share of what is usual."""
    rulers = []
    for table in (image, image.T):
        changes = np.count_nonzero(table[:, 1:] != table[:, :-1], axis=0)
        least = faintest * np.percentile(changes[changes > 0], 90) if changes.any() else 0
        inner = np.flatnonzero(changes > least) + 1.0
        rulers.append(np.concatenate(([0], inner, [table.shape[1]])))
    return rulers[0], rulers[1]


def _blocks_through_noise(walls: Mask, x: Ruler, y: Ruler) -> Lattice | None:
    """Blocks, if the inside of each is of one colour."""
    found = _blocks(x, y)
    if found is None or found.pitch < 4:
        return None
    columns, rows = _away_from(found.x, 1), _away_from(found.y, 1)
    expected = found.sample(walls)[_band_of(found.y, rows)][:, _band_of(found.x, columns)]
    return found if (walls[rows][:, columns] != expected).mean() < 0.002 else None


def _thin(walls: Mask, x: Ruler, y: Ruler, slack: float) -> Lattice | None:
    """The widest pitch at which lines as thick as the border hold all the ink and every edge."""
    depth = float(np.median([x[1], y[1], x[-1] - x[-2], y[-1] - y[-2]]))
    width, height = x[-1] - depth, y[-1] - depth
    for columns in range(
        2, min(2 * len(x) + 16, int(width / max(2.5 * depth, depth + 4 * slack))) + 1
    ):
        rows = round(height * columns / width)
        if rows < 2 or abs(rows * width / columns - height) > slack * (2 + rows / 20):
            continue
        across, down = (
            np.linspace(0, *span) + depth / 2 for span in ((width, columns + 1), (height, rows + 1))
        )
        if all(_lie_along(*pair, depth, slack) for pair in ((x, across), (y, down))):
            inside = walls[_away_from(down, depth / 2 + slack)][
                :, _away_from(across, depth / 2 + slack)
            ]
            if inside.size and inside.mean() <= 0.002 * slack:
                return Lattice(across, down, thin=True)
    return None


def _lie_along(edges: Ruler, lines: Ruler, depth: float, slack: float) -> bool:
    """Whether every edge is a side of one of the lines."""
    nearest = _nearest(lines, edges)
    off = np.abs(np.abs(edges - nearest) - depth / 2)
    # Edges fall on a fine lattice by chance, so there it takes more of them to be convincing.
    coarse = slack == 0 and lines[1] - lines[0] >= 6 * depth
    return bool(
        off.max() <= slack + 1e-6 and (coarse or len(np.unique(nearest)) > 0.7 * len(lines))
    )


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


def _nearest(lines: Ruler, positions: Ruler) -> Ruler:
    return lines[((lines[:-1] + lines[1:]) / 2).searchsorted(positions)]


def _away_from(lines: Ruler, distance: float) -> NDArray[np.intp]:
    """The pixels that are more than some distance from every line."""
    centres = np.arange(0.5, int(lines[-1]), dtype=np.float64)
    return np.flatnonzero(np.abs(centres - _nearest(lines, centres)) > distance)
