"""Show a program that has no robot: find its table, and where its search is at each moment.

`follow` reads a recording of the program. `showing` then makes a new recording from it, in which a
robot goes wherever the search does. `follow` works in these steps:

- `uses` lists the cells that were used, and tells which uses only scan a table.
- `tables` chooses the maze among the tables.
- `searches` finds the loops and recursions whose variables stay next to the cells that they use.
- `remembered` helps with a search that uses a graph or a set, and not the table itself.
- `positions` reads those variables through the whole run.
- `orientation` works out what the program means by its pairs and by `x`.

They share `playback` (the calls and values, event by event), `cell_variables` (the variables that
may hold a cell) and `source` (the loops of the program).
"""

from collections import Counter
from collections.abc import Iterator

from robosim.core.recording.recording import Coordinates, Recording
from robosim.replay.following.orientation import coordinates_of
from robosim.replay.following.playback import Playback
from robosim.replay.following.positions import Visit, visits_of
from robosim.replay.following.remembered import remembered_cells
from robosim.replay.following.results import Following, Position, Table
from robosim.replay.following.searches import Search, find_searches
from robosim.replay.following.source import Source
from robosim.replay.following.tables import Candidate, Rows, Tables
from robosim.replay.following.uses import Use, uses_of

__all__ = ["Following", "Position", "Table", "follow"]


def follow(recording: Recording, table_name: str | None = None) -> Following:
    """The recording must have been traced with `tables=True`."""
    playback = Playback(recording.trace)
    source = Source(recording.sources)
    tables = Tables(playback, uses_of(playback, source))
    maze = tables.choose(table_name)
    if maze is None:
        return Following(None, [], Coordinates(), tables.why_none(table_name))
    searches, visits = _follow_searches(playback, source, tables, maze)
    table_id, event = maze.table_id, maze.event
    if visits:
        visits = _visits_to_one_maze(visits, tables, maze)
        event = visits[0].position.event
        table_id = visits[0].table_id if visits[0].table_id in maze.table_ids else table_id
    rows = tables.rows(table_id, event) or maze.rows
    if visits:
        _unmark_start(rows, tables.rows(table_id, visits[-1].position.event), visits[0].position)
    positions: list[Position] = []
    for visit in visits:
        if not positions or positions[-1][1:] != visit.position[1:]:
            positions.append(visit.position)
    coordinates = coordinates_of(maze.uses, searches, source)
    table = Table(table_name or maze.name, table_id, rows)
    expands_last_cell = bool(visits) and visits[-1].looks_around
    return Following(table, positions, coordinates, expands_last_cell=expands_last_cell)


def _unmark_start(rows: Rows, rows_at_end: Rows, start: Position) -> None:
    """A search may mark its start before it begins, even with the value that means a wall.

    The start is then given the value which the other marked cells had.
    """
    if not (0 <= start.row < len(rows) and 0 <= start.column < len(rows[start.row])):
        return
    mark = rows[start.row][start.column]
    replaced = Counter(
        before
        for row, row_at_end in zip(rows, rows_at_end, strict=False)
        for before, after in zip(row, row_at_end, strict=False)
        if after == mark and before != mark
    )
    if replaced:
        rows[start.row][start.column] = replaced.most_common(1)[0][0]


def _follow_searches(
    playback: Playback, source: Source, tables: Tables, maze: Candidate
) -> tuple[list[Search], list[Visit]]:
    for attempt, uses in enumerate(_uses_to_try(playback, tables, maze)):
        searches = find_searches(playback, source, uses, allow_unclear=attempt == 0)
        if visits := visits_of(playback, source, searches, uses):
            return searches, visits
    return [], []


def _uses_to_try(playback: Playback, tables: Tables, maze: Candidate) -> Iterator[list[Use]]:
    """First the reads of the maze. Then uses of other tables, and cells that were stored."""
    yield [use for use in maze.uses if not (use.is_scan or use.place.is_write)]
    others = [use for use in tables.uses_of_same_size(maze) if not use.is_scan]
    yield others
    yield [use for use in others if use.place.is_write]
    yield remembered_cells(playback, maze)


def _visits_to_one_maze(visits: list[Visit], tables: Tables, maze: Candidate) -> list[Visit]:
    """A program may solve several mazes. The one with the longest search is kept."""
    first_events = {visit.table_id: visit.position.event for visit in reversed(visits)}
    if len(first_events) == 1 or not first_events.keys() <= maze.table_ids:
        return visits
    rows = {table_id: tables.rows(table_id, event) for table_id, event in first_events.items()}
    [(longest, _)] = Counter(visit.table_id for visit in visits).most_common(1)
    copies = {table_id for table_id in rows if rows[table_id] == rows[longest]}
    return [visit for visit in visits if visit.table_id in copies]
