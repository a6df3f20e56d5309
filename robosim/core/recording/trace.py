"""Everything that a robot did in a run, in order."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from robosim.core.recording import _codec
from robosim.core.recording.events import NEEDED_FOR_THE_RESULT, Cursor, Events, Kind, NewEvent
from robosim.core.world.model import World

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

BUDGET = 128 * 2**20
"""Past this many bytes, a trace keeps only the events that decide the result."""
_EVENTS_READ_AT_ONCE = 1 << 20
_MOVES = frozenset({Kind.MOVE, Kind.RESET})
PUT_BACK = 4
"""In place of a direction, for a robot that was put back on the start."""


class Trace:
    """A `TraceWriter` fills it. One thread may read it while another thread extends it."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.texts = [""]
        self.abridged_at: int | None = None
        """The event at which `BUDGET` ran out, if it did."""
        self._codes = bytearray()
        self._notes = bytearray()

    def __len__(self) -> int:
        return len(self._codes)

    @property
    def nbytes(self) -> int:
        return len(self._codes) + len(self._notes)

    @property
    def beginning(self) -> Cursor:
        return Cursor(0, 0, self.world.index(self.world.start))

    def read(self, cursor: Cursor, count: int) -> Events:
        """Up to `count` events, from `cursor` on."""
        codes = self._codes[cursor.event : cursor.event + count]
        return _codec.decode(codes, self._notes, cursor, self.world, len(self.texts))

    def read_all(self, cursor: Cursor | None = None) -> Iterator[Events]:
        """The events from `cursor` on, or else all of them, in parts of a limited size."""
        cursor = cursor or self.beginning
        while cursor.event < len(self):
            events = self.read(cursor, _EVENTS_READ_AT_ONCE)
            cursor = events.end
            yield events

    # The methods below are quicker than reading the events.

    def has(self, kind: Kind, since: int = 0) -> bool:
        """Whether there is an event of this kind, from the event numbered `since` on."""
        return any(self._codes.find(code, since) >= 0 for code in _codec.codes_of(kind))

    def count(self, kind: Kind) -> int:
        return sum(map(self._codes.count, _codec.codes_of(kind)))

    def kinds(self, start: int, stop: int) -> bytes | bytearray:
        """The `Kind` of each of some events, as one byte."""
        return _codec.kinds_of(self._codes[start:stop])

    def moves(self) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
        """The direction of each move, or `PUT_BACK`; and the robot's cell at first and after it."""
        import numpy as np

        codes = _codec.only(self._codes, _MOVES)
        directions = np.frombuffer(_codec.variants_of(codes), np.uint8)
        trail = _codec.walk(codes, self.world.width, self.beginning.robot)
        if (reset := _codec.codes_of(Kind.RESET)[0]) in codes:
            is_reset = np.frombuffer(codes, np.uint8) == reset
            _codec.jump(trail, np.flatnonzero(is_reset), self.beginning.robot)
            directions = np.where(is_reset, np.uint8(PUT_BACK), directions)
        return directions, trail

    def rewritten(self, world: World, added: list[NewEvent], without_moves: bool) -> Trace:
        """A copy in another world, with more events. `without_moves` drops this trace's own."""
        other, codes = Trace(world), self._codes
        other.texts = self.texts
        if without_moves:  # They become events that are not shown, so that the numbers stay.
            unseen = bytes(_codec.codes_of(Kind.STRAIGHT)[:1] * _codec.VARIANTS)
            codes = codes.translate(bytes.maketrans(bytes(_codec.codes_of(Kind.MOVE)), unseen))
        other._codes, other._notes = _codec.with_new_events(codes, self._notes, added)
        return other

    def take_over(self, other: Trace) -> None:
        """Fill an empty trace with the events of another in the same world."""
        self.texts += other.texts[1:]
        self._notes += other._notes
        self._codes += other._codes

    def extend(self, codes: _codec.Bytes, written_notes: _codec.Bytes, texts: list[str]) -> None:
        """For the writers of this package."""
        if self.nbytes >= BUDGET:
            if self.abridged_at is None:
                self.abridged_at = len(self)
            self._codes += _codec.only(codes, NEEDED_FOR_THE_RESULT)
            return
        # The codes are added last, so that a reader never meets one whose note is missing.
        self.texts += texts
        self._notes += _codec.stored(written_notes)
        self._codes += codes
