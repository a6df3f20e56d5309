"""What the legend lists."""

from typing import Literal, NamedTuple

from robosim.replay.views import HEAT_STEPS, Views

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
    "explored",
    "frontier",
    "variable",
]


class LegendEntry(NamedTuple):
    symbol: Symbol
    text: str
    heat_step: int = 0
    shape: str = ""
    color: int = 0
    """For a variable: how it is drawn, and the number of its colour."""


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
