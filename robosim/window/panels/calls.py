"""The calls, as a stack or as a tree."""

from robosim.core.world.grid import Cell
from robosim.replay.replay import Replay
from robosim.replay.views import Views
from robosim.window.drawing.pen import Pen
from robosim.window.panels import stack
from robosim.window.state.geometry import Box


class CallsPanel:
    def draw(self, pen: Pen, box: Box, replay: Replay, views: Views) -> Cell | None:
        """Returns a cell to point out on the maze."""
        return stack.draw(pen, box, replay.runs[0])
