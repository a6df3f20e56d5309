"""The lines and cells at which playing pauses."""

from dataclasses import dataclass, field

from robosim.core.world.grid import Cell


@dataclass
class Breakpoints:
    lines: set[tuple[str, int]] = field(default_factory=set)
    """Each is the name of a file and the number of a line."""
    cells: set[Cell] = field(default_factory=set)

    def toggle_line(self, file: str, line: int) -> None:
        self.lines ^= {(file, line)}

    def toggle_cell(self, cell: Cell) -> None:
        self.cells ^= {cell}
