"""What the user has chosen to see, and the legend that explains it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

HEAT_STEPS = (1, 2, 3, 5, 9, 17, 65)
"""The fewest visits for each step of the heat map."""

Symbol = Literal[
    "start",
    "goal",
    "path",
    "shortest",
    "fog",
    "heat",
    "trail",
    "dead end",
    "known wall",
    "tested wall",
]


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

    @property
    def need_legend(self) -> bool:
        """Whether the legend must stay visible beside the result."""
        return self.heat or self.fog or self.shortest

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))


class LegendEntry(NamedTuple):
    symbol: Symbol
    text: str
    heat_step: int = 0


def legend_entries(views: Views, known_walls: bool = False) -> list[LegendEntry]:
    """`known_walls` is for a run that shows the walls it knows of, and marks no dead ends."""
    entries = [
        LegendEntry("start", "start"),
        LegendEntry("goal", "goal"),
        LegendEntry("path", "path"),
    ]
    if views.shortest:
        entries.append(LegendEntry("shortest", "shortest"))
    if views.fog:
        entries.append(LegendEntry("fog", "unseen"))
    if views.heat:
        texts = {0: "1 visit", 1: "2", 3: f"{HEAT_STEPS[3]}+", 6: f"{HEAT_STEPS[6]}+"}
        entries += [LegendEntry("heat", text, step) for step, text in texts.items()]
    entries.append(LegendEntry("trail", "trail"))
    if known_walls:
        entries.append(LegendEntry("known wall", "wall believed"))
    else:
        entries.append(LegendEntry("dead end", "dead end"))
    entries.append(LegendEntry("tested wall", "wall tested"))
    return entries
