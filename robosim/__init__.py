"""Watch a robot solve mazes, and write the strategy that steers it."""

from robosim.core.errors import Crash, WorldError
from robosim.core.judging.run import Run
from robosim.core.running.robot import Robot
from robosim.core.world.grid import Cell, Direction, Mark
from robosim.core.world.model import World
from robosim.core.world.source import Source
from robosim.discovery.worlds import load_world
from robosim.hookspecs import hookimpl
from robosim.simulation import simulate
from robosim.watching import watch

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
    "watch",
]
