"""The lines and cells at which playing pauses."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher

from robosim.core.world.grid import Cell


@dataclass
class Breakpoints:
    lines: set[tuple[str, int]] = field(default_factory=set)
    """Each is the name of a file and the number of a line."""
    cells: set[Cell] = field(default_factory=set)
    _sources: dict[str, str] = field(default_factory=dict)
    """The text of each file that the numbers in `lines` refer to."""

    def __len__(self) -> int:
        return len(self.lines) + len(self.cells)

    def toggle_line(self, file: str, line: int) -> None:
        self.lines ^= {(file, line)}

    def toggle_cell(self, cell: Cell) -> None:
        self.cells ^= {cell}

    def clear(self) -> None:
        self.lines, self.cells = set(), set()

    def follow_edits(self, sources: dict[str, str]) -> None:
        """Keep each breakpoint on its line of code when lines are added or removed above it."""
        for file, source in list(sources.items()):
            before, self._sources[file] = self._sources.get(file, source), source
            own = {place for place in self.lines if place[0] == file}
            if own and before != source:
                numbers = _new_line_numbers(before, source)
                moved = {(file, numbers[line]) for _, line in own if line in numbers}
                self.lines = (self.lines - own) | moved


def _new_line_numbers(before: str, after: str) -> dict[int, int]:
    """The new number of each line that was kept or changed. Deleted lines are left out."""
    old, new = ([line.strip() for line in text.split("\n")] for text in (before, after))
    changes = SequenceMatcher(None, old, new).get_opcodes()
    return {
        line + 1: min(new_start + line - start, new_stop - 1) + 1
        for change, start, stop, new_start, new_stop in changes
        if change != "delete"
        for line in range(start, stop)
    }
