"""Guess which values of a program's table are its walls."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from robosim.replay.following.results import Following, Position
from robosim.replay.following.uses import RowAndColumn

_USUAL_WALLS = set("#█▓▒■%")
_ENDS = set("SGEFABsgefab")
_FEWEST_WALLS = 2
_STORED_SHARE = 0.9
"""A value is no wall if the search stored this share of the cells in which it saw the value."""


def evident_walls(texts: np.ndarray, following: Following) -> set[str]:
    """The usual symbols for walls, or else the values that the search never went on from."""
    counts = Counter(texts.ravel().tolist())
    floors = Counter(text for _, text in _with_texts(_cells_passed(following), texts))
    # A queue may also hold walls, which the search takes out and then throws away.
    if usual := {text for text in _USUAL_WALLS & counts.keys() if floors[text] < floors.total()}:
        return usual
    if not floors:
        return _USUAL_WALLS & counts.keys()
    walls = {text for text, count in counts.items() if count >= _FEWEST_WALLS}
    return walls - floors.keys() - _ENDS - _stored_values(texts, following)


def _cells_passed(following: Following) -> set[RowAndColumn]:
    if following.first_of_walk:
        return {position.cell for position in following.positions if position.goes_on}
    return _cells_walked_through(following.positions)


def _cells_walked_through(positions: list[Position]) -> set[RowAndColumn]:
    """A call may look at a wall, but then it returns at once."""
    cells = [position.cell for position in positions]
    seen, passed = set(cells[:1]), set()
    for here, after in pairwise(cells):
        if after not in seen:
            passed.add(here)
        seen.add(after)
    return passed


def _stored_values(texts: np.ndarray, following: Following) -> set[str]:
    """A search on terrain notes a cost for an expensive cell, even if it never goes there."""
    if not following.stored_cells:
        return set()
    looked_at = {cell for position in following.positions for cell in position.looked_at}
    cells_of: dict[str, set[RowAndColumn]] = defaultdict(set)
    for cell, text in _with_texts(looked_at, texts):
        cells_of[text].add(cell)
    return {
        text
        for text, cells in cells_of.items()
        if len(cells & following.stored_cells) >= _STORED_SHARE * len(cells)
    }


def _with_texts(cells: Iterable[RowAndColumn], texts: np.ndarray) -> list[tuple[RowAndColumn, str]]:
    """Each of the cells that is inside the table, with its text."""
    height, width = texts.shape
    inside = ((row, column) for row, column in cells if 0 <= row < height and 0 <= column < width)
    return [(cell, texts[cell]) for cell in inside]
