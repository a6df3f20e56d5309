"""The variables of the selected call."""

from robosim.replay.replay import Replay
from robosim.replay.views import Views
from robosim.window.drawing.pen import Pen
from robosim.window.panels.widgets import card
from robosim.window.state.geometry import Box


class VariablesPanel:
    def draw(self, pen: Pen, box: Box, replay: Replay, views: Views) -> None:
        card(pen, box, "Variables")
