"""The standard streams of a whole program: the user's real ones, with a copy of what passes."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, BinaryIO

from robosim.core.recording.writer import TraceWriter
from robosim.worker.console import Printed

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer


def copy_output(writer: TraceWriter, is_captured: bool) -> Printed:
    """Record what is written to standard output and error. Nothing waits in a buffer.

    Captured output is UTF-8. If somebody may be typing, it is also shown on standard error, so
    that they see the prompts.
    """
    printed = Printed(writer)
    for number, name in ((1, "stdout"), (2, "stderr")):
        encoding, errors = _encoding_of(number, name)
        numbers = [number]
        if is_captured and number == 1:
            encoding = "utf-8"
            numbers += [2] if os.isatty(0) else []
        buffer = _Output(numbers, f"<{name}>", encoding, printed)
        _install(name, io.TextIOWrapper(buffer, encoding, errors, write_through=True))
    return printed


def copy_input(
    earlier: Iterable[bytes] | None,
    on_wait: Callable[[], object],
    on_read: Callable[[bytes], object],
) -> None:
    """Report what is read from standard input. If `earlier` is given, that is read instead."""
    buffer = io.BufferedReader(_Input(earlier, on_wait, on_read))
    newline = None if sys.platform == "win32" else "\n"
    _install("stdin", io.TextIOWrapper(buffer, *_encoding_of(0, "stdin"), newline))


def _encoding_of(number: int, name: str) -> tuple[str, str]:
    """Python chose an encoding for a pipe as it started. Only the Windows console has another."""
    stream = getattr(sys, name)
    is_console = sys.platform == "win32" and type(_open(number)).__name__ == "_WindowsConsoleIO"
    return "utf-8" if is_console else stream.encoding, stream.errors


def _open(number: int) -> Any:
    return open(number, "wb" if number else "rb", buffering=0, closefd=False)


def _install(name: str, stream: "io.TextIOWrapper[Any]") -> None:
    vars(stream)["mode"] = "r" if name == "stdin" else "w"
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)


class _Output(io.BufferedIOBase):
    def __init__(self, numbers: list[int], name: str, encoding: str, printed: Printed) -> None:
        self._files: list[BinaryIO] = [io.BufferedWriter(_open(number)) for number in numbers]
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        self._printed, self.name = printed, name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._files[0].fileno()

    def isatty(self) -> bool:
        return self._files[0].isatty()

    def write(self, data: "ReadableBuffer") -> int:
        whole = bytes(memoryview(data))
        for file in self._files:
            file.write(whole)
            file.flush()
        if self._printed.left > 0:
            self._printed.add_text(self._decoder.decode(whole))
        return len(whole)


class _Input(io.RawIOBase):
    name = "<stdin>"

    def __init__(
        self,
        earlier: Iterable[bytes] | None,
        on_wait: Callable[[], object],
        on_read: Callable[[bytes], object],
    ) -> None:
        self._file = _open(0) if earlier is None else io.BytesIO(b"".join(earlier))
        self._on_wait, self._on_read = on_wait, on_read
        # If this were 0 and a terminal, `input()` would read from it without asking this object.
        self._number = os.dup(0) if os.isatty(0) else 0

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._number

    def isatty(self) -> bool:
        return os.isatty(self._number)

    def readinto(self, buffer: "WriteableBuffer") -> int:
        count = 0
        self._on_wait()
        try:
            count = self._file.readinto(buffer) or 0
        finally:
            self._on_read(bytes(memoryview(buffer)[:count]))
        return count
