"""Tell a search that walks from each cell to the next from one that jumps about."""

from itertools import pairwise

from robosim.core.world.grid import Cell
from robosim.replay.following.positions import Visit

_MOST_JUMPS = 0.1
"""If more than this share of a search's steps are jumps, all of them are shown as jumps."""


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
    cells = [Cell(visit.position.column, visit.position.row) for visit in visits]
    jumps = [after for here, after in pairwise(cells) if here.distance_to(after) > 1]
    if len(jumps) > _MOST_JUMPS * len(cells):
        return False
    # A queue seldom jumps in a maze of corridors, so a loop may jump only to begin again.
    is_recursive = any(visit.search.is_recursive for visit in visits)
    return is_recursive or all(cell == cells[0] for cell in jumps)
