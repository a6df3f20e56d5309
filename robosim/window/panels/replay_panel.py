"""The mazes and the code beside them: what the window and exported pictures have in common."""

from functools import partial

from robosim.core.world.grid import Cell
from robosim.replay.captions import ResultLine, result_line, why_no_maze
from robosim.replay.cells import shown_cost
from robosim.replay.legend import LegendEntry, SteadyLegend
from robosim.replay.replay import Replay
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.stack import NOT_RECORDED, result_with_advice
from robosim.replay.views import Views
from robosim.window.drawing import axes
from robosim.window.drawing.maze import MazePainter
from robosim.window.drawing.pen import Pen
from robosim.window.panels import card_layout, console, legend, run_card, table
from robosim.window.panels.calls import CallsPanel
from robosim.window.panels.code import CodePanel
from robosim.window.panels.layout import Layout, Pane
from robosim.window.panels.variables import VariablesPanel
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box, Target

_PADDING = 8
_HEIGHT_FOR_A_RESULT_LINE = 90
_TINY_CELLS, _TINY_CELLS_WITHOUT_CALLS = 1, 2
"""In pixels. Cells grow by whole steps, so at these sizes a little more room can double a maze."""
_PERCENT_FOR_TINY_CELLS = 62
"""How much of the window's width a maze of such cells may take."""
_SMALLEST_VIEW = 24
"""In pixels. A smaller view is cropped from one of this size."""


class ReplayPanel:
    """Keeps what it drew last, so make one for each replay."""

    def __init__(self, replay: Replay, layout: Layout | None = None) -> None:
        self.replay = replay
        self.painters = {run_replay: MazePainter(run_replay) for run_replay in replay.runs}
        self._layout = layout or Layout(shows_grips=False)
        self._legend = SteadyLegend()
        self._code, self._variables, self._calls = CodePanel(), VariablesPanel(), CallsPanel()

    def draw(self, pen: Pen, box: Box, camera: Camera, views: Views, problem: str = "") -> None:
        """`problem` is shown in place of the result."""
        notice = ResultLine("not reloaded", problem, "bad") if problem else None
        if reason := why_no_maze(self.replay.runs[0]):
            self._draw_without_maze(_pen_for_panes(pen), box, views, reason)
            return
        if len(self.replay.runs) == 1:
            self._draw_single(pen, box, camera, views, notice)
            return
        if notice:
            lines = run_card.result_lines(pen, box.w, notice)
            footer, box = box.cut_bottom(run_card.result_height(pen, lines), pen(4))
            run_card.draw_result(pen, footer, notice)
        self._draw_race(_pen_for_panes(pen), box, camera, views)

    def _draw_single(
        self, pen: Pen, box: Box, camera: Camera, views: Views, notice: ResultLine | None
    ) -> None:
        run_replay, pointed = self.replay.runs[0], None
        self._layout.note_needs(run_replay)
        if views.code and run_replay.recording.follows_code:
            pen = _pen_for_panes(pen)
            panes = self._layout.arrange(pen, box, views, self._card_size_wanted(pen, box))
            box, pointed = panes["maze"], self._draw_panes(pen, panes, views)

        # The result has its room from the start, so that the maze does not move when it appears.
        width = card_layout.single_inside(pen, box).w
        line = notice or result_with_advice(run_replay)
        needed = run_card.result_lines(pen, width, line) if line else None
        most = box.h // pen(_HEIGHT_FOR_A_RESULT_LINE)  # The rest is shown under the pointer.
        while most and self._card_size_needed(pen, most)[1] > box.h:
            most -= 1
        fewest = 1 if width >= pen(560) else 2
        lines = max(fewest, min(self._layout.result_lines(needed), most))
        card = card_layout.single(pen, box, self.replay.world, run_card.result_height(pen, lines))
        pen.box(box, pen.theme.card, 10)
        run_card.caption(pen, card.caption, run_replay)
        shows_result = bool(notice or run_replay.result)
        if line and shows_result:
            run_card.draw_result(pen, card.result, line, card.words_at_side)
        entries = self._draw_maze(pen, card.maze, run_replay, camera, views, pointed)
        entries = self._legend.update(entries, self.replay.clock)
        legend_box = card.legend_room(shows_result)
        legend.draw(pen, legend_box, entries, pen.theme.card, card.words_at_side)

    def _card_size_wanted(self, pen: Pen, box: Box) -> tuple[int, int]:
        """A maze of tiny cells asks for enough of the box to be as large as it can be."""
        world, (w, h) = self.replay.world, self._card_size_needed(pen, 2)
        largest = box._replace(w=box.w * _PERCENT_FOR_TINY_CELLS // 100)
        card = card_layout.single(pen, largest, world, run_card.result_height(pen, 1))
        camera = card_layout.fitted_camera(pen, card.maze, world)
        if camera.scale > (_TINY_CELLS if self._layout.has_calls else _TINY_CELLS_WITHOUT_CALLS):
            return w, h
        spare_w, spare_h = card_layout.spare_room(camera)
        return max(w, largest.w - spare_w), max(h, largest.h - spare_h)

    def _card_size_needed(self, pen: Pen, result_lines: int) -> tuple[int, int]:
        result_height = run_card.result_height(pen, result_lines)
        return card_layout.single_size_needed(pen, self.replay.world, result_height)

    def _draw_without_maze(self, pen: Pen, box: Box, views: Views, reason: str) -> None:
        """The result has its room from the start, beside the reason why there is no maze."""
        run_replay = self.replay.runs[0]
        self._layout.note_needs(run_replay)
        lines = [ResultLine("no maze", reason, "plain")]
        if run_replay.run:
            lines.append(result_line(run_replay.run))
        needed = max(run_card.result_lines(pen, box.w // 2 - pen(4), line) for line in lines)
        footer, box = box.cut_bottom(run_card.result_height(pen, needed), pen(6))
        shown = lines if run_replay.result else lines[:1]
        for line, half in zip(shown, footer.grid(2, 1, pen(8)), strict=False):
            run_card.draw_result(pen, half, line)
        self._draw_panes(pen, self._layout.arrange_without_maze(pen, box, views), views)

    def _draw_race(self, pen: Pen, box: Box, camera: Camera, views: Views) -> None:
        replay, entries = self.replay, []
        legend_box, box = box.cut_bottom(pen(20), pen(4))
        cards = card_layout.race(pen, box, len(replay.runs), replay.world)
        for run_replay, card in zip(replay.runs, cards, strict=True):
            run_camera = camera
            if camera.following:
                run_camera = camera.centered_on(*RobotView(run_replay.state, replay.smooth).center)
            run_card.race_card(pen, card, replay, run_replay)
            entries += self._draw_maze(pen, card.maze, run_replay, run_camera, views)
            camera.resize(*run_camera.size)
        left = cards[0].box.x + pen(_PADDING)
        legend_box = Box(left, cards[-1].box.bottom + pen(4), box.right - left, legend_box.h)
        legend.draw(pen, legend_box, self._legend.update(entries, replay.clock), pen.theme.page)

    def _draw_maze(
        self,
        pen: Pen,
        box: Box,
        run_replay: RunReplay,
        camera: Camera,
        views: Views,
        pointed: Cell | None = None,
    ) -> list[LegendEntry]:
        """Draw a maze with its axes. Returns what the legend needs for it."""
        view, painter = axes.view_in(pen, box, self.replay.world.height), self.painters[run_replay]
        if y_counts_up := run_replay.recording.coordinates.y_counts_up:
            view = view.cut_right(axes.own_axis_width(pen))[1]
        camera.resize(max(view.w, _SMALLEST_VIEW), max(view.h, _SMALLEST_VIEW))
        painter.draw(pen, view, camera, views, self.replay.smooth)
        if pointed:
            painter.ring(pen, view, pointed, pen.theme.text)
        with pen.within(box.inset(-pen(_PADDING))):
            axes.draw(pen, view, camera)
            if y_counts_up:
                axes.draw_own_axis(pen, view, camera)
        cost_of = partial(shown_cost, run_replay.state, views)
        axes.draw_coordinates(pen, view, camera, cost_of, y_counts_up)
        pen.targets.append(Target(view, "maze", run_replay=run_replay, camera=camera))
        return legend.entries_in_view(pen, run_replay, views, camera)

    def _draw_panes(self, pen: Pen, panes: dict[Pane, Box], views: Views) -> Cell | None:
        """Draw all panes but the maze. Returns a cell to point out on it."""
        run_replay = self.replay.runs[0]
        if "code" not in panes:
            rest = panes["printed"]
            if run_replay.index.table.headings:
                height = min(table.height_wanted(pen, run_replay), rest.h * 2 // 3)
                top, rest = rest.cut_top(height, pen(_PADDING))
                table.draw(pen, top, run_replay)
            console.draw(pen, rest, run_replay)
            return None
        if run_replay.recording.main_file is None:
            console.draw(pen, panes["code"], run_replay)
        else:
            self._code.draw(pen, panes["code"], run_replay, views)
        if "printed" in panes:
            console.draw(pen, panes["printed"], run_replay)
        if "note" in panes:
            views.variables.pointed = None
            pen.box(panes["note"], pen.theme.card, 10)
            pen.paragraph(
                NOT_RECORDED, panes["note"].inset(pen(12), 0), pen.theme.text, pen.font(13)
            )
            return None
        self._variables.draw(pen, panes["variables"], self.replay, views)
        return self._calls.draw(pen, panes["calls"], self.replay, views)


def _pen_for_panes(pen: Pen) -> Pen:
    """In projector mode, text is enlarged only as far as leaves room for all the panes."""
    w, h = pen.surface.get_size()
    return pen.with_unit(min(pen.unit, max(pen.usual_unit * 1.1, min(w / 1066, h / 600))))
