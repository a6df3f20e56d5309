"""What the user has chosen to see."""

from dataclasses import dataclass, field

from robosim.replay.breakpoints import Breakpoints
from robosim.replay.choices import VariableChoices

HEAT_STEPS = (1, 2, 3, 5, 9, 17, 65)
"""The fewest visits for each step of the heat map."""


@dataclass
class Views:
    paint: bool = True
    """What the strategy draws: paint, labels and known walls."""
    heat: bool = False
    fog: bool = False
    shortest: bool = False
    code: bool = True
    light: bool = False
    large: bool = False
    full_screen: bool = False
    tree: bool = False
    """Whether calls are shown as the recursion tree, and not as the stack."""
    pane_sizes: dict[tuple[str, bool], float] = field(default_factory=dict)
    """Where each dragged divider is, from 0 to 1, by its name and the value of `large`."""
    breakpoints: Breakpoints = field(default_factory=Breakpoints)
    variables: VariableChoices = field(default_factory=VariableChoices)

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
