"""The kinds of event in a trace, and the form in which they are read."""

from __future__ import annotations

from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Kind(IntEnum):
    """What happened. Each description says what the event's fields in `Events` hold."""

    MOVE = auto()
    """The robot took a step. The variant is its `Direction.index`."""
    TOOK_MAP = auto()
    ALL_GOALS = auto()
    """The first event of a run that needs every goal. The robot collects each as it enters it."""
    EXPANSION = auto()
    """A call of `neighbors` on the map. If the cell is in the world, `EXPAND` came just before."""
    HALF_STEP = auto()
    """A mouse went half a cell ahead or, on a diagonal, from one side of a cell to the next.

    It starts in the centre of the start, facing north. If this half-step went through a cell that
    the robot was not in, a `MOVE` follows.
    """
    UNDRIVEN = auto()
    """The variant is the next digit, in base 4, of the half-steps that a wall has prevented."""
    STRAIGHT = auto()
    """A mouse has stopped, after the half-steps of one command."""
    RESET = auto()
    """The robot was put back on the start, facing north. A `JUMP` follows, to show that."""
    MANY_COMMANDS = auto()
    """A program has sent `COMMANDS_IN_AN_EVENT` more commands that only draw."""
    BUMP = auto()
    """The robot walked into a wall, and stayed where it was. The variant is the direction."""
    SENSE = auto()
    """The strategy called `can_move`. The variant is the direction."""
    MARK = auto()
    """The robot marked its cell. The variant is the `Mark.code`, or 0 if it wiped the mark."""
    TURN = auto()
    """A mouse turned without moving. The variant is an index into `EIGHTHS`."""
    CODE_STOPPED = auto()
    """From here on, lines and calls are not recorded."""
    VARIABLES_STOPPED = auto()
    """From here on, variables are not recorded."""
    BREAKPOINT = auto()
    """The strategy called `breakpoint()`."""

    PAINT = auto()
    """The number is a cell. The value is the text of a colour, "#rrggbb", or "" to wipe it."""
    LABEL = auto()
    """The number is a cell, and the value is the text to write on it."""
    WALL_SHOWN = auto()
    """The strategy shows that it knows of a wall. The number is a cell; the variant is a side."""
    WALL_HIDDEN = auto()
    """It takes that back."""
    JUMP = auto()
    """The robot is shown at the cell in the number, without walking there. No referee sees this."""
    EXPAND = auto()
    """The strategy asked the map for the neighbours of a cell. The number is that cell.

    The variant is `ALONE` if only `REACH` events say which other cells were reached.
    """
    REACH = auto()
    """A program's search has found that the cell in the number is open."""
    PRINT = auto()
    """The value is the text that the strategy printed, with its own line ends."""
    TABLE_ROW = auto()
    """The value is the text of a table's row, with tabs between its parts. Headings come first."""
    LINE = auto()
    """The number is the line that is about to run."""
    CALL = auto()
    """The number is the owner of its locals, and the value is the text of its `Function`.

    The variant is `RESUMED` if a generator goes on. This event also acts as an `OWNER` event.
    """
    RETURN = auto()
    """The variant is `RETURNED`, `RAISED` or `YIELDED`. The value is a value text."""
    CLOSURE = auto()
    """The number is the owner of the names that the current call shares with an outer function."""
    OWNER = auto()
    """The number is the owner that the following `SET` events change. See `value_text`."""
    SET = auto()
    """The number is a key. The value is a value text, or 0 if the key is deleted."""
    TABLE_USE = auto()
    """The number is the text of a `TableUse`. The value is its row and column, or 0 if unknown."""


EIGHTHS = (1, -1, 2, -2)
"""The turns of a mouse, in eighths of a whole turn, clockwise."""
COMMANDS_IN_AN_EVENT = 10_000
RESUMED = 1
ALONE = 1
RETURNED, RAISED, YIELDED = 0, 1, 2

NEEDED_FOR_THE_RESULT = frozenset(
    {Kind.MOVE, Kind.TOOK_MAP, Kind.EXPANSION, Kind.MANY_COMMANDS}
    | {Kind.HALF_STEP, Kind.UNDRIVEN, Kind.STRAIGHT, Kind.TURN, Kind.RESET}
)
WITH_A_CELL = frozenset(
    {Kind.PAINT, Kind.LABEL, Kind.WALL_SHOWN, Kind.WALL_HIDDEN, Kind.JUMP}
    | {Kind.EXPAND, Kind.REACH}
)
WITH_A_NUMBER = frozenset(kind for kind in Kind if kind >= Kind.PAINT)
"""These kinds have a number and a value. A text is given by its index in `Trace.texts`."""


class NewEvent(NamedTuple):
    """An event to be put into a copy of a trace."""

    before: int
    """The number of the event that it goes in front of."""
    kind: Kind
    variant: int = 0
    number: int = 0


class Cursor(NamedTuple):
    """A place in a trace, with what is needed to read on from it."""

    event: int
    """How many events come before it."""
    numbered: int
    """How many of those have a number."""
    robot: int
    """The index of the robot's cell."""


class Events(NamedTuple):
    """Some events in a row, as one array for each field, because a run may have millions."""

    kind: NDArray[np.uint8]
    variant: NDArray[np.uint8]
    robot: NDArray[np.int32]
    """The index of the robot's cell after each event."""
    number: NDArray[np.int32]
    """For a kind that has none, this is the robot's cell too."""
    value: NDArray[np.int32]
    end: Cursor
    """The place after the last of these events."""

    def are(self, *kinds: Kind) -> NDArray[np.bool_]:
        """For each event, whether it is of one of these kinds."""
        found: NDArray[np.bool_] = self.kind == int(kinds[0])
        for kind in kinds[1:]:
            found |= self.kind == int(kind)
        return found

    def where(self, *kinds: Kind) -> NDArray[np.intp]:
        """The positions of the events of these kinds."""
        return self.are(*kinds).nonzero()[0]
