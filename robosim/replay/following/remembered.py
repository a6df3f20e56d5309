"""Some programs turn their table into a graph or a set of walls, and search only that.

The cells that they put into sets and dictionaries then take the place of the table's uses.
"""

from collections import Counter, defaultdict

from robosim.core.recording.events import Kind
from robosim.replay.following.playback import Playback
from robosim.replay.following.tables import Candidate, Rows, Tables
from robosim.replay.following.uses import RowAndColumn, Use


def remembered_cells(playback: Playback, maze: Candidate) -> list[Use]:
    """Each use is given the event of the line that follows it."""
    events = playback.events
    changes, lines = events.where(Kind.SET), events.where(Kind.LINE)
    changes = changes[(events.value[changes] > 0) & (events.number[changes] < len(playback.texts))]
    pair_at: dict[int, RowAndColumn] = {}
    pairs_of_line: dict[int, list[RowAndColumn]] = defaultdict(list)
    next_lines = lines.searchsorted(changes).tolist()
    for key, next_line in zip(events.number[changes].tolist(), next_lines, strict=True):
        pair = playback.value(key).plain
        if isinstance(pair, tuple) and 0 < next_line < len(lines):
            pair_at[int(lines[next_line])] = pair
            pairs_of_line[int(events.number[lines[next_line - 1]])].append(pair)
    groups = list(pairs_of_line.values())
    swapped = [[(second, first) for first, second in group] for group in groups]
    if _alike(swapped, maze.rows) > _alike(groups, maze.rows):
        pair_at = {event: (second, first) for event, (first, second) in pair_at.items()}
    place = maze.uses[-1].place
    return [Use(event, place, cell, is_scan=False) for event, cell in pair_at.items()]


def stored_cells(
    playback: Playback, tables: Tables, maze: Candidate, since: int
) -> frozenset[RowAndColumn]:
    """The cells put into a set, a dictionary or another table, if the maze may hold costs."""
    if not any(isinstance(cell, int | float) and cell > 1 for row in maze.rows for cell in row):
        return frozenset()
    uses = tables.uses_of_same_size(maze)
    writes = [use for use in uses if use.place.is_write and not use.is_scan]
    stores = *writes, *remembered_cells(playback, maze)
    return frozenset(use.cell for use in stores if use.event >= since)


def _alike(groups: list[list[RowAndColumn]], rows: Rows) -> int:
    """With the row first, the cells that one line stores are mostly alike: all open, or walls."""
    total = 0
    for cells in groups:
        values = Counter(
            rows[row][column]
            for row, column in cells
            if 0 <= row < len(rows) and 0 <= column < len(rows[row])
        )
        total += max(values.values(), default=0)
    return total
