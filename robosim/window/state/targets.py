"""The parts of the window that answer to the mouse. Panels list them as they draw."""

from collections.abc import Callable
from typing import NamedTuple

from robosim.replay.run_replay import RunReplay
from robosim.window.state.camera import Camera
from robosim.window.state.geometry import Box, Point


class Target(NamedTuple):
    box: Box
    name: str = ""
    tip: str = ""
    click: Callable[[], object] | None = None
    """Called when the button is released over it."""
    drag: Callable[[Point], object] | None = None
    """Called when the button goes down on it, and at each motion until it is released."""
    scroll: Callable[[int], object] | None = None
    run_replay: RunReplay | None = None
    camera: Camera | None = None
    """These two are set for a view of the maze."""
