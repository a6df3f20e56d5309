"""The world as `robot.map` gives it: a copy that records each call of `neighbors`."""

from copy import copy
from functools import wraps

from robosim.core.recording.events import Kind
from robosim.core.recording.writer import TraceWriter, codes_of
from robosim.core.world.grid import Cell, plain_numbers
from robosim.core.world.model import World


def recorded_map(world: World, writer: TraceWriter) -> World:
    """A `World` that equals `world`. Copies that are made from it record nothing."""
    width, height, find_neighbors = world.width, world.height, world.neighbors
    record_cell, write = writer.recorder(Kind.EXPAND), writer.write
    expansion = codes_of(Kind.EXPANSION)[0]

    @wraps(find_neighbors)
    def neighbors(cell: tuple[int, int]) -> list[Cell]:
        x, y = cell
        if type(x) is not int or type(y) is not int:
            x, y = plain_numbers(x, y)
        found = find_neighbors((x, y))
        if found or (0 <= x < width and 0 <= y < height):
            record_cell(y * width + x, 0)
        try:
            write(expansion)
        except ValueError:
            writer.record(Kind.EXPANSION)
        return found

    # The method is replaced on one object, because a subclass would not equal the world.
    recorded = copy(world)
    vars(recorded).update(vars(world), neighbors=neighbors)
    return recorded
