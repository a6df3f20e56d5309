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
from robosim.window.drawing.pen import Pen
from robosim.window.panels import console, legend, run_card
from robosim.window.panels.calls import CallsPanel
from robosim.window.panels.code import CodePanel
from robosim.window.panels.variables import VariablesPanel
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box, Target

_SMALLEST = 24
"""Pixels. A smaller view is cropped from one of this size."""


class ReplayPanel:
    """Keeps what it drew last, so make one for each replay."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.painters = {run_replay: MazePainter(run_replay) for run_replay in replay.runs}
        self._code, self._variables, self._calls = CodePanel(), VariablesPanel(), CallsPanel()

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, problem: str = "") -> None:
        """`problem` is shown in place of the legend or the outcome."""
        if len(self.replay.runs) > 1:
            foot, box = box.cut_bottom(pen(26), pen(4))
            self._race(pen, box, camera, views)
            legend.draw(pen, foot.inset(pen(10), 0), legend_entries(views), pen.theme.page)
        else:
            foot = self._single(pen, box, camera, views)
        if problem:
            run_card.banner(pen, foot, ResultLine("not reloaded", problem, "bad"))

    def _single(self, pen: Pen, box: Box, camera: Camera, views: Views) -> Box:
        run_replay, pointed = self.replay.runs[0], None
        if views.code and run_replay.recording.follows_code:
            side, box = box.cut_right(min(max(pen(310), box.w * 42 // 100), pen(640)), pen(10))
            pointed = self._side(pen, side, run_replay, views)
        needs_legend = views.need_legend
        maze, foot = self._card(
            pen, box, run_replay, camera, views, pen(86 if needs_legend else 46)
        )
        if pointed:
            self.painters[run_replay].ring(pen, maze, pointed, pen.theme.text)
        legend_box, foot = foot.cut_top(pen(40)) if needs_legend else (foot, foot)
        if needs_legend or not run_replay.result:
            entries = legend_entries(views, run_replay.shows_known_walls)
            entries += variable_legend(run_replay, views)
            legend.draw(pen, legend_box, entries, pen.theme.card)
        if run_replay.result:
            run_card.banner(pen, foot, result_line(run_replay.result))
        return foot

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
        caption, maze = box.inset(pen(10), pen(7)).cut_top(pen(26))
        foot, maze = maze.cut_bottom(foot_height, pen(2))
        run_card.caption(pen, caption.inset(pen(2), 0), run_replay)
        camera.resize(max(maze.w, _SMALLEST), max(maze.h, _SMALLEST))
        self.painters[run_replay].draw(pen, maze, camera, views, self.replay.smooth)
        pen.targets.append(Target(maze, "maze", run_replay=run_replay, camera=camera))
        return maze, foot

    def _side(self, pen: Pen, box: Box, run_replay: RunReplay, views: Views) -> Cell | None:
        gap = pen(8)
        if run_replay.recording.main_file is None:
            console.draw(pen, box, run_replay)
            return None
        if run_replay.index.prints.text:
            printed, box = box.cut_bottom(max(pen(74), box.h // 5), gap)
            console.draw(pen, printed, run_replay)
        most = box.h - max(min(pen(180), box.h * 52 // 100), box.h * 36 // 100)
        code, box = box.cut_top(min(self._code.height_wanted(pen, box.w, run_replay), most), gap)
        self._code.draw(pen, code, run_replay)
        variables, calls = box.grid(2, 1, gap)
        self._variables.draw(pen, variables, self.replay, views)
        return self._calls.draw(pen, calls, self.replay, views)
