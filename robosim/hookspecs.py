"""The four hooks. A plugin is a file that implements one of them, marked with `@hookimpl`."""

from random import Random

import pluggy

from robosim.core.judging.run import Run
from robosim.core.running.robot import Robot
from robosim.core.world.model import World
from robosim.core.world.source import Source

hookspec = pluggy.HookspecMarker("robosim")
hookimpl = pluggy.HookimplMarker("robosim")


@hookspec(firstresult=True)
def robosim_drive(robot: Robot) -> None:
    """Steer the robot, and return when it stands on a goal or no route exists.

    Called on the chosen plugin alone. What it returns is ignored: only moves count.
    """


@hookspec(firstresult=True)
def robosim_generate(width: int, height: int, random: Random) -> World:
    """Make a world of `width` × `height` cells, taking all chance from `random`.

    Called on the chosen plugin alone. Raise `WorldError` for a size that cannot be made.
    """
    raise NotImplementedError


@hookspec(firstresult=True)
def robosim_read_world(source: Source) -> World | None:
    """Read a file, or return None if its content is not in this plugin's format.

    Raise `WorldError` for a bad file of this format. A start or goal that the user gave as a
    cell is applied to the result, so a reader needs it only where the file has none of its own.
    """


@hookspec
def robosim_run_finished(run: Run) -> None:
    """Observe a result. Called on every plugin that has this hook, after each run."""
