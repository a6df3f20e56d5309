"""Record what a strategy prints, as events in its trace."""

import io

from robosim.core.tape import MAX_TEXT, Tape
from robosim.core.trace import Op

BUDGET = 200_000
"""Characters kept of what one run prints."""


class Console(io.TextIOBase):
    """Stands in for standard output and standard error."""

    encoding = "utf-8"

    def __init__(self, tape: Tape) -> None:
        self._tape = tape
        self._left = BUDGET

    def writable(self) -> bool:
        return True

    def reconfigure(self, **settings: object) -> None:
        """Scripts often set an encoding or line buffering; neither matters here."""

    def write(self, text: str) -> int:
        if self._left > 0:
            kept = text[: self._left]
            self._left -= len(kept)
            if not self._left:
                kept += f"\n[more than {BUDGET:,} characters were printed; the rest is dropped]\n"
            for at in range(0, len(kept), MAX_TEXT):
                self._tape.note(Op.PRINT, 0, self._tape.intern(kept[at : at + MAX_TEXT]))
        return len(text)
