"""Tell a search that walks from each cell to the next from one that jumps about."""

from itertools import pairwise

from robosim.replay.following.positions import Visit
from robosim.replay.following.uses import RowAndColumn

_MOST_JUMPS = 0.1
"""If more than this share of a recursion's steps are jumps, all of them are shown as jumps."""


def first_of_walk(visits: list[Visit]) -> int:
    """The number of the visit from which on the program walks, or else the number of visits.

    A wave front jumps, and then another part of its program walks along the route that it found.
    """
    if _is_walk(visits):
        return 0
    first = next(n for n, visit in enumerate(visits) if visit.search is visits[-1].search)
    last_part = visits[first:]
    is_alone = all(visit.search is visits[-1].search for visit in last_part)
    return first if is_alone and len(last_part) > 1 and _is_walk(last_part) else len(visits)


def _is_walk(visits: list[Visit]) -> bool:
    cells = [visit.position.cell for visit in visits]
    jumps = [after for here, after in pairwise(cells) if _distance(here, after) > 1]
    if any(visit.search.is_recursive for visit in visits):
        return len(jumps) <= _MOST_JUMPS * len(cells)
    # A queue seldom jumps in a maze of corridors, so a loop may jump only to begin again.
    return all(cell == cells[0] for cell in jumps) and len(jumps) <= _MOST_JUMPS * len(cells)


def _distance(first: RowAndColumn, second: RowAndColumn) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])
