"""Erase the loops from a trail. What is left is the path."""

from collections.abc import Iterable

from robosim.core.world.model import World


class LoopEraser:
    """Follows a robot. When it comes back to a cell of its path, the path is cut back to there."""

    def __init__(self, world: World, start: int) -> None:
        self.path = [start]
        """The indexes of its cells."""
        self._is_on_path = bytearray(len(world.cells))
        self._is_on_path[start] = True

    def follow(self, cells: Iterable[int]) -> tuple[list[int], list[int]]:
        """Returns the number of cells in the path after each move, and the cells that were cut."""
        path, is_on_path = self.path, self._is_on_path
        sizes, cut = [], []
        for cell in cells:
            if is_on_path[cell]:
                while path[-1] != cell:
                    last = path.pop()
                    is_on_path[last] = False
                    cut.append(last)
            else:
                is_on_path[cell] = True
                path.append(cell)
            sizes.append(len(path))
        return sizes, cut

    def restart(self, cell: int) -> list[int]:
        """Begin a new path at a cell. Returns the cells of the old one."""
        old, self.path = self.path, [cell]
        for each in old:
            self._is_on_path[each] = False
        self._is_on_path[cell] = True
        return old
