"""Make the recording that the window shows for a program without a robot.

A search that goes from each cell to one next to it, as a recursion does, is shown as moves and
bumps. Any other search is shown as jumps, with one step for each cell. A walk may follow those.
"""

from collections.abc import Iterator, Set
from dataclasses import replace

import numpy as np

from robosim.core.judging.loops import LoopEraser
from robosim.core.recording.events import ALONE, Kind, NewEvent
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.recording.value_text import decode_value
from robosim.core.world.grid import Cell
from robosim.core.world.model import World
from robosim.replay.following import Following, Position
from robosim.replay.following.uses import RowAndColumn
from robosim.replay.following.walls import evident_walls


def table_world(following: Following, wall: str | None = None) -> World:
    """The table as a world. Its start is where the search began. Its goal is not used."""
    rows = following.table.rows if following.table else [[""]]
    width = max(1, *map(len, rows))
    texts = np.array([[*map(_text, row), *[""] * (width - len(row))] for row in rows], object)
    inside = [p for p in following.positions if 0 <= p.row < len(rows) and 0 <= p.column < width]
    values = evident_walls(texts, following) if wall is None else {wall, *wall, *wall.split(",")}
    walls = np.isin(texts, list(values))
    if walls.all():
        walls[:] = False
    row, column = divmod(int(walls.argmin()), width)
    start = next(((p.column, p.row) for p in inside if not walls[p.row, p.column]), (column, row))
    name = following.table.name if following.table else "no table"
    return replace(World.from_blocks(walls, start, [start]), name=name)


def _text(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def shown_recording(recording: Recording, following: Following, world: World) -> Recording:
    """The same recording, with a robot that goes wherever the search does in `world`."""
    trace, doubled = recording.trace, following.coordinates.doubled
    jumped = following.positions[: following.first_of_walk]
    walked = following.positions[following.first_of_walk :]
    walk = _Walk(world, doubled)
    for position in _before_their_calls(trace, _without_last_returns(trace, walked)):
        walk.go_to(position)
    added = [*_jumps(jumped, world, doubled), *walk.events]

    # A grid function's answer is walked afterwards, unless the robot has just drawn that path.
    first_move = trace.kinds(0, len(trace)).find(Kind.MOVE)
    is_drawn = first_move >= 0 and walk.eraser.path == trace.moves()[1].tolist()
    if first_move >= 0 and not is_drawn:
        added = [event for event in added if event.before <= first_move]
        added.append(NewEvent(first_move, Kind.JUMP, 0, world.index(world.start)))
    return replace(
        recording,
        trace=trace.rewritten(world, added, without_moves=is_drawn),
        coordinates=following.coordinates,
        table_id=following.table.value_id if following.table else 0,
        table_name=following.table.name if following.table else "",
    )


def shown_cells(shown: Recording) -> list[list[int]]:
    """The column and the row of each place at which the robot is shown, in order."""
    world, cells = shown.world, []
    for events in shown.trace.read_all():
        cells += events.robot[events.where(Kind.MOVE, Kind.JUMP)].tolist()
    return [list(cell) for cell in world.cells_at(cells)]


def _cell_of(position: Position, doubled: bool) -> Cell | None:
    """None for a place between the cells of a thin-walled world."""
    if not doubled:
        return Cell(position.column, position.row)
    if position.column % 2 and position.row % 2:
        return Cell(position.column // 2, position.row // 2)
    return None


def _jumps(positions: list[Position], world: World, doubled: bool) -> Iterator[NewEvent]:
    """The frontier is the open cells that the search has looked at, so it needs known walls."""
    has_walls = world.thin or world.open_count < len(world.cells)
    looked_at: set[RowAndColumn] = set()
    if positions:
        yield NewEvent(0, Kind.TOOK_MAP)
    for position in positions:
        if (cell := _cell_of(position, doubled)) and world.is_open(cell):
            yield NewEvent(position.event, Kind.JUMP, 0, world.index(cell))
            new_places = position.looked_at - looked_at if has_walls else frozenset()
            looked_at |= new_places
            for reached in _cells_reached(cell, new_places, world, doubled):
                yield NewEvent(position.event, Kind.REACH, 0, world.index(reached))
            yield NewEvent(position.event, Kind.EXPAND, ALONE, world.index(cell))
            yield NewEvent(position.event, Kind.EXPANSION)


def _cells_reached(
    here: Cell, places: Set[RowAndColumn], world: World, doubled: bool
) -> list[Cell]:
    if not doubled:
        cells = (Cell(column, row) for row, column in places)
        return sorted(filter(world.is_open, cells))
    # It looks at the passage between two cells, and that is shown as the cell beyond.
    return [
        cell
        for cell in world.neighbors(here)
        if (here.y + cell.y + 1, here.x + cell.x + 1) in places
    ]


class _Walk:
    """Turns the positions of a search into moves, bumps and a few jumps."""

    def __init__(self, world: World, doubled: bool) -> None:
        self._world, self._doubled = world, doubled
        self._here: Cell | None = None
        self.events: list[NewEvent] = []
        self.eraser = LoopEraser(world, world.index(world.start))

    def go_to(self, position: Position) -> None:
        world, here, cell = self._world, self._here, _cell_of(position, self._doubled)
        if cell == here:
            return
        if cell is None:
            self._look_between_cells(position)
        elif here and cell in world.neighbors(here):
            self.events.append(NewEvent(position.event, Kind.MOVE, here.direction_to(cell).index))
            self.eraser.follow([world.index(cell)])
            self._here = cell
        elif world.is_open(cell):
            self.events.append(NewEvent(position.event, Kind.JUMP, 0, world.index(cell)))
            self.eraser.restart(world.index(cell))
            self._here = cell
        elif here and here.distance_to(cell) == 1:
            self.events.append(NewEvent(position.event, Kind.BUMP, here.direction_to(cell).index))

    def _look_between_cells(self, position: Position) -> None:
        if here := self._here:
            middle, place = Cell(2 * here.x + 1, 2 * here.y + 1), (position.column, position.row)
            if middle.distance_to(place) == 1:
                way = middle.direction_to(place)
                if here.step(way) not in self._world.neighbors(here):
                    self.events.append(NewEvent(position.event, Kind.BUMP, way.index))


def _before_their_calls(trace: Trace, positions: list[Position]) -> Iterator[Position]:
    """The robot arrives just before a call begins, so that the call is known to be at that cell."""
    kinds = np.frombuffer(trace.kinds(0, len(trace)), np.uint8)
    code_events = np.flatnonzero(np.isin(kinds, (Kind.LINE, Kind.CALL, Kind.RETURN)))
    latest = code_events.searchsorted([position.event for position in positions]) - 1
    earliest = 0
    for position, number in zip(positions, latest.tolist(), strict=True):
        is_call = number >= 0 and kinds[code_events[number]] == Kind.CALL
        earliest = max(earliest, int(code_events[number]) if is_call else position.event)
        yield position._replace(event=earliest)


def _without_last_returns(trace: Trace, positions: list[Position]) -> list[Position]:
    """When the calls at last report success, the robot stays where the search ended."""
    returns, values = [], []
    for events in trace.read_all():
        at = events.where(Kind.RETURN)
        returns += (at + events.end.event - len(events.kind)).tolist()
        values += events.value[at].tolist()
    places = [(position.column, position.row) for position in positions]
    first_visits = {place: n for n, place in reversed(list(enumerate(places)))}
    kept = len(positions)
    while kept > 1 and first_visits[places[kept - 1]] < kept - 1:
        latest = int(np.searchsorted(returns, positions[kept - 1].event)) - 1
        if latest < 0 or returns[latest] < positions[kept - 2].event:
            break
        value = decode_value(trace.texts[values[latest]])
        if not (value.plain or value.kind in ("list", "tuple")):
            break
        kept -= 1
    return positions[:kept]
