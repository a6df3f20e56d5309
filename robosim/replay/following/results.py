"""What is found out about a program."""

from typing import NamedTuple

from robosim.core.recording.recording import Coordinates
from robosim.replay.following.uses import RowAndColumn


class Table(NamedTuple):
    name: str
    """As the program writes it, such as `maze` or `self.grid`."""
    value_id: int
    """The number of its value text. If the program replaces the table, this is the first one."""
    rows: list[list[object]]
    """Its plain values when the search began, indexed as the program indexes it."""


class Position(NamedTuple):
    """Where the search is from some moment on. It may be on a wall, or outside the table."""

    event: int
    """How many events of the program's own recording have happened."""
    column: int
    row: int
    """`row` is the first subscript of the table, and `column` the second."""
    looked_at: frozenset[RowAndColumn] = frozenset()
    """The other cells that a loop used while it was here."""
    goes_on: bool = True
    """False if a loop took the cell and threw it away, as it does with a wall."""

    @property
    def cell(self) -> RowAndColumn:
        return self.row, self.column


class Following(NamedTuple):
    table: Table | None
    positions: list[Position]
    coordinates: Coordinates
    why_no_table: str = ""
    first_of_walk: int = 0
    """The search jumps between the positions before this one, and walks from this one on."""
    stored_cells: frozenset[RowAndColumn] = frozenset()
    """In a table that may hold costs: the cells that the search noted something about."""
