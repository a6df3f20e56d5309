"""The mazes and the code beside them: what the window and exported pictures have in common."""

import math

from robosim.core.world.grid import Cell
from robosim.replay.captions import ResultLine, result_line
from robosim.replay.legend import legend_entries
from robosim.replay.overlays import variable_legend
from robosim.replay.replay import Replay
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views
from robosim.window.drawing.maze import MazePainter
from robosim.window.drawing.pen import Pen, unit_for
from robosim.window.panels import console, legend, run_card
from robosim.window.panels.calls import CallsPanel
from robosim.window.panels.code import CodePanel
from robosim.window.panels.layout import Layout, Pane
from robosim.window.panels.variables import VariablesPanel
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box, Target

_PADDING = 8
_SMALLEST = 24
"""Pixels. A smaller view is cropped from one of this size."""


class ReplayPanel:
    """Keeps what it drew last, so make one for each replay."""

    def __init__(self, replay: Replay, layout: Layout | None = None) -> None:
        self.replay = replay
        self.painters = {run_replay: MazePainter(run_replay) for run_replay in replay.runs}
        self._layout = layout or Layout()
        self._code, self._variables, self._calls = CodePanel(), VariablesPanel(), CallsPanel()

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, problem: str = "") -> None:
        """`problem` is shown in place of the result."""
        notice = ResultLine("not reloaded", problem, "bad") if problem else None
        if len(self.replay.runs) == 1:
            self._single(pen, box, camera, views, notice)
            return
        if notice:
            lines = run_card.banner_lines(pen, box.w, notice)
            foot, box = box.cut_bottom(run_card.banner_height(pen, lines), pen(4))
            run_card.banner(pen, foot, notice)
        foot, box = box.cut_bottom(pen(22), pen(4))
        self._race(pen, box, camera, views)
        legend.draw(pen, foot.inset(pen(10), 0), legend_entries(views), pen.theme.page)

    def _single(
        self, pen: Pen, box: Box, camera: Camera, views: Views, notice: ResultLine | None
    ) -> None:
        run_replay, pointed = self.replay.runs[0], None
        self._layout.learn(run_replay)
        if views.code and run_replay.recording.follows_code:
            pen = _pen_for_panes(pen)
            panes = self._layout.arrange(pen, box, views)
            box, pointed = panes["maze"], self._panes(pen, panes, views)

        # The result has its room from the start, so that the maze does not move when it appears.
        width = box.w - 2 * pen(_PADDING)
        line = notice or (result_line(run_replay.run) if run_replay.run else None)
        lines = self._layout.banner_lines(width, line and run_card.banner_lines(pen, width, line))
        banner_height = min(run_card.banner_height(pen, lines), box.h // 3)
        legend_height = legend.height(pen, width)
        foot_height = banner_height + pen(3) + legend_height
        maze, foot = self._card(pen, box, run_replay, camera, views, foot_height)
        if pointed:
            self.painters[run_replay].ring(pen, maze, pointed, pen.theme.text)
        entries = legend_entries(views, run_replay.shows_known_walls)
        entries += variable_legend(run_replay, views)
        legend.draw(pen, foot.cut_bottom(legend_height)[0], entries, pen.theme.card)
        if line and (notice or run_replay.result):
            run_card.banner(pen, foot.cut_top(banner_height)[0], line)

    def _race(self, pen: Pen, box: Box, camera: Camera, views: Views) -> None:
        replay, count, gap = self.replay, len(self.replay.runs), pen(8)

        def cell_size(columns: int) -> float:
            card = box.grid(columns, math.ceil(count / columns), gap)[0]
            fit = min(
                (card.w - pen(24)) / replay.world.width, (card.h - pen(76)) / replay.world.height
            )
            return fit if card.w >= pen(220) else -1

        columns = max(range(1, count + 1), key=cell_size)
        cards = box.grid(columns, math.ceil(count / columns), gap)
        for run_replay, card in zip(replay.runs, cards, strict=False):
            own = camera
            if camera.following:
                own = camera.centered_on(*RobotView(run_replay.state, replay.smooth).center)
            _, foot = self._card(pen, card, run_replay, own, views, pen(28))
            camera.resize(*own.size)
            run_card.race_result(pen, foot, replay, run_replay)

    def _card(
        self,
        pen: Pen,
        box: Box,
        run_replay: RunReplay,
        camera: Camera,
        views: Views,
        foot_height: int,
    ) -> tuple[Box, Box]:
        """Draw a run's caption and maze. Returns the maze's box, and the one left below it."""
        pen.box(box, pen.theme.card, 10)
        caption, maze = box.inset(pen(_PADDING), pen(5)).cut_top(pen(24))
        foot, maze = maze.cut_bottom(foot_height, pen(2))
        run_card.caption(pen, caption.inset(pen(4), 0), run_replay)
        camera.resize(max(maze.w, _SMALLEST), max(maze.h, _SMALLEST))
        self.painters[run_replay].draw(pen, maze, camera, views, self.replay.smooth)
        pen.targets.append(Target(maze, "maze", run_replay=run_replay, camera=camera))
        return maze, foot

    def _panes(self, pen: Pen, panes: dict[Pane, Box], views: Views) -> Cell | None:
        """Draw all panes but the maze. Returns a cell to point out on it."""
        run_replay = self.replay.runs[0]
        if run_replay.recording.main_file is None:
            console.draw(pen, panes["code"], run_replay)
        else:
            self._code.draw(pen, panes["code"], run_replay, views)
        if "printed" in panes:
            console.draw(pen, panes["printed"], run_replay)
        self._variables.draw(pen, panes["variables"], self.replay, views)
        return self._calls.draw(pen, panes["calls"], self.replay, views)


def _pen_for_panes(pen: Pen) -> Pen:
    """In projector mode, text is enlarged only as far as leaves room for all the panes."""
    w, h = pen.surface.get_size()
    return pen.with_unit(min(pen.unit, max(unit_for(pen.surface, 1.1), min(w / 1066, h / 600))))
