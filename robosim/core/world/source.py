"""A file that is to be read as a world."""

from dataclasses import dataclass
from functools import cached_property

from robosim.core.world.grid import Cell


@dataclass(frozen=True)
class Source:
    """What a reader is given: a file's content, and the user's options for it."""

    name: str
    data: bytes
    wall: str | None = None
    """The symbols that the user says are walls."""
    start: Cell | str | None = None
    """The user's start: a cell, or the symbol that marks it."""
    goal: Cell | str | None = None
    """The user's goal: a cell, or the symbol that marks it. Of several, it is the first."""
    more_goals: tuple[Cell | str, ...] = ()

    @property
    def goals(self) -> tuple[Cell | str, ...]:
        """Every goal that the user gave."""
        return () if self.goal is None else (self.goal, *self.more_goals)

    @property
    def goal_symbols(self) -> set[str]:
        return {goal for goal in self.goals if isinstance(goal, str)}

    @property
    def goal_cells(self) -> list[Cell]:
        return [goal for goal in self.goals if isinstance(goal, Cell)]

    @cached_property
    def text(self) -> str:
        """`data` read as UTF-8, or as UTF-16 if it has a byte order mark, with \\n line ends."""
        import webencodings

        text: str = webencodings.decode(self.data, "utf-8")[0]
        return text.replace("\r\n", "\n").replace("\r", "\n")
