"""Write events, on their way to a trace."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable

from robosim.core.recording import _codec
from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace

MAX_TEXT = 2_000
"""Characters kept of one text."""
TEXT_BUDGET = 96 * 2**20
"""About how many bytes of different texts a run may record. Later ones are recorded as empty."""

codes_of = _codec.codes_of
"""What `TraceWriter.write` takes for each variant of a kind. A code has no other use."""


class TraceWriter(ABC):
    """A buffer of events."""

    write: Callable[[int], None]
    """Record an event by its code, very quickly. It raises ValueError if the buffer is full."""
    _write_note: Callable[[bytes], object]

    def __init__(self) -> None:
        self._text_ids = {"": 0}
        self.text_bytes = 0
        self._closed = False

    def record(self, kind: Kind, variant: int = 0) -> None:
        """Record an event that has no number."""
        try:
            self.write(codes_of(kind)[variant])
        except ValueError:
            self.flush()
            self.record(kind, variant)

    def recorder(self, kind: Kind, variant: int = 0) -> Callable[[int, int], None]:
        """A quick function that records an event of this kind, given its number and its value."""
        code, write, write_note = codes_of(kind)[variant], self.write, self._write_note
        pack, value_factor = _codec.WRITTEN_NOTE.pack, _codec.VALUE_FACTOR

        def record(number: int, value: int) -> None:
            try:
                write_note(pack(number + value_factor * value))
                write(code)
            except ValueError:  # A note without its code is thrown away.
                self.flush()
                write_note(pack(number + value_factor * value))
                write(code)

        return record

    def text_id(self, text: str) -> int:
        """The number by which an event refers to a text."""
        number = self._text_ids.get(text)
        if number is None:
            if self.text_bytes > TEXT_BUDGET:
                return 0
            self.text_bytes += len(text) + 64
            self._add_text(text[:MAX_TEXT])
            number = self._text_ids[text] = len(self._text_ids)
        return number

    def flush(self) -> None:
        """Hand over what is written, and make room for more."""
        if self._closed:
            raise SystemExit
        self._hand_over()

    def close(self) -> None:
        """Record no more. A thread that the strategy left running ends if it uses the robot."""
        self._closed = True

    @abstractmethod
    def _hand_over(self) -> None: ...

    @abstractmethod
    def _add_text(self, text: str) -> None: ...


class LocalWriter(TraceWriter):
    """A writer for a trace in this process. It is never full, and any thread may flush it."""

    def __init__(self, trace: Trace) -> None:
        super().__init__()
        self._trace = trace
        self._codes = bytearray()
        self._notes = bytearray()
        self._texts: list[str] = []
        self._flushing = threading.Lock()
        self.write, self._write_note = self._codes.append, self._notes.extend

    def _hand_over(self) -> None:
        with self._flushing:
            # The robot may be writing. The codes are taken first, because it writes them last.
            codes = self._codes[:]
            notes = self._notes[: _codec.size_of_written_notes(codes)]
            texts = self._texts[:]
            del self._codes[: len(codes)], self._notes[: len(notes)], self._texts[: len(texts)]
            self._trace.extend(codes, notes, texts)

    def _add_text(self, text: str) -> None:
        self._texts.append(text)
