"""Draw one lane's maze: its cells, then what stands and moves on them."""

from functools import lru_cache

import numpy as np

from robosim.core.world.grid import Cell, Direction
from robosim.replay import layers
from robosim.replay.layers import Ints
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views
from robosim.window.drawing import figures, near, tiles
from robosim.window.drawing.far import FarView
from robosim.window.drawing.pen import Pen
from robosim.window.drawing.scene import Scene
from robosim.window.drawing.theme import Color, mix
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box

_SMALLEST_FIGURE = 15
_MOST_GOALS = 600


class MazePainter:
    """Keeps what it drew last, so make one for each lane."""

    def __init__(self, run_replay: RunReplay) -> None:
        self._run_replay = run_replay
        self._world = run_replay.index.world
        self._near, self._far = near.NearView(), FarView()
        self._origin, self._scale = (0, 0), 1.0

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, smooth: bool) -> None:
        x, y = camera.origin
        self._origin, self._scale = (box.x + x, box.y + y), camera.scale
        scene = Scene(self._run_replay.state, views, pen.theme, camera.visible())
        robot = self._pixel(*self._run_replay.robot_at(smooth))
        corner = self._pixel(scene.cells.x, scene.cells.y)
        size = int(self._scale)
        with pen.within(box):
            self._frame(pen)
            if size < near.SMALLEST:
                pen.surface.blit(self._far.draw(scene, self._scale), corner)
            else:
                anchor, leaving = self._path_tip(smooth)
                pen.surface.blit(self._near.draw(scene, size, leaving), corner)
                self._path_to_robot(pen, self._center(anchor), robot)
                self._flashes(pen)
            self._ends(pen, scene.cells)
            self._robot(pen, robot, smooth)

    def ring(self, pen: Pen, box: Box, cell: Cell, color: Color) -> None:
        """Point a cell out, after `draw`."""
        size = max(round(self._scale * 1.1), pen(22))
        with pen.within(box):
            pen.put(figures.dot(size, color, 0.5, max(0.06, 2.5 / size)), self._center(cell))

    def outline(self, pen: Pen, box: Box, cell: Cell, side: Direction | None) -> None:
        """Point out a cell's square, or one of its sides, after `draw`."""
        size, depth = max(3, int(self._scale)), max(2, int(self._scale) // 14)
        x, y = self._pixel(*cell)
        with pen.within(box):
            for way in [side] if side else Direction:
                left, top, w, h = tiles.wall_box(size, way, 0)
                pen.box(Box(x + left, y + top, w, h).inset(-depth // 2), pen.theme.accent)

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return self._origin[0] + round(x * self._scale), self._origin[1] + round(y * self._scale)

    def _center(self, cell: tuple[int, int]) -> tuple[float, float]:
        x, y = self._pixel(*cell)
        return x + self._scale / 2, y + self._scale / 2

    def _frame(self, pen: Pen) -> None:
        """The edge of the world is a wall too."""
        (x, y), (right, bottom) = self._origin, self._pixel(self._world.width, self._world.height)
        depth = min(5, tiles.half_wall(int(self._scale)) + 1)
        color = pen.theme.wall if self._world.thin else pen.theme.block
        outer = Box(x, y, right - x, bottom - y).inset(-depth)
        for cut in (outer.cut_left, outer.cut_right, outer.cut_top, outer.cut_bottom):
            pen.fill(cut(depth)[0], color)

    def _path_tip(self, smooth: bool) -> tuple[Cell, int | None]:
        """The cell from which the ribbon runs to the robot, and the cell it is retreating from."""
        moment = self._run_replay.state.moment
        x, y = here = self._world.cell_at(moment.robot)
        way, under_way = moment.next_move, moment.step_progress if smooth else moment.move_progress
        if way and under_way and self._run_replay.state.layer(layers.PATH)[y, x] == way.bit:
            return here.step(way), moment.robot
        return here, None

    def _path_to_robot(
        self, pen: Pen, start: tuple[float, float], end: tuple[float, float]
    ) -> None:
        width = tiles.line_width(int(self._scale))
        (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
        if max(right - left, bottom - top) > 1:
            pen.put(figures.dot(width, pen.theme.path), start)
            if right - left > bottom - top:
                box = Box(int(left), round(start[1] - width / 2), round(right - left), width)
            else:
                box = Box(round(start[0] - width / 2), int(top), width, round(bottom - top))
            pen.fill(box, pen.theme.path)

    def _flashes(self, pen: Pen) -> None:
        """Light up each wall that the robot has just tested."""
        moment, size = self._run_replay.state.moment, int(self._scale)
        x, y = self._center(self._world.cell_at(moment.robot))
        color = pen.theme.bad if moment.bumped else pen.theme.flash
        color = mix(color, pen.theme.wall, round(moment.move_progress * 4) / 5)
        long, short = round(size * 0.8), max(3, round(size * 0.15))
        for side in moment.tested:
            if not self._world.cells[moment.robot] & side.bit:
                w, h = (short, long) if side.dx else (long, short)
                left, top = x + (side.dx * size - w) / 2, y + (side.dy * size - h) / 2
                pen.box(Box(round(left), round(top), w, h), color, short)

    def _ends(self, pen: Pen, cells: Box) -> None:
        size = max(round(self._scale * 0.86), pen(_SMALLEST_FIGURE))
        pen.put(figures.start(size, pen.theme), self._center(self._world.start))
        x, y = goals = _goals(self._world.goals)
        in_view = (x >= cells.x) & (x < cells.right) & (y >= cells.y) & (y < cells.bottom)
        shown = goals.T[in_view]
        if len(shown) > 4:
            size = max(round(self._scale * 0.7), 5)
        for goal in shown[:: len(shown) // _MOST_GOALS + 1].tolist():
            pen.put(figures.goal(size, pen.theme), self._center(goal))

    def _robot(self, pen: Pen, center: tuple[float, float], smooth: bool) -> None:
        moment = self._run_replay.state.moment
        degrees = moment.heading.index * 90.0
        if moment.next_move:
            turn = (moment.next_move.index - moment.heading.index + 1) % 4 - 1
            degrees += (
                90 * turn * min(1, 3 * (moment.step_progress if smooth else moment.move_progress))
            )
        size = max(round(self._scale * 0.92), pen(_SMALLEST_FIGURE + 2))
        pen.put(figures.robot(size, round(degrees / 15) * 15 % 360, pen.theme.accent), center)


@lru_cache(maxsize=1)
def _goals(goals: frozenset[Cell]) -> Ints:
    return np.array(sorted(goals)).T
