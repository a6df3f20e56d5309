"""How events are stored as bytes. Only the other modules of this package may use this one.

Each event has a code of one byte: four times its kind, plus its variant. No code is zero, so
memory that was never written ends a trace. An event with a number and a value also has a note,
in a second stream. A note is written as eight bytes and stored as six.

This is not a file format, and it may change at any time.
"""

from __future__ import annotations

from collections.abc import Collection
from functools import cache, lru_cache
from struct import Struct
from typing import TYPE_CHECKING

from robosim.core.recording.events import WITH_A_CELL, WITH_A_NUMBER, Cursor, Events, Kind, NewEvent
from robosim.core.world.grid import strides
from robosim.core.world.model import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Bytes = bytes | bytearray

VARIANTS = 4
VALUE_FACTOR = 1 << 26
"""A note is its number plus this many times its value."""
WRITTEN_NOTE = Struct("<Q")
STORED_NOTE_SIZE = 6

_KIND_OF_CODE = bytes(code // VARIANTS for code in range(256))
_VARIANT_OF_CODE = bytes(code % VARIANTS for code in range(256))
_FIRST_NUMBERED_CODE = min(WITH_A_NUMBER) * VARIANTS
_LAST_CODE_WITH_A_CELL = max(WITH_A_CELL) * VARIANTS + VARIANTS - 1


@cache
def codes_of(kind: Kind) -> tuple[int, ...]:
    """The code of each variant."""
    return tuple(range(kind * VARIANTS, (kind + 1) * VARIANTS))


@cache
def _codes_of_other_kinds(kinds: Collection[Kind]) -> bytes:
    return bytes(code for code in range(256) if code // VARIANTS not in kinds)


def only(codes: Bytes, kinds: frozenset[Kind]) -> Bytes:
    """The codes of the events of these kinds."""
    return codes.translate(None, _codes_of_other_kinds(kinds))


def kinds_of(codes: Bytes) -> Bytes:
    return codes.translate(_KIND_OF_CODE)


def variants_of(codes: Bytes) -> Bytes:
    return codes.translate(_VARIANT_OF_CODE)


def size_of_written_notes(codes: Bytes) -> int:
    """How many bytes of notes were written with these codes."""
    return len(only(codes, WITH_A_NUMBER)) * WRITTEN_NOTE.size


def stored(written_notes: Bytes) -> bytearray:
    """The notes without their last two bytes, which are always zero."""
    notes = bytearray(written_notes)
    del notes[7::8], notes[6::7]
    return notes


@lru_cache(maxsize=64)
def _step_of_each_code(width: int) -> NDArray[np.int32]:
    import numpy as np

    steps = np.zeros(256, np.int32)
    steps[list(codes_of(Kind.MOVE))] = strides(width)
    return steps


def walk(codes: Bytes, width: int, start: int) -> NDArray[np.int32]:
    """The index of the robot's cell at first, and then after each event."""
    import numpy as np

    cells = np.empty(len(codes) + 1, np.int32)
    cells[0] = start
    cells[1:] = _step_of_each_code(width).take(np.frombuffer(codes, np.uint8))
    return cells.cumsum(dtype=np.int32, out=cells)


def jump(
    trail: NDArray[np.int32], events: NDArray[np.intp], cells: NDArray[np.int32] | int
) -> None:
    """Change a trail from `walk`, so that some of its events put the robot on other cells."""
    import numpy as np

    distances = cells - trail[events + 1]
    trail[events[0] + 1 :] += distances.repeat(np.diff(events, append=len(trail) - 1))


def decode(codes: Bytes, notes: Bytes, cursor: Cursor, world: World, text_count: int) -> Events:
    """`codes` begin at the cursor, and `notes` are all the stored notes of the trace.

    A strategy can write into the shared memory, so every cell and text is kept within its range.
    """
    import numpy as np

    code = np.frombuffer(codes, np.uint8)
    last_cell = len(world.cells) - 1
    numbered = np.flatnonzero(code >= _FIRST_NUMBERED_CODE)
    last_note = cursor.numbered + len(numbered)
    packed = notes[cursor.numbered * STORED_NOTE_SIZE : last_note * STORED_NOTE_SIZE] + b"\0\0"
    words = np.ndarray(len(numbered), "<u8", packed, strides=(STORED_NOTE_SIZE,))
    has_cell = code[numbered] <= _LAST_CODE_WITH_A_CELL
    largest_number = np.where(has_cell, np.uint64(last_cell), np.uint64(VALUE_FACTOR))
    number, value = np.zeros(len(code), np.int32), np.zeros(len(code), np.int32)
    number[numbered] = np.minimum(words % VALUE_FACTOR, largest_number)
    value[numbered] = np.minimum(words % 256**STORED_NOTE_SIZE // VALUE_FACTOR, text_count - 1)

    trail = walk(codes, world.width, cursor.robot)
    if len(jumps := np.flatnonzero(code == codes_of(Kind.JUMP)[0])):
        jump(trail, jumps, number[jumps])
    robot = trail.clip(0, last_cell, out=trail)[1:]
    np.copyto(number, robot, where=code < _FIRST_NUMBERED_CODE)
    end = Cursor(cursor.event + len(code), last_note, int(trail[-1]))
    kind, variant = (np.frombuffer(part(codes), np.uint8) for part in (kinds_of, variants_of))
    return Events(kind, variant, robot, number, value, end)


def with_new_events(
    codes: Bytes, notes: Bytes, added: list[NewEvent]
) -> tuple[bytearray, bytearray]:
    """The codes and the stored notes of a trace, with more events. These must be in order."""
    import numpy as np

    old_codes = np.frombuffer(bytes(codes), np.uint8)
    before, kind, variant, number = np.array(added, np.int64).reshape(-1, 4).T
    new_codes = (kind * VARIANTS + variant).astype(np.uint8)
    has_note = new_codes >= _FIRST_NUMBERED_CODE
    notes_before = np.flatnonzero(old_codes >= _FIRST_NUMBERED_CODE).searchsorted(before[has_note])
    old_notes, new_notes = (
        np.frombuffer(bytes(part), np.uint8).reshape(-1, STORED_NOTE_SIZE)
        for part in (notes, stored(number[has_note].astype("<u8").tobytes()))
    )
    return (
        bytearray(np.insert(old_codes, before, new_codes).tobytes()),
        bytearray(np.insert(old_notes, notes_before, new_notes, axis=0).tobytes()),
    )
