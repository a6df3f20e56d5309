"""What the window is asked to show. Importing this does not import pygame."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from robosim.core.drive import Rules
from robosim.core.world import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import Plugin


class NoDisplay(Exception):
    """There is no screen to open a window on. The message says why."""


@dataclass(frozen=True)
class Setup:
    catalog: Catalog
    world: World
    strategies: tuple[Plugin, ...]
    rules: Rules
    reopen: Callable[[], World] | None = None
    """Reads `world_file` again, with the user's options."""
    world_file: Path | None = None
