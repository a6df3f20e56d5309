"""What is found out about a program."""

from typing import NamedTuple

from robosim.core.recording.recording import Coordinates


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


class Following(NamedTuple):
    table: Table | None
    positions: list[Position]
    coordinates: Coordinates
    why_no_table: str = ""
    expands_last_cell: bool = False
    """Whether a loop looked at the neighbours of its last cell. At a goal, it usually does not."""
