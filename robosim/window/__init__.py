"""The window, and the only code that imports pygame.

This module says what the window is asked to show. Importing it does not import pygame.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from robosim.adapters import Adapter
from robosim.core.judging.run import Run
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.worker.client import Worker
from robosim.worker.program import Program, ShownProgram

MAX_RACERS = 6


class NoDisplay(Exception):
    """There is no screen to open a window on. The message says why."""


class Origin(NamedTuple):
    """The file that a world came from."""

    file: Path
    read: Callable[[], World]
    """Reads it again, with the user's options."""


@dataclass(frozen=True)
class Setup:
    catalog: Catalog
    world: World
    strategies: tuple[Adapter, ...]
    rules: Rules
    origin: Origin | None = None
    worker: Worker | None = None
    """One that is already starting up, for the first run."""
    program: tuple[Program, ShownProgram] | None = None
    """A whole program and its first run, to show in place of strategies."""
    finished: Run | None = None
    """A run to show in place of the strategies, until the user changes them or the world."""


os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "robosim")  # Or a taskbar says "__main__.py".
