"""The window on the desktop: its size, full screen, and the shape of the pointer."""

import contextlib
import ctypes
import os
import sys
from typing import TYPE_CHECKING

import pygame

from robosim.replay.theme import DARK
from robosim.window.drawing import figures
from robosim.window.state.geometry import Cursor

if TYPE_CHECKING:
    from pygame._sdl2.video import Window

_CURSORS: dict[Cursor, int] = {
    "arrow": pygame.SYSTEM_CURSOR_ARROW,
    "hand": pygame.SYSTEM_CURSOR_HAND,
    "columns": pygame.SYSTEM_CURSOR_SIZEWE,
    "rows": pygame.SYSTEM_CURSOR_SIZENS,
}


class Display:
    """Making one opens the window."""

    def __init__(self) -> None:
        if pygame.display.get_driver() == "x11":  # SDL would load OpenGL only to copy pixels.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.density = _density()
        size = first_size(pygame.display.get_desktop_sizes()[0], self.density)
        self._full_screen = False
        self._window: Window | None = None
        self._cursor: Cursor = "arrow"
        pygame.display.set_icon(figures.robot(64, 0, DARK.accent))
        pygame.display.set_caption("robosim")
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.key.set_repeat(350, 45)

    def set_full_screen(self, wanted: bool) -> bool:
        """Returns whether that changed anything."""
        if wanted == self._full_screen:
            return False
        from pygame._sdl2.video import Window

        self._full_screen = wanted
        # pygame.display would change the screen's resolution, or lose the window's size. The
        # object is kept because pygame goes on using it for the window's events.
        self._window = self._window or Window.from_display_module()
        if wanted:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
        return True

    def set_cursor(self, cursor: Cursor) -> None:
        if cursor != self._cursor:
            self._cursor = cursor
            with contextlib.suppress(pygame.error):  # Some video drivers have only the arrow.
                pygame.mouse.set_cursor(_CURSORS[cursor])


def first_size(desktop: tuple[int, int], density: float) -> tuple[int, int]:
    """The size of a new window. It leaves room for the title bar and the taskbar."""
    w, h = desktop
    return (
        round(min(max(1280 * density, w * 2 / 3), w - 40 * density)),
        round(min(max(760 * density, h * 3 / 4), h - 90 * density)),
    )


def _density() -> float:
    """The "Scale" in the display settings of Windows, where robosim draws every pixel itself."""
    if sys.platform == "win32":
        return int(ctypes.windll.shcore.GetScaleFactorForDevice(0)) / 100
    return 1
