"""The variables that are drawn on the maze."""

from robosim.replay.legend import LegendEntry
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views


def variable_legend(run_replay: RunReplay, views: Views) -> list[LegendEntry]:
    """An entry with the symbol "variable" for each variable that is drawn now."""
    return []
