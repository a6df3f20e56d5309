"""The whole window but the screen: real input handling, workers and drawing, on a plain surface."""

import time
from functools import partial

import pygame

from robosim.adapters import find_strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world, world_file
from robosim.window import Origin, Setup, export
from robosim.window.screen import Screen
from robosim.window.state.app import App
from robosim.window.state.controls import Controls


class Offscreen:
    def __init__(self, world="classic", *strategies, size=(1280, 720), rules=None):
        catalog = Catalog()
        read = partial(open_world, catalog, str(world))
        file = world_file(str(world))
        plugins = tuple(find_strategy(catalog, str(s)) for s in strategies or ["backtracking"])
        setup = Setup(catalog, read(), plugins, rules or Rules(), file and Origin(file, read))
        self.app = App(setup, export.from_window)
        self.controls = Controls(self.app)
        self.screen = Screen(self.controls)
        self.resize(size)

    def resize(self, size):
        self.surface = pygame.Surface(size, depth=32)

    @property
    def run_replay(self):
        return self.app.replay.runs[0]

    @property
    def moves(self):
        return self.run_replay.state.moment.moves

    def frame(self, seconds=0.0):
        self.app.tick(seconds)
        self.screen.draw(self.surface)

    def until(self, holds, step=0.1):
        deadline = time.monotonic() + 60
        while not holds():
            assert time.monotonic() < deadline
            self.app.tick(step)
            time.sleep(0.003)
        self.frame()

    def ready(self):
        """Wait for the runs to be recorded, without playing them."""
        self.until(lambda: not self.app.tasks.busy and self.app.replay.clock.complete, step=0)
        return self

    def keys(self, *names):
        for name in names:
            self.controls.key(name, name.lower() if len(name) == 1 and name.isascii() else "")
            self.frame(0 if self.app.replay.clock.direction else 1)

    def box(self, name):
        return next(target.box for target in reversed(self.controls.targets) if target.name == name)

    def pixel(self, x, y):
        """Where a place in the world, in cells, is on the screen."""
        maze, camera = self.box("maze"), self.app.camera
        left, top = camera.origin
        return round(maze.x + left + x * camera.scale), round(maze.y + top + y * camera.scale)

    def drag(self, *points):
        self.controls.press(points[0])
        for point in points[1:]:
            self.controls.move(point)
            self.frame()
        self.controls.release(points[-1])
        self.frame()

    def click(self, name):
        self.drag(self.box(name).center)

    def right_click(self, point):
        self.controls.press(point, main_button=False)
        self.controls.release(point)
        self.frame()

    def play(self, key="Space"):
        """Play until that pauses."""
        self.keys(key)
        self.until(lambda: not self.app.replay.clock.moving)

    def has(self, name):
        return any(target.name == name for target in self.controls.targets)

    def stack(self):
        call, texts = self.run_replay.code_moment().frame, []
        while call:
            texts.append(call.call.text)
            call = call.caller
        return texts

    def picture(self):
        return pygame.image.tobytes(self.surface, "RGB")
