"""The table that a run fills as it goes, such as the finished runs of a micromouse."""

from bisect import bisect_left

from robosim.core.recording.events import Events, Kind

TITLE = "Runs"
NO_ROWS = "No run has finished yet."


class TableLog:
    def __init__(self, texts: list[str]) -> None:
        self.headings: list[str] = []
        """Empty if there is no table."""
        self.rows: list[list[str]] = []
        self._texts = texts
        self._events: list[int] = []

    def count_at(self, event: int) -> int:
        """How many rows there are when that many events have happened."""
        return bisect_left(self._events, event)

    def load_events(self, events: Events, first: int) -> None:
        for at in events.where(Kind.TABLE_ROW).tolist():
            texts = self._texts[events.value[at]].split("\t")
            if self.headings:
                self.rows.append(texts)
                self._events.append(first + at)
            else:
                self.headings = texts
