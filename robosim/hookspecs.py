"""The four hooks. A plugin is a file that implements some of them, marked with `@hookimpl`.

The reader, observer and generator in one file share one module, and so its variables.
"""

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

    Only the chosen plugin is called, so there is no order and there are no wrappers. Each run gets
    a new copy of the module, which it shares with no other hook. The return value is ignored.
    """


@hookspec(firstresult=True)
def robosim_generate(width: int, height: int, random: Random) -> World:
    """Make a world of `width` × `height` cells, using only `random` for random choices.

    Only the chosen plugin is called, so there is no order and there are no wrappers. It shares its
    module with the file's reader and observer. Raise `WorldError` for a size that cannot be made.
    """
    raise NotImplementedError


@hookspec(firstresult=True)
def robosim_read_world(source: Source) -> World | None:
    """Read a file, or return None if its content is not in this plugin's format.

    Raise `WorldError` for a bad file of this format. A start or goal that the user gave as a
    cell is applied to the result, so a reader needs it only where the file has none of its own.

    Readers are called in pluggy's order until one returns a world: `tryfirst` ones, then users',
    then bundled ones, then `trylast` ones, of which the character grid is the first. A `WorldError`
    ends the search, but one from a `trylast` reader is raised only if no later reader succeeds.

    A wrapper (`wrapper=True` or `hookwrapper=True`) runs around all the readers. It may replace the
    world or the error. A reader or wrapper that fails in any other way is reported, and the search
    goes on without it. The reader shares its module with the file's observer and generator.
    """


@hookspec
def robosim_run_finished(run: Run) -> None:
    """Observe the result of a run.

    Every observer is called, in pluggy's order: `tryfirst` ones, then users', then bundled ones,
    then `trylast` ones. A wrapper (`wrapper=True` or `hookwrapper=True`) runs around all of them.
    An observer or wrapper that fails is reported, and the others are still called. The observer
    keeps its module from run to run, and shares it with the file's reader and generator.
    """
