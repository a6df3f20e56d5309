"""Record what a strategy prints, as events in its trace."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from robosim.core.recording.events import Kind
from robosim.core.recording.writer import MAX_TEXT, TraceWriter

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BUDGET = 200_000
"""Characters kept of what one run prints."""


@contextmanager
def recording_output(writer: TraceWriter) -> Iterator[None]:
    """Replace standard output and standard error with real text streams that record."""
    printed = Printed(writer)
    for number, name in ((1, "stdout"), (2, "stderr")):
        stream = io.TextIOWrapper(
            _Buffer(printed, number, f"<{name}>"), "utf-8", "replace", "\n", write_through=True
        )
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    try:
        yield
    finally:
        printed.left = 0


def flush_output() -> None:
    """A strategy may have put a stream of its own, with a buffer, around one of ours."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


class Printed:
    def __init__(self, writer: TraceWriter) -> None:
        self._writer, self._record = writer, writer.recorder(Kind.PRINT)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.left = BUDGET

    def add(self, data: bytes) -> None:
        self.add_text(self._decoder.decode(data))

    def add_text(self, text: str) -> None:
        kept = text.replace("\r\n", "\n")[: self.left]
        self.left -= len(kept)
        if not self.left:
            kept += f"\n[more than {BUDGET:,} characters were printed; the rest is dropped]\n"
        for at in range(0, len(kept), MAX_TEXT):
            self._record(0, self._writer.text_id(kept[at : at + MAX_TEXT]))


class _Buffer(io.BufferedIOBase):
    """What `sys.stdout.buffer` is."""

    def __init__(self, printed: Printed, number: int, name: str) -> None:
        self._printed, self._number, self.name = printed, number, name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        """What is written straight to this descriptor is dropped."""
        return self._number

    def write(self, data: "ReadableBuffer") -> int:
        whole = bytes(memoryview(data))
        if self._printed.left > 0:
            self._printed.add(whole)
        return len(whole)
