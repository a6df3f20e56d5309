"""Where a robot writes its events, on their way to a trace."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from robosim.core.trace import VALUE, WRITTEN_NOTE, Trace, count_notes

pack_note = WRITTEN_NOTE.pack
MAX_TEXT = 2_000
"""Characters kept of one text."""
TEXT_BUDGET = 32 * 2**20
"""About how many bytes of different texts a run may record. Later ones are recorded as empty."""


class Tape(ABC):
    """A buffer of events. `write` is a C method, because it runs at every sense and move."""

    write: Callable[[int], None]
    """Record an op. Raises ValueError when there is no room: call `flush`."""
    write_note: Callable[[bytes], object]
    """Record a note, just before its op. If the op finds no room, the note is void."""

    def __init__(self) -> None:
        self._ids = {"": 0}
        self._text_bytes = 0
        self._closed = False

    def close(self) -> None:
        """Record no more. A thread that the strategy left running ends if it uses the robot."""
        self._closed = True

    def flush(self) -> None:
        """Hand over what is written, and make room for more."""
        if self._closed:
            raise SystemExit
        self._hand_over()

    @abstractmethod
    def _hand_over(self) -> None: ...

    @abstractmethod
    def _add_text(self, text: str) -> None: ...

    def put(self, op: int) -> None:
        """`write`, making room if need be."""
        try:
            self.write(op)
        except ValueError:
            self.flush()
            self.write(op)

    def note(self, op: int, cell: int, value: int) -> None:
        """Record an op with its note, making room if need be."""
        try:
            self.write_note(pack_note(cell + VALUE * value))
            self.write(op)
        except ValueError:
            self.flush()
            self.note(op, cell, value)

    def intern(self, text: str) -> int:
        """The value by which a note refers to a text."""
        value = self._ids.get(text)
        if value is None:
            if self._text_bytes > TEXT_BUDGET:
                return 0
            self._text_bytes += len(text) + 64
            self._add_text(text[:MAX_TEXT])
            value = self._ids[text] = len(self._ids)
        return value


class LocalTape(Tape):
    """A tape for a trace in this process. It is never full, and any thread may flush it."""

    def __init__(self, trace: Trace) -> None:
        super().__init__()
        self._trace = trace
        self._ops = bytearray()
        self._notes = bytearray()
        self._texts: list[str] = []
        self.write, self.write_note = self._ops.append, self._notes.extend
        self._flushing = threading.Lock()

    def _hand_over(self) -> None:
        with self._flushing:
            # The robot may be writing. Take the ops first, because it writes each op last.
            ops = self._ops[:]
            notes = self._notes[: count_notes(ops) * WRITTEN_NOTE.size]
            texts = self._texts[:]
            del self._ops[: len(ops)], self._notes[: len(notes)], self._texts[: len(texts)]
            self._trace.extend(ops, notes, texts)

    def _add_text(self, text: str) -> None:
        self._texts.append(text)
