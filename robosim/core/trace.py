"""The record of a run: a byte an event, and six more for one that carries a note."""

from __future__ import annotations

from struct import Struct
from typing import TYPE_CHECKING, Final, NamedTuple

from robosim.core.grid import strides

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from robosim.core.world import World


class Op:
    """The kinds of event. Zero is none, so that unwritten memory ends a trace."""

    MAP: Final = 1
    """The strategy took the map."""
    UNFOLLOWED: Final = 2
    """From here on, lines and calls are not recorded."""
    STRIDE: Final = 3
    """The moves that follow are one command of a mouse."""
    MOVE: Final = 4
    """Plus `Direction.index`: a step."""
    BUMP: Final = 8
    """Plus `Direction.index`: a step into a wall, which left the robot where it was.

    This and all later kinds but `RESET` have no effect on the result.
    """
    SENSE: Final = 12
    """Plus `Direction.index`: `can_move`."""
    MARK: Final = 16
    """Plus `Mark.code`, or 0 to wipe: chalk on the robot's cell."""
    FACE: Final = 20
    """Plus `Direction.index`: a mouse turned on the spot."""
    RESET: Final = 24
    """Until the next `STRIDE`, a mouse is being taken back to the start."""
    NOTED: Final = 32
    """This and all later kinds carry a note: a cell, and a value that indexes `Trace.texts`."""
    PAINT: Final = 32
    """The text is a colour, "#rrggbb", or "" to wipe."""
    LABEL: Final = 33
    PRINT: Final = 34
    """The text is what the strategy wrote, with its own line ends."""
    BELIEVE: Final = 36
    """Plus `Direction.index`: a mouse shows that it knows of a wall on that side of the cell."""
    DOUBT: Final = 40
    """Plus `Direction.index`: it takes that back."""
    LINE: Final = 48
    """In this and all later kinds, the note's cell is just a number: here, the line's."""
    CALL: Final = 49
    """The number indexes the file's name, and the text is the call with its arguments."""
    RETURN: Final = 50
    """The text is the value."""


WRITTEN_NOTE = Struct("<Q")
"""A cell plus `VALUE` times a value, as a robot writes it. A trace drops the top two bytes."""
VALUE = 1 << 26
NOTE_BYTES = 6
BUDGET = 128 * 2**20
"""Past this many bytes, a trace keeps only the events that decide the result."""

_DETAILS = bytes(op for op in range(Op.BUMP, 256) if op != Op.RESET)
_UNNOTED = bytes(range(Op.NOTED))
_NOT_MOVES = bytes(op for op in range(256) if not Op.MOVE <= op < Op.MOVE + 4)


def count_notes(ops: bytes | bytearray) -> int:
    return len(ops.translate(None, _UNNOTED))


class Cursor(NamedTuple):
    """A place in a trace, with what is needed to read on from it."""

    event: int
    note: int
    robot: int
    """The index of the robot's cell."""


class Events(NamedTuple):
    """A stretch of a trace as parallel arrays."""

    op: NDArray[np.uint8]
    robot: NDArray[np.int32]
    """The index of the robot's cell after each event."""
    cell: NDArray[np.int32]
    """The note's cell, or else the robot's."""
    value: NDArray[np.int32]
    """The note's value, or else 0."""
    end: Cursor


class Trace:
    """Everything a robot did, in order. One thread may read it while another extends it."""

    def __init__(self) -> None:
        self.ops = bytearray()
        self.notes = bytearray()
        self.texts = [""]
        self.sources: dict[str, str] = {}
        """The text of each of the strategy's files as it ran, if somebody watches the run."""
        self.abridged_at: int | None = None
        """The event at which `BUDGET` ran out, if it did."""

    def __len__(self) -> int:
        return len(self.ops)

    @property
    def nbytes(self) -> int:
        return len(self.ops) + len(self.notes)

    def extend(self, ops: bytes | bytearray, notes: bytes | bytearray, texts: list[str]) -> None:
        if self.nbytes >= BUDGET:
            if self.abridged_at is None:
                self.abridged_at = len(self)
            self.ops += ops.translate(None, _DETAILS)
            return
        # Ops go last, so that a reader never meets one whose note is missing.
        self.texts += texts
        if notes:
            kept = bytearray(notes)
            del kept[7::8], kept[6::7]
            self.notes += kept
        self.ops += ops

    def moves(self) -> bytearray:
        """The MOVE ops alone."""
        return self.ops.translate(None, _NOT_MOVES)

    def has_move_after(self, event: int) -> bool:
        return bool(self.ops[event:].translate(None, _NOT_MOVES))

    @staticmethod
    def beginning(world: World) -> Cursor:
        return Cursor(0, 0, world.index(world.start))

    def read(self, world: World, cursor: Cursor, count: int) -> Events:
        """Up to `count` events from `cursor` on."""
        import numpy as np

        op = np.frombuffer(self.ops[cursor.event : cursor.event + count], np.uint8)
        step = np.zeros(256, np.int32)
        step[Op.MOVE : Op.MOVE + 4] = strides(world.width)
        robot = step.take(op).cumsum(dtype=np.int32)
        robot += cursor.robot
        last_cell = len(world.cells) - 1
        robot.clip(0, last_cell, out=robot)

        noted = np.flatnonzero(op >= Op.NOTED)
        end_note = cursor.note + len(noted)
        packed = self.notes[cursor.note * NOTE_BYTES : end_note * NOTE_BYTES] + b"\0\0"
        words = np.ndarray(len(noted), "<u8", packed, strides=(NOTE_BYTES,))
        cell, value = robot.copy(), np.zeros(len(op), np.int32)
        most = np.where(op[noted] < Op.LINE, np.uint64(last_cell), np.uint64(VALUE))
        cell[noted] = np.minimum(words % VALUE, most)
        value[noted] = np.minimum(words % 256**NOTE_BYTES // VALUE, len(self.texts) - 1)
        end = Cursor(cursor.event + len(op), end_note, int(robot[-1]) if len(op) else cursor.robot)
        return Events(op, robot, cell, value, end)
