"""Show a program that has no robot: find its table, and where its search is at each moment.

`follow` reads a recording of the program. `showing` then makes a new recording from it, in which a
robot goes wherever the search does, between the walls that `walls` guesses. `follow` works in these
steps:

- `uses` lists the cells that were used, and tells which uses only scan a table.
- `tables` chooses the maze among the tables.
- `searches` finds the loops and recursions whose variables stay next to the cells that they use.
- `remembered` helps with a search that uses a graph or a set, and not the table itself.
- `positions` reads those variables through the whole run.
- `walks` tells whether those positions are a walk or jumps.
- `orientation` works out what the program means by its pairs and by `x`, and if it counts from 1.

They share `playback` (the calls and values, event by event), `cell_variables` (the variables that
may hold a cell) and `source` (the loops of the program).
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from robosim.core.recording.recording import Coordinates, Recording
from robosim.replay.following.orientation import coordinates_of, origin_of
from robosim.replay.following.playback import Playback
from robosim.replay.following.positions import Visit, visits_of
from robosim.replay.following.remembered import remembered_cells, stored_cells
from robosim.replay.following.results import Following, Position, Table
from robosim.replay.following.searches import Search, find_searches
from robosim.replay.following.source import Source
from robosim.replay.following.tables import Candidate, Rows, Tables
from robosim.replay.following.uses import Use, uses_of
from robosim.replay.following.walks import first_of_walk

__all__ = ["Following", "Position", "Table", "follow"]


def follow(recording: Recording, table_name: str | None = None) -> Following:
    """The recording must have been traced with `tables=True`."""
    playback = Playback(recording.trace)
    source = Source(recording.sources)
    tables = Tables(playback, uses_of(playback, source))
    maze = tables.choose(table_name)
    if maze is None:
        return Following(None, [], Coordinates(), tables.why_none(table_name))
    origin = origin_of(maze.uses)
    searches, visits = _follow_searches(playback, source, tables, maze, origin)
    coordinates = coordinates_of(maze.uses, searches, source)._replace(origin=origin)
    name = table_name or maze.name
    if not visits:
        return Following(Table(name, maze.table_id, maze.rows), [], coordinates)
    visits = _visits_to_one_maze(visits, tables, maze)
    split = first_of_walk(visits)
    jumped, walked = _without_repeats(visits[:split]), _without_repeats(visits[split:])
    positions = [_counted_from_zero(visit.position, origin) for visit in (*jumped, *walked)]
    start = positions[0]
    table_id = visits[0].table_id if visits[0].table_id in maze.table_ids else maze.table_id
    rows = tables.rows(table_id, start.event) or maze.rows
    _unmark_start(rows, tables.rows(table_id, positions[-1].event), start)
    return Following(
        Table(name, table_id, rows),
        positions,
        coordinates,
        first_of_walk=len(jumped),
        stored_cells=stored_cells(playback, tables, maze, start.event),
    )


def _without_repeats(visits: list[Visit]) -> list[Visit]:
    return [next(same) for _, same in groupby(visits, lambda visit: visit.position.cell)]


def _counted_from_zero(position: Position, origin: int) -> Position:
    if not origin:
        return position
    return position._replace(
        column=position.column - origin,
        row=position.row - origin,
        looked_at=frozenset((row - origin, column - origin) for row, column in position.looked_at),
    )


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
    playback: Playback, source: Source, tables: Tables, maze: Candidate, origin: int
) -> tuple[list[Search], list[Visit]]:
    for attempt, uses in enumerate(_uses_to_try(playback, tables, maze, origin)):
        searches = find_searches(playback, source, uses, allow_unclear=attempt == 0)
        if visits := visits_of(playback, source, searches, uses):
            return searches, visits
    return [], []


def _uses_to_try(
    playback: Playback, tables: Tables, maze: Candidate, origin: int
) -> Iterator[list[Use]]:
    """First the reads of the maze. Then uses of other tables, and cells that were stored."""
    yield [use.counted_from(origin) for use in maze.uses if use.is_read_by_search]
    others = [use.counted_from(origin) for use in tables.uses_of_same_size(maze) if not use.is_scan]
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
