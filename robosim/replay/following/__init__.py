"""Show a program that has no robot: find its table, and where its search is at each moment.

`follow` reads a recording of the program. `showing` then makes a new recording from it, in which a
robot goes wherever the search does.
"""

from typing import NamedTuple

from robosim.core.recording.recording import Coordinates, Recording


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


def follow(recording: Recording, table_name: str | None = None) -> Following:
    """The recording must have been traced with `tables=True`."""
    return Following(None, [], Coordinates(), "No table was found.")
