"""The mazes and the code beside them: what the window and exported pictures have in common."""

import math

from robosim.core.world.grid import Cell
from robosim.replay.lane import Lane
from robosim.replay.layers import BELIEVED
from robosim.replay.show import Show
from robosim.window.drawing.maze import MazePainter
from robosim.window.drawing.pen import Pen
from robosim.window.panels import board, console, legend, stack
from robosim.window.panels.code import CodePanel
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box
from robosim.window.state.targets import Target
from robosim.window.state.views import Views

_SMALLEST = 24
"""Pixels. A smaller view is cropped from one of this size."""


class Stage:
    """Keeps what it drew last, so make one for each show."""

    def __init__(self, show: Show) -> None:
        self.show = show
        self.painters = {lane: MazePainter(lane) for lane in show.lanes}
        self._code = CodePanel()

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, problem: str = "") -> None:
        """`problem` is shown in place of the legend or the outcome."""
        if len(self.show.lanes) > 1:
            foot, box = box.cut_bottom(pen(26), pen(4))
            self._race(pen, box, camera, views)
            legend.draw(pen, foot.inset(pen(10), 0), views, pen.theme.page)
        else:
            foot = self._single(pen, box, camera, views)
        if problem:
            board.banner(pen, foot, "not reloaded", problem, pen.theme.bad)

    def _single(self, pen: Pen, box: Box, camera: Camera, views: Views) -> Box:
        lane, pointed = self.show.lanes[0], None
        if views.code and lane.recording.follows_code:
            side, box = box.cut_right(min(max(pen(310), box.w * 42 // 100), pen(640)), pen(10))
            pointed = self._side(pen, side, lane)
        keyed = views.heat or views.fog or views.shortest  # These need their legend to the end.
        maze, foot = self._card(pen, box, lane, camera, views, pen(86 if keyed else 46))
        if pointed:
            self.painters[lane].ring(pen, maze, pointed, pen.theme.text)
        key, foot = foot.cut_top(pen(40)) if keyed else (foot, foot)
        if keyed or not lane.result:
            legend.draw(pen, key, views, pen.theme.card, BELIEVED in lane.reel.used)
        if lane.result:
            board.verdict(pen, foot, lane.result)
        return foot

    def _race(self, pen: Pen, box: Box, camera: Camera, views: Views) -> None:
        show, count, gap = self.show, len(self.show.lanes), pen(8)

        def cell_size(columns: int) -> float:
            card = box.grid(columns, math.ceil(count / columns), gap)[0]
            fit = min((card.w - pen(24)) / show.world.width, (card.h - pen(76)) / show.world.height)
            return fit if card.w >= pen(220) else -1

        columns = max(range(1, count + 1), key=cell_size)
        cards = box.grid(columns, math.ceil(count / columns), gap)
        for lane, card in zip(show.lanes, cards, strict=False):
            own = camera.trained_on(*lane.robot_at(show.smooth)) if camera.following else camera
            _, foot = self._card(pen, card, lane, own, views, pen(28))
            camera.size = own.size
            board.standing(pen, foot, lane, show.place(lane))

    def _card(
        self, pen: Pen, box: Box, lane: Lane, camera: Camera, views: Views, foot_height: int
    ) -> tuple[Box, Box]:
        """Draw a lane's caption and maze. Returns the maze's box, and the one left below it."""
        pen.box(box, pen.theme.card, 10)
        caption, maze = box.inset(pen(10), pen(7)).cut_top(pen(26))
        foot, maze = maze.cut_bottom(foot_height, pen(2))
        board.caption(pen, caption.inset(pen(2), 0), lane)
        camera.size = max(maze.w, _SMALLEST), max(maze.h, _SMALLEST)
        self.painters[lane].draw(pen, maze, camera, views, self.show.smooth)
        pen.targets.append(Target(maze, "maze", lane=lane, camera=camera))
        return maze, foot

    def _side(self, pen: Pen, box: Box, lane: Lane) -> Cell | None:
        gap = pen(8)
        if lane.recording.main_file is None:
            console.draw(pen, box, lane)
            return None
        if lane.reel.prints.text:
            printed, box = box.cut_bottom(max(pen(74), box.h // 5), gap)
            console.draw(pen, printed, lane)
        most = box.h - max(min(pen(180), box.h * 52 // 100), box.h * 36 // 100)
        code, box = box.cut_top(min(self._code.height_wanted(pen, box.w, lane), most), gap)
        self._code.draw(pen, code, lane)
        return stack.draw(pen, box, lane)
