"""What a strategy has printed, at any event of a trace."""

from bisect import bisect_left

import numpy as np

from robosim.core.recording.events import Events, Kind

_CHARACTERS_PER_LINE = 400
"""Only so much text is read for each line that is asked for, because the text may be huge."""


class PrintLog:
    def __init__(self, texts: list[str]) -> None:
        self.text = ""
        self._texts = texts
        self._events = [-1]
        self._lengths = [0]

    def length_at(self, event: int) -> int:
        """How much of `text` has been printed when that many events have happened."""
        return self._lengths[bisect_left(self._events, event) - 1]

    def last_lines(self, event: int, count: int) -> list[str]:
        end = self.length_at(event)
        return self.text[max(0, end - _CHARACTERS_PER_LINE * count) : end].splitlines()[-count:]

    def load_events(self, events: Events, first: int) -> None:
        at = events.where(Kind.PRINT)
        pieces = [self._texts[value] for value in events.value[at].tolist()]
        self._events += (at + first).tolist()
        self._lengths += (np.cumsum([*map(len, pieces)], dtype=int) + len(self.text)).tolist()
        self.text += "".join(pieces)
