"""One robot in one maze."""

from operator import index as as_int
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from robosim.core.judging.run import Run
from robosim.core.world.grid import DIRECTIONS
from robosim.gym.episodes import picture_of, run_of
from robosim.gym.task import ACTIONS, METADATA, AnyWorld, Task
from robosim.gym.views import view_table


class MazeEnv(gymnasium.Env[Any, Any]):
    """Actions 0 to 3 are north, east, south and west. An episode ends on any goal.

    The reward is minus the cost of the cell that the robot is on after the step, so a bump costs
    the cell where the robot stays. On a goal, further steps do nothing and cost nothing.

    world: a World, anything that `load_world` takes, or a range of seeds such as
        "braid:9x9:1-100", from which each reset draws a maze.
    observation: "position" is the number y * width + x. "view" is an array of
        [view_size, view_size, 6] around the robot: each cell's walls to the north, east, south
        and west, its cost (0 for a block or outside the world), and whether it is a goal.
    slip: the probability of going to the left or the right of the way that was chosen.
    max_steps: when an episode is truncated. The default is 10 for each cell, and at least 1,000.
    """

    metadata = METADATA

    def __init__(
        self,
        world: AnyWorld = "classic",
        *,
        observation: str = "position",
        view_size: int = 5,
        slip: float = 0.0,
        max_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._task = task = Task(world, observation, view_size, slip, max_steps, render_mode)
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(len(DIRECTIONS))
        self.observation_space = task.observation_space()
        self.world = task.first_world
        """The maze of this episode."""
        self._view_table = view_table(self.world, task.view_size) if task.view_size else None
        self._at = -1
        """The index of the robot's cell; negative before the first reset."""
        self._ways = bytearray()
        """The way that each step of this episode went, after slipping."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options:
            raise ValueError(f"reset() has no options, and was given {options!r:.60}.")
        super().reset(seed=seed)
        task = self._task
        if task.seeds:
            self.world = task.world_from_range(self.np_random.random())
            if task.view_size:
                self._view_table = view_table(self.world, task.view_size)
        self._at, self._ways = self.world.index(self.world.start), bytearray()
        return self._observe(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        task, world, at = self._task, self.world, self._at
        if at < 0:
            raise ResetNeeded("call reset() before step().")
        try:
            way = as_int(action)
        except TypeError:
            way = -1
        if not 0 <= way <= 3:
            raise ValueError(f"an action is {ACTIONS}, not {action!r:.60}.")
        if task.slip:
            way = task.after_slipping(way, self.np_random.random())
        reward = 0.0
        if at not in world.goal_indexes:
            self._ways.append(way)
            self._at = at = at + task.steps_by_byte[world.cells[at]][way]
            reward = -float(world.costs[at]) if world.costs else -1.0
        truncated = len(self._ways) >= task.max_steps
        return self._observe(), reward, at in world.goal_indexes, truncated, {}

    def episode(self, name: str = "agent") -> Run:
        """The steps since the last reset, as a Run that `robosim.watch` can show."""
        if self._at < 0:
            raise ResetNeeded("there is no episode yet. Call reset() first.")
        return run_of(str(name), self.world, self._ways, self._task.max_steps)

    def render(self) -> NDArray[np.uint8] | None:
        if self.render_mode is None:
            gymnasium.logger.warn('render() draws nothing without render_mode="rgb_array".')
            return None
        return picture_of(self.world, self._ways)

    def _observe(self) -> int | NDArray[np.uint8]:
        if self._view_table is None:
            return self._at
        y, x = divmod(self._at, self.world.width)
        size = self._task.view_size
        return self._view_table[y : y + size, x : x + size].copy()
