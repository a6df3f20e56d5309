"""The characters that a world was written in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Symbols:
    """How to write a world as text, so that it is printed in the symbols it came in."""

    wall: str = "#"
    floor: str = "."
    start: str = "S"
    goal: str = "G"
    separator: str = ""
    """What stands between the cells of a row of blocks."""
    post: str = "+"
    """Where thin walls meet."""

    @property
    def path(self) -> str:
        return "X" if self.floor == " " and self.goal.upper() == "F" else "+"

    @property
    def dead_end(self) -> str:
        return "x"
