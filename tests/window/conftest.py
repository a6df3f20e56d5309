import os
import shutil
import subprocess
import time

import forking
import numpy as np
import pygame
import pytest
from offscreen import Offscreen
from PIL import ImageGrab


@pytest.fixture(scope="session")
def display():
    """A virtual X screen of this test process's own."""
    assert shutil.which("Xvfb"), "this test needs Xvfb"
    assert shutil.which("xdotool"), "this test needs xdotool"
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def as_number(color):
    return int.from_bytes(bytes((*color, 255)), "little")


class RealWindow:
    """`robosim watch` on the virtual screen, driven by xdotool and read by its title and pixels."""

    def __init__(self, display, folder, arguments):
        self.display = display
        self.env = {k: v for k, v in os.environ.items() if k != "SDL_VIDEODRIVER"}
        self.env["DISPLAY"] = display
        self.process = forking.start(*arguments, cwd=folder, env=self.env, stderr=subprocess.PIPE)
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.xdotool("windowmove", self.id, 0, 0, "windowsize", "--sync", self.id, 1280, 720)
        self.xdotool("windowfocus", "--sync", self.id, "mousemove", 1500, 950)
        self.shows("robosim:")

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=self.env, text=True, timeout=60).strip()

    def keys(self, *names):
        # Each key is released at once. On a busy computer, a key that is held would repeat.
        self.xdotool(*(w for name in names for w in ("key", "--delay", 0, name, "sleep", 0.05)))

    def click(self, x, y):
        self.xdotool("mousemove", x, y, "sleep", 0.1, "click", 1, "sleep", 0.1)

    def drag(self, start, end):
        self.xdotool("mousemove", *start, "mousedown", 1, "sleep", 0.1, "mousemove", *end)
        self.xdotool("sleep", 0.1, "mouseup", 1)

    def until(self, holds, what):
        deadline = time.monotonic() + 40
        while not holds():
            assert time.monotonic() < deadline, f"waited for {what}; the title is {self.title!r}"
            time.sleep(0.08)

    @property
    def title(self):
        return self.xdotool("getwindowname", self.id)

    def shows(self, text):
        self.until(lambda: text in self.title + "$", repr(text))

    def catch_up(self, twin):
        """Wait until the maze is where an offscreen twin has it, so that a click finds its cell."""
        box = pygame.Rect(twin.box("maze"))
        wanted = pygame.surfarray.array3d(twin.surface.subsurface(box)).swapaxes(0, 1)

        def is_alike():
            picture = ImageGrab.grab((*box.topleft, *box.bottomright), xdisplay=self.display)
            return (np.asarray(picture.convert("RGB")) == wanted).all(axis=2).mean() > 0.85

        self.until(is_alike, "the maze to be drawn as in the twin")

    def pixels(self, color, box=(0, 0, 1280, 720)):
        picture = ImageGrab.grab(box, xdisplay=self.display)
        return np.count_nonzero(np.asarray(picture.convert("RGBX")).view("<u4") == as_number(color))


@pytest.fixture
def real_window(display, tmp_path):
    opened = []

    def open_window(*arguments, display=display):
        opened.append(RealWindow(display, tmp_path, arguments))
        return opened[-1]

    yield open_window
    for window in opened:
        with window.process as process:
            process.kill()
            assert b"Traceback" not in process.stderr.read()


@pytest.fixture
def window():
    """Open an `Offscreen` window in an empty folder, and wait for its runs."""
    opened = []

    def open_window(*arguments, **options):
        opened.append(Offscreen(*arguments, **options))
        return opened[-1].ready()

    yield open_window
    for each in opened:
        each.app.close()
