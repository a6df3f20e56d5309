"""Follow the path, which is the trail with its loops erased, move by move."""

from array import array

import numpy as np

from robosim.core.trace import Events, Op
from robosim.core.world import World
from robosim.view.playback.layers import ENTERED_BY, WHOLE, Ints, Writes, of_kind


class PathFollower:
    def __init__(self, world: World) -> None:
        self._path = array("i", [world.index(world.start)])
        self._on_path = bytearray(len(world.cells))
        self._on_path[self._path[0]] = True

    def follow(self, events: Events) -> tuple[Ints, Writes]:
        """The path's length before these events and after each move, and the writes to `PATH`."""
        moves = of_kind(events, Op.MOVE)
        path, on_path = self._path, self._on_path
        sizes, dropped = [len(path)], []
        for cell in events.robot[moves].tolist():
            if on_path[cell]:
                while path[-1] != cell:
                    on_path[path[-1]] = False
                    dropped.append(path.pop())
            else:
                on_path[cell] = True
                path.append(cell)
            sizes.append(len(path))

        lengths = np.array(sizes, np.int32) - 1
        growth = lengths[1:] - lengths[:-1]
        event = moves.repeat(abs(growth)).astype(np.int32)
        added = (growth > 0).repeat(abs(growth))
        cells = events.robot[event]
        cells[~added] = dropped
        return lengths, Writes(WHOLE, event, cells, ENTERED_BY[events.op[event] & 3] * added)
