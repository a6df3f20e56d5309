"""Close the dead ends of a large maze, so that a search has fewer cells to visit."""

from collections.abc import Collection

from robosim.core.world.grid import DIRECTIONS, strides

_MANY = 500
"""With fewer dead ends than this, it is quicker to search them than to close them."""
_KEPT = 128
"""A spare bit of a cell's byte. A cell that has it does not count as a dead end."""
_IS_DEAD_END = bytes(byte in [way.bit for way in DIRECTIONS] for byte in range(256))


def without_dead_ends(cells: bytes, width: int, kept: Collection[int]) -> bytes:
    """The cells, with most dead ends closed. Every route between the `kept` cells stays open.

    Closing a dead end may make a new one of the cell before it, so this is done in rounds.
    """
    first_ends = cells.translate(_IS_DEAD_END)
    if first_ends.count(1) < _MANY:
        return cells
    import numpy as np

    exits, is_dead_end = np.frombuffer(cells, np.uint8).copy(), np.frombuffer(_IS_DEAD_END, bool)
    exits[list(kept)] += _KEPT
    ends = np.flatnonzero(np.frombuffer(first_ends, bool))
    while len(ends) >= _MANY:
        only_exits, new_ends = exits.take(ends), []
        for way, stride in zip(DIRECTIONS, strides(width), strict=True):
            before = ends.compress(only_exits == way.bit) + stride
            exits[before] = left = exits.take(before) & (255 - way.opposite.bit)
            new_ends.append(before.compress(is_dead_end.take(left)))
        ends = np.concatenate(new_ends)
    exits[list(kept)] -= _KEPT
    return exits.tobytes()
