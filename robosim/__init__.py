"""Watch a robot solve mazes, and write the strategy that steers it."""

from robosim.core.errors import Crash, WorldError
from robosim.core.grid import Cell, Direction, Mark
from robosim.core.robot import Robot
from robosim.core.run import Run
from robosim.core.source import Source
from robosim.core.world import World
from robosim.discovery.worlds import load_world
from robosim.hookspecs import hookimpl
from robosim.simulation import simulate

__all__ = [
    "Cell",
    "Crash",
    "Direction",
    "Mark",
    "Robot",
    "Run",
    "Source",
    "World",
    "WorldError",
    "hookimpl",
    "load_world",
    "simulate",
]
