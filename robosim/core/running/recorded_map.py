"""The world as `robot.map` gives it: a copy that records each call of `neighbors`."""

from collections import defaultdict
from copy import copy
from functools import wraps

from robosim.core.recording.events import Kind
from robosim.core.recording.writer import TraceWriter, codes_of
from robosim.core.world.grid import Cell, plain_numbers
from robosim.core.world.model import World
from robosim.core.world.search import ways_out_of

_MOST_CELLS_IN_A_LIST = 1 << 22
"""A list is quicker than a dictionary, but it takes memory for the cells that are never reached."""


def recorded_map(world: World, writer: TraceWriter) -> World:
    """A `World` that equals `world`. Copies that are made from it record nothing."""
    width, height, cells = world.width, world.height, world.cells
    steps_out = [[step for step, _ in ways] for ways in ways_out_of(width)]
    record_cell, write = writer.recorder(Kind.EXPAND), writer.write
    expansion, new = codes_of(Kind.EXPANSION)[0], tuple.__new__
    # Making a `Cell` is the slowest part of a search, so each is made only once in a run.
    made: list[Cell | None] | dict[int, Cell | None]
    made = [None] * len(cells) if len(cells) <= _MOST_CELLS_IN_A_LIST else defaultdict(lambda: None)

    @wraps(world.neighbors)
    def neighbors(cell: tuple[int, int]) -> list[Cell]:
        x, y = cell
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        found = []
        if 0 <= x < width and 0 <= y < height:
            index = y * width + x
            for step in steps_out[cells[index]]:
                neighbor = made[ahead := index + step]
                if neighbor is None:
                    neighbor = made[ahead] = new(Cell, (ahead % width, ahead // width))
                found.append(neighbor)
            record_cell(index, 0)
        try:
            write(expansion)
        except ValueError:
            writer.record(Kind.EXPANSION)
        return found

    # The method is replaced on one object, because a subclass would not equal the world.
    recorded = copy(world)
    vars(recorded).update(vars(world), neighbors=neighbors)
    return recorded
