"""Lay the panels out and draw one frame, on any surface."""

import pygame

from robosim.view.drawing.maze import MazePainter
from robosim.view.drawing.pen import Pen
from robosim.view.drawing.theme import DARK, LIGHT
from robosim.view.panels import board, header, legend, transport_bar
from robosim.view.panels import help as help_panel
from robosim.view.panels.widgets import tooltip
from robosim.view.state.controls import NOWHERE, Controls
from robosim.view.state.geometry import Box
from robosim.view.state.targets import Target


class Screen:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._painter = MazePainter(controls.app.show.lanes[0])

    def draw(self, surface: pygame.Surface) -> None:
        controls, app = self._controls, self._controls.app
        w, h = surface.get_size()
        unit = min(max(1, min(w / 1400, h / 820)), w / 640, h / 480)
        theme = LIGHT if app.views.light else DARK
        pen = Pen(surface, theme, unit, NOWHERE if app.helping else controls.pointer)
        surface.fill(theme.page)
        top, rest = Box(0, 0, w, h).inset(pen(10)).cut_top(pen(34), pen(10))
        bottom, card = rest.cut_bottom(pen(34), pen(10))
        header.draw(pen, top, app)
        transport_bar.draw(pen, bottom, app)

        lane = app.show.lanes[0]
        pen.box(card, theme.card, 10)
        caption, maze = card.inset(pen(12), pen(8)).cut_top(pen(26), pen(2))
        foot, maze = maze.cut_bottom(pen(46), pen(4))
        board.caption(pen, caption, lane)
        app.camera.size = maze.w, maze.h
        self._painter.draw(pen, maze, app.camera, app.views, app.show.smooth)
        pen.targets.append(Target(maze, "maze", board=True))
        if lane.result:
            board.verdict(pen, foot, lane.result)
        else:
            legend.draw(pen, foot, app.views)

        pen.pointer = controls.pointer
        if app.helping:
            help_panel.draw(pen, app)
        controls.targets = pen.targets
        if (target := controls.under_pointer()) and target.tip:
            tooltip(pen, target)
