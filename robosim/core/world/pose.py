"""Where a mouse is. Its grid is twice as fine as the world's, and it faces one of eight ways.

The centre of the cell (x, y) is at (2x + 1, 2y + 1). A place with one even number is the middle of
a cell's side, and a place with two is a corner post.
"""

from robosim.core.world.grid import EIGHT_WAYS, Cell, Direction
from robosim.core.world.model import World


class Pose:
    def __init__(self, world: World) -> None:
        self._world = world
        self.go_to_start()

    def go_to_start(self) -> None:
        start = self._world.start
        self.x, self.y = 2 * start.x + 1, 2 * start.y + 1
        self.heading = 0
        """In eighths of a turn, clockwise from north."""

    @property
    def cell(self) -> Cell:
        """As in mms, a side belongs to the cell that is east or north of it."""
        return Cell(self.x // 2, (self.y - 1) // 2)

    @property
    def is_in_centre(self) -> bool:
        return self.x % 2 == 1 and self.y % 2 == 1

    def turn(self, eighths: int) -> None:
        self.heading = (self.heading + eighths) % 8

    def half_step(self) -> Cell:
        """Returns the cell through which it has moved."""
        dx, dy = EIGHT_WAYS[self.heading]
        crossed = Cell((2 * self.x + dx) // 4, (2 * self.y + dy) // 4)
        self.x, self.y = self.x + dx, self.y + dy
        return crossed

    def free_half_steps(self, heading: int, most: int) -> int:
        """How far it could go that way, up to `most`."""
        (dx, dy), x, y = EIGHT_WAYS[heading % 8], self.x, self.y
        for steps in range(most):
            x, y = x + dx, y + dy
            if self._is_blocked(x, y):
                return steps
        return most

    def _is_blocked(self, x: int, y: int) -> bool:
        if x % 2 == y % 2:
            return x % 2 == 0  # A corner post blocks the way, and a cell's centre does not.
        side = Direction.WEST if y % 2 else Direction.NORTH
        return not self._world.can_move((x // 2, y // 2), side)
