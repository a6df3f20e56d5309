"""Draw one run's maze: its cells, and then the start, the goals and the robot."""

import math
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray

from robosim.core.world.grid import Cell, Direction
from robosim.replay.cells import STRATEGY_LABELS_FROM, CellView
from robosim.replay.figures import MAX_RINGED_GOALS
from robosim.replay.overlay_cells import WRITTEN, in_area
from robosim.replay.overlays import overlays_of
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import Color, mix
from robosim.replay.views import Views
from robosim.window.drawing import figures, near, tiles
from robosim.window.drawing.far import FarView
from robosim.window.drawing.overlay_cells import corner_text
from robosim.window.drawing.overlays import OverlayPainter
from robosim.window.drawing.pen import MazePlacement, Pen
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box

_SMALLEST_FIGURE, _SMALLEST_ROBOT, _LEAST_ROOM_FOR_A_LABEL = 11, 15, 28
"""In pixels."""
_MAX_GOALS = 600
"""If more goals than this are in view, only some of them are drawn."""
_ROBOT_ANGLE_STEP = 15
"""The robot's angle is rounded to this many degrees, so that its pictures can be reused."""


class MazePainter:
    """Keeps what it drew last, so make one for each run."""

    def __init__(self, run_replay: RunReplay) -> None:
        self._run_replay = run_replay
        self._world = run_replay.index.world
        self._near, self._far = near.NearView(), FarView()
        self._overlays = OverlayPainter(run_replay)
        self._placement = MazePlacement()

    @property
    def _scale(self) -> float:
        return self._placement.scale

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, smooth: bool) -> None:
        x, y = camera.origin
        self._placement = MazePlacement((box.x + x, box.y + y), camera.scale)
        view = CellView(self._run_replay.state, views, camera.visible())
        robot = RobotView(self._run_replay.state, smooth)
        center = self._placement.pixel(*robot.center)
        corner = self._placement.pixel(view.area.x, view.area.y)
        size = int(self._scale)
        with pen.within(box):
            self._draw_edge(pen)
            if size < near.SMALLEST_CELL:
                pen.surface.blit(self._far.draw(view, pen.theme, self._scale), corner)
            else:
                path_end, leaving = robot.path_end()
                pen.surface.blit(self._near.draw(view, pen.theme, size, leaving), corner)
                if line := robot.driven_line():
                    self._draw_driven_line(pen, line)
                elif robot.state.goals_left != 0:  # The path ends at the last goal.
                    self._draw_path_to_robot(pen, self._placement.center(path_end), center)
                self._draw_tested_walls(pen, robot)
            self._overlays.draw(pen, views, view.area, self._placement)
            if self._run_replay.recording.shows_ends:
                self._draw_start_and_goals(pen, view)
            self._draw_robot(pen, center, robot.degrees)
            self._draw_label_under_robot(pen, view, robot)
            self._draw_breakpoints(pen, view)

    def ring(self, pen: Pen, box: Box, cell: Cell, color: Color) -> None:
        """Draw a ring around a cell. Call `draw` first."""
        size = max(round(self._scale * 1.1), pen(22))
        with pen.within(box):
            ring = figures.dot(size, color, 0.5, max(0.06, 2.5 / size))
            pen.put(ring, self._placement.center(cell))

    def outline(self, pen: Pen, box: Box, cell: Cell, side: Direction | None) -> None:
        """Outline a cell, or one of its sides. Call `draw` first."""
        size, depth = max(3, int(self._scale)), max(2, int(self._scale) // 14)
        x, y = self._placement.pixel(*cell)
        with pen.within(box):
            for way in [side] if side else Direction:
                left, top, w, h = tiles.wall_box(size, way, 0)
                pen.box(Box(x + left, y + top, w, h).inset(-depth // 2), pen.theme.accent)

    def _draw_edge(self, pen: Pen) -> None:
        """The edge of the world is a wall too."""
        x, y = self._placement.origin
        right, bottom = self._placement.pixel(self._world.width, self._world.height)
        depth = min(5, tiles.half_wall(int(self._scale)) + 1)
        color = pen.theme.wall if self._world.thin else pen.theme.block
        outer = Box(x, y, right - x, bottom - y).inset(-depth)
        for cut in (outer.cut_left, outer.cut_right, outer.cut_top, outer.cut_bottom):
            pen.fill(cut(depth)[0], color)

    def _draw_path_to_robot(
        self, pen: Pen, start: tuple[float, float], end: tuple[float, float]
    ) -> None:
        width = tiles.line_width(int(self._scale))
        left, right = sorted((start[0], end[0]))
        top, bottom = sorted((start[1], end[1]))
        if max(right - left, bottom - top) > 1:
            pen.put(figures.dot(width, pen.theme.path), start)
            if right - left > bottom - top:
                box = Box(int(left), round(start[1] - width / 2), round(right - left), width)
            else:
                box = Box(round(start[0] - width / 2), int(top), width, round(bottom - top))
            pen.fill(box, pen.theme.path)

    def _draw_driven_line(self, pen: Pen, line: list[tuple[float, float]]) -> None:
        half = tiles.line_width(int(self._scale)) / 2
        for start, end in pairwise(self._placement.pixel(*point) for point in line):
            dx, dy = end[0] - start[0], end[1] - start[1]
            if dx and dy:  # As in the tiles, a diagonal is thinner than a straight line.
                x, y = math.copysign(half / 2, dy), -math.copysign(half / 2, dx)
                corners = [(start, 1), (end, 1), (end, -1), (start, -1)]
                points = [(at[0] + side * x, at[1] + side * y) for at, side in corners]
                pygame.draw.polygon(pen.surface, pen.theme.path, points)
            else:
                self._draw_path_to_robot(pen, start, end)

    def _draw_tested_walls(self, pen: Pen, robot: RobotView) -> None:
        """Light up each wall that the robot has just tested."""
        moment, size = robot.state.moment, int(self._scale)
        x, y = self._placement.center(robot.cell)
        color = pen.theme.bad if moment.bumped else pen.theme.flash
        # It fades as the robot moves away. A few steps are enough, and each colour is cached.
        color = mix(color, pen.theme.wall, round(moment.move_progress * 4) / 5)
        long, short = round(size * 0.8), max(3, round(size * 0.15))
        for side in robot.tested_walls():
            w, h = (short, long) if side.dx else (long, short)
            left, top = x + (side.dx * size - w) / 2, y + (side.dy * size - h) / 2
            pen.box(Box(round(left), round(top), w, h), color, short)

    def _written_in(self, view: CellView) -> NDArray[np.bool_]:
        """For each cell in view, whether it has a label, or a variable's number or arrow."""
        area, labels = view.area, view.labels()
        written = np.zeros((area.h, area.w), bool) if labels is None else labels != 0
        for overlay in overlays_of(self._run_replay).shown(self._run_replay, view.views):
            if overlay.drawing.shape in WRITTEN:
                _, rows, columns = in_area(overlay.drawing, area)
                written[rows, columns] = True
        return written

    def _draw_start_and_goals(self, pen: Pen, view: CellView) -> None:
        """Each stays inside its cell. Where that is too small to notice, a thin ring is added."""
        theme, size, area, goals = pen.theme, int(self._scale), view.area, view.goals()
        written = self._written_in(view) if size >= STRATEGY_LABELS_FROM else None
        places = [(self._world.start, figures.start, theme.accent)]
        for goal in goals[:: len(goals) // _MAX_GOALS + 1].tolist():
            places.append((Cell(*goal), figures.goal, theme.good))
        for cell, figure, color in places:
            x, y = self._placement.pixel(*cell)
            if not area.holds(cell):
                continue
            if written is not None and written[cell.y - area.y, cell.x - area.x]:
                pen.put(figures.frame(size, color), self._placement.center(cell))
                badge = round(size * 0.38)
                pen.surface.blit(figure(badge, theme), (x, y + size - badge))
            elif size >= _SMALLEST_FIGURE:
                pen.put(figure(round(size * 0.86), theme), self._placement.center(cell))
            else:
                pen.fill(Box(x, y, max(2, size), max(2, size)), color)
                if len(goals) <= MAX_RINGED_GOALS or cell == self._world.start:
                    self._draw_thin_ring(pen, cell, color)

    def _draw_thin_ring(self, pen: Pen, cell: tuple[int, int], color: Color) -> None:
        size = max(pen(19), round(self._scale * 2.2))
        pen.put(figures.dot(size, color, 0.5, 1.7 * pen.unit / size), self._placement.center(cell))

    def _draw_breakpoints(self, pen: Pen, view: CellView) -> None:
        """A red dot in a corner of the cell."""
        size = min(max(round(self._scale * 0.3), pen(7)), pen(16))
        shift = max(0, (self._scale * 0.88 - size) / 2)
        for cell in filter(view.area.holds, view.views.breakpoints.cells):
            x, y = self._placement.center(cell)
            pen.put(figures.dot(size + 2, pen.theme.floor), (x + shift, y - shift))
            pen.put(figures.dot(size, pen.theme.breakpoint), (x + shift, y - shift))

    def _draw_label_under_robot(self, pen: Pen, view: CellView, robot: RobotView) -> None:
        """The robot covers the label of its cell, so the label is written again in a corner."""
        cell, size, labels = Cell(*map(int, robot.center)), int(self._scale), view.labels()
        if labels is None or size < STRATEGY_LABELS_FROM or not view.area.holds(cell):
            return
        if label := labels[cell.y - view.area.y, cell.x - view.area.x]:
            # The text may reach a little outside a small cell, so that it need not be shortened.
            room = max(size, _LEAST_ROOM_FOR_A_LABEL)
            box = pygame.Rect(0, 0, room, room)
            box.center = self._placement.pixel(cell.x + 0.5, cell.y + 0.5)
            text, theme = view.text(label), pen.theme
            corner_text(pen.surface, box, text, "bottomright", theme.page, theme.text)

    def _draw_robot(self, pen: Pen, center: tuple[float, float], degrees: float) -> None:
        size = max(round(self._scale * 0.92), pen(_SMALLEST_ROBOT))
        angle = round(degrees / _ROBOT_ANGLE_STEP) * _ROBOT_ANGLE_STEP % 360
        pen.put(figures.robot(size, angle, pen.theme.accent), center)
