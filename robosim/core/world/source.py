"""A file that is to be read as a world."""

import re
from dataclasses import dataclass
from functools import cached_property

from robosim.core.world.cost_key import COSTS_LINE, CostKey, key_of_line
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
    costs: CostKey | None = None
    """The user's `--costs`. A reader follows `cost_key`."""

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
    def cost_key(self) -> CostKey | None:
        """The file's own `costs:` line together with the user's `--costs`."""
        if self._costs_line is None:
            return self.costs
        key = key_of_line(self.name, self._costs_line)
        return key.overridden_by(self.costs) if self.costs else key

    @cached_property
    def text(self) -> str:
        """`data` read as UTF-8, or as UTF-16 if it has a byte order mark, with \\n line ends.

        A `costs:` line is left empty.
        """
        text, line = self._whole_text, self._costs_line
        return text[: line.start()] + text[line.end() :] if line else text

    @cached_property
    def _costs_line(self) -> re.Match[str] | None:
        text = self._whole_text
        return COSTS_LINE.search(text) if ":" in text and "osts:" in text else None

    @cached_property
    def _whole_text(self) -> str:
        import webencodings

        text: str = webencodings.decode(self.data, "utf-8")[0]
        return text.replace("\r\n", "\n").replace("\r", "\n")
