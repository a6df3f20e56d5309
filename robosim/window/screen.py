"""Lay the window's panels out and draw one frame, on any surface."""

import math

import pygame

from robosim.core.world.grid import Cell
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen, line_height, pen_for
from robosim.window.panels import dialogs, header, mode_bar, playback_bar
from robosim.window.panels import help as help_panel
from robosim.window.panels.layout import Layout
from robosim.window.panels.replay_panel import ReplayPanel
from robosim.window.panels.scrubber import Scrubber
from robosim.window.panels.widgets import tooltip
from robosim.window.state.actions import Actions
from robosim.window.state.controls import NOWHERE, Controls
from robosim.window.state.editor import wall_near
from robosim.window.state.geometry import Box, Target


class Screen:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._actions = Actions(controls.app)
        self._layout = Layout(shows_grips=True)
        self._replay_panel = ReplayPanel(controls.app.replay, self._layout)
        self._scrubber = Scrubber()

    def draw(self, surface: pygame.Surface, density: float = 1) -> None:
        controls, app = self._controls, self._controls.app
        if self._replay_panel.replay is not app.replay:
            self._replay_panel = ReplayPanel(app.replay, self._layout)
        self._layout.frozen = app.runs.mode == "edit" and not app.document.problem
        pen = pen_for(surface, app.views, density)
        pen.pointer = NOWHERE if app.dialogs.help_open or app.dialogs.current else controls.pointer
        # An audience does not need to read the buttons, so projector mode leaves them small.
        rest = self._bars(pen.with_unit(pen.usual_unit))
        self._replay_panel.draw(pen, rest, app.camera, app.views, app.document.problem)
        controls.set_targets(pen.targets)
        if (
            app.runs.mode == "edit"
            and not app.dialogs.current
            and (maze := controls.under_pointer())
        ):
            self._outline_edit(pen, maze)
        if app.notices.text:
            _notice(pen, rest, app.notices.text)

        pen.pointer = controls.pointer
        if app.dialogs.help_open:
            help_panel.draw(pen, self._actions, app.dialogs.toggle_help)
        elif app.dialogs.current:
            dialogs.draw(pen, app.dialogs.current, app.dialogs.dismiss)
        if (target := controls.under_pointer()) and target.tip:
            tooltip(pen, target)

    def _bars(self, pen: Pen) -> Box:
        """Draw the bars at the top and the bottom. Returns the room between them."""
        app = self._controls.app
        top, rest = pen.page().cut_top(pen(34), pen(6))
        header.draw(pen, top, self._actions, app.runs, app.document)
        if app.runs.mode != "watch":
            strip, rest = rest.cut_top(pen(42), pen(6))
            mode_bar.draw(pen, strip, self._actions, app.runs.mode, app.document.editor)
        buttons, rest = rest.cut_bottom(pen(34), pen(6))
        playback_bar.draw(pen, buttons, self._actions, app.replay.clock)
        scrubber, rest = rest.cut_bottom(pen(44), pen(6))
        self._scrubber.draw(pen, scrubber, app.replay, app.runs.is_running)
        return rest

    def _outline_edit(self, pen: Pen, maze: Target) -> None:
        """Show what a click would change."""
        editor = self._controls.app.document.editor
        world = editor.world
        if maze.run_replay is None:
            return
        spot, painter = self._controls.spot(maze), self._replay_panel.painters[maze.run_replay]
        cell = Cell(*map(math.floor, spot))
        if cell in world:
            wall = wall_near(spot, 0.5) if world.thin and editor.brush is None else None
            on_end = cell == world.start or cell in world.goals
            painter.outline(pen, maze.box, cell, wall[1] if wall and not on_end else None)


def _notice(pen: Pen, area: Box, text: str) -> None:
    font = pen.font(14)
    lines = fonts.wrap(text, font, area.w - pen(80))[:4]
    w = max((fonts.width(line, font) for line in lines), default=0) + pen(30)
    h = len(lines) * line_height(font) + pen(12)
    box = area.cut_top(h + pen(84))[0].centered(w, h)
    pen.box(box, pen.theme.text, 8)
    pen.paragraph(text, box.inset(pen(14), 0), pen.theme.page, font)
