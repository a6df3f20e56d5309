"""Turn the steps of an episode into a `Run`, and into a picture."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import Crash
from robosim.core.judging.explain import count
from robosim.core.judging.referee import judge
from robosim.core.judging.run import Run
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import LocalWriter
from robosim.core.running.drive import drive
from robosim.core.running.ending import Outcome
from robosim.core.running.robot import Robot
from robosim.core.running.rules import Rules
from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World


def run_of(name: str, world: World, ways: Sequence[int], max_steps: int) -> Run:
    """A real robot goes each of these ways, and the referee judges it. A bump is not a move."""

    def repeat(robot: Robot) -> None:
        for way in ways:
            with suppress(Crash):
                robot.move(DIRECTIONS[way])

    trace, rules = Trace(world), Rules(max_moves=len(ways))
    writer = LocalWriter(trace)
    ending = drive(repeat, world, writer, rules)
    writer.flush()
    writer.close()
    run = judge(name, trace, rules, ending)
    if run.outcome is Outcome.SOLVED:
        return run
    steps = count(len(ways), "step")
    if len(ways) >= max_steps:
        fault, message = Outcome.MOVE_LIMIT, f"The episode was truncated after {steps}."
    else:
        fault, message = Outcome.GAVE_UP, f"The episode has not reached a goal after {steps}."
    return judge(name, trace, rules, replace(ending, fault=fault, message=message))


def picture_of(world: World, ways: Sequence[int]) -> NDArray[np.uint8]:
    """The maze, the trail and the robot as the window draws them, indexed [y, x, colour]."""
    from PIL import Image

    from robosim.window.export import thumbnail

    png = thumbnail(run_of("agent", world, ways, max_steps=len(ways) + 1))
    return np.array(Image.open(io.BytesIO(png)))
