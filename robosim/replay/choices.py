"""Which variables the user has pinned, opened or is pointing at."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from robosim.replay.run_replay import RunReplay
    from robosim.replay.scopes import Variable


@dataclass
class VariableChoices:
    pinned: dict[str, bool] = field(default_factory=dict)
    """By the variable's name. For a name that is not here, `DefaultPins` decides."""
    opened: dict[str, int] = field(default_factory=dict)
    """For each container that is open, by its name: the number of the page of its items."""
    pointed: tuple[RunReplay, Variable] | None = None

    def toggle_open(self, name: str) -> None:
        if self.opened.pop(name, None) is None:
            self.opened[name] = 0

    def turn_to(self, name: str, page: int) -> None:
        self.opened[name] = page

    def pin(self, name: str, is_pinned: bool) -> None:
        self.pinned[name] = is_pinned
