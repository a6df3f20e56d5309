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
    breakpoints: Breakpoints = field(default_factory=Breakpoints)
    variables: VariableChoices = field(default_factory=VariableChoices)

    @property
    def need_legend(self) -> bool:
        """Whether the legend must stay visible beside the result."""
        return self.heat or self.fog or self.shortest

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
