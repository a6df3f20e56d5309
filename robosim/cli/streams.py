"""Keep a closed or full standard stream from stopping a command before it has saved its files."""

import errno
import io
import os
import sys
from typing import TextIO

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)
"""Windows reports a closed pipe as EINVAL."""


class Output(io.TextIOWrapper):
    """Standard output or error. After a failure it notes the reason, and discards the rest."""

    problem = ""

    def __init__(self, stream: TextIO | None) -> None:
        self._was_closed = stream is None
        super().__init__(
            stream.buffer if stream else io.FileIO(os.devnull, "w"),
            encoding="utf-8",  # Windows would redirect in a legacy code page.
            errors="backslashreplace",
            line_buffering=True,
        )

    def write(self, text: str) -> int:
        if self._was_closed and text:
            self.problem = "it is closed"
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)
            return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        closed_pipe = error.errno in _CLOSED_PIPE
        self.problem = "the pipe was closed" if closed_pipe else error.strerror or str(error)
        # Python flushes the stream again as it exits, and child processes may share it.
        with io.FileIO(os.devnull, "w") as nowhere:
            os.dup2(nowhere.fileno(), self.fileno())


def protect_streams() -> Output:
    """Replace standard output and error with streams that never raise. Returns the first."""
    # A file opened later would get a closed stream's number, and a child would take it for that.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    output = Output(sys.stdout)
    sys.stdout, sys.stderr = output, Output(sys.stderr)
    return output
