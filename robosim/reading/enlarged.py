"""Find the lattice of blocks that were enlarged, without blending, by a factor that is not whole.

Some of their rows and columns are then one pixel wider than the others.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from robosim.reading.lattice import Box, Lattice, Ruler, changes
from robosim.reading.pixels import Mask
from robosim.reading.walls import UnclearPictureError


def enlarged_lattice(wall: Mask, box: Box) -> Lattice | None:
    inside = wall[box.area]
    edges = [np.concatenate(([0], changes(table), [len(table)])) for table in (inside.T, inside)]
    widths = [np.diff(each) for each in edges]
    if all(len(each) % 2 for each in widths):
        walls, passages = ({*widths[0][first::2], *widths[1][first::2]} for first in (0, 1))
        if walls == {2} and passages == {3}:
            raise UnclearPictureError(
                "the picture could show thin walls of 2 pixels, or blocks that were enlarged 2.5"
                " times. Use the original picture, or a larger one."
            )
        if len(walls) == len(passages) == 1 and max(walls) < max(passages):
            return None  # These are thin walls.
    # An edge lies on a line by chance once in a pitch, so a small pitch needs many edges.
    edge_count = sum(map(len, widths))
    found = [
        Lattice(x + box.left, y + box.top)
        for x, y in product(*map(_even_lines, edges))
        if abs(x[1] - y[1]) <= 1 / (min(len(x), len(y)) - 1) and edge_count * np.log2(x[1]) > 12
    ]
    if len(found) > 1 and found[0].pitch <= 2:
        raise UnclearPictureError(
            "the picture was enlarged too little to tell how many cells it has."
            " Use the original picture, or a larger one."
        )
    return found[0] if found else None


def _even_lines(edges: NDArray[np.intp]) -> Iterator[Ruler]:
    """The evenly spaced lines that round to every edge. Most of the lines must have an edge."""
    fewest, length = len(edges) - 1, edges[-1]
    most = min(fewest + min(fewest // 2, 50), int(length / 1.05))
    for count in range(fewest, most + 1):
        pitch = length / count
        errors = edges - np.rint(edges / pitch) * pitch
        # Halves are all rounded the same way. If they were not, a pitch of 1.5 would always fit.
        if np.abs(errors).max() < 0.501 and (pitch > 2 or np.ptp(errors) < 0.999):
            yield np.linspace(0, length, count + 1)
