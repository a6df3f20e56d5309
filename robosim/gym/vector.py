"""Many robots, each in its own episode, stepped together in NumPy."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector.utils import batch_space
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World
from robosim.gym.episodes import picture_of
from robosim.gym.random_numbers import RandomNumbers
from robosim.gym.task import ACTIONS, METADATA, AnyWorld, Task, goal_table, whole_number
from robosim.gym.views import view_table

Flags = NDArray[np.bool_]

_METADATA = dict(METADATA)
if hasattr(gymnasium.vector, "AutoresetMode"):  # Gymnasium 1.0 has this mode, but no name for it.
    _METADATA["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP


class MazeVectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Gives the same results as a `SyncVectorEnv` of `MazeEnv`, and takes the same options.

    The step after the end of an episode ignores its action, resets, and has a reward of 0.
    """

    metadata = _METADATA

    def __init__(
        self,
        num_envs: int = 1,
        world: AnyWorld = "classic",
        *,
        observation: str = "position",
        view_size: int = 5,
        slip: float = 0.0,
        max_steps: int | None = None,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        """`max_episode_steps` stands for the wrapper that `gymnasium.make` would add."""
        self.num_envs = count = whole_number("num_envs", num_envs)
        self._task = task = Task(world, observation, view_size, slip, max_steps, render_mode)
        self._limit = task.max_steps
        if max_episode_steps not in (None, -1):
            self._limit = min(self._limit, whole_number("max_episode_steps", max_episode_steps))
        self.render_mode = render_mode
        self.single_action_space = gymnasium.spaces.Discrete(len(DIRECTIONS))
        self.single_observation_space = task.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.worlds = [task.first_world] * count
        """The maze of each environment's episode."""

        # The tables have a row for each environment, or one row for all if there is one maze.
        rows, first = count if task.seeds else 1, task.first_world
        self._row = np.arange(count) % rows
        self._cells = np.zeros((rows, len(first.cells)), np.uint8)
        self._costs = np.zeros_like(self._cells)
        self._is_goal = np.zeros_like(self._cells, bool)
        self._starts = np.zeros(rows, np.int64)
        if task.view_size:
            self._views = np.zeros((rows, *view_table(first, task.view_size).shape), np.uint8)
        self._fill_row(0, first)
        self._steps_by_byte = np.array([list(steps.values()) for steps in task.steps_by_byte])

        self._random = RandomNumbers(count)
        self._at = np.zeros(count, np.int64)
        self._step_counts = np.zeros(count, np.int64)
        self._has_ended = np.zeros(count, bool)
        self._was_reset = False
        self._ways = [bytearray() for _ in range(count)] if render_mode else []

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """With one seed, environment n gets seed + n. The option `reset_mask` resets only some."""
        envs = self._envs_to_reset(options or {})
        if isinstance(seed, Sequence):
            if len(seed) != self.num_envs:
                raise ValueError(f"give one seed, or a list of {self.num_envs}, not {len(seed)}.")
            seeds = list(seed)
        else:
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + env for env in range(self.num_envs)]
        if self._task.seeds or self._task.slip:
            for env in envs.tolist():
                if seeds[env] is not None:
                    self._random.seed(env, seeds[env])
        self._begin_episodes(envs)
        self._was_reset = True
        return self._observe(), {}

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if not self._was_reset:
            raise ResetNeeded("call reset() before step().")
        ways, row, restarting = self._checked(actions), self._row, self._has_ended
        if self._task.slip:
            envs = np.flatnonzero(~restarting)
            ways[envs] = self._task.after_slipping(ways[envs], self._random.draw(envs))
        moving = ~(restarting | self._is_goal[row, self._at])
        self._at += self._steps_by_byte[self._cells[row, self._at], ways] * moving
        self._step_counts += moving
        rewards = 0.0 - self._costs[row, self._at] * moving  # Negating 0.0 would give -0.0.
        terminated = self._is_goal[row, self._at] & ~restarting
        truncated = (self._step_counts >= self._limit) & ~restarting
        if self._ways:
            for env in np.flatnonzero(moving):
                self._ways[env].append(ways[env])
        if restarting.any():
            self._begin_episodes(np.flatnonzero(restarting))
        self._has_ended = terminated | truncated
        return self._observe(), rewards, terminated, truncated, {}

    def render(self) -> tuple[NDArray[np.uint8], ...] | None:
        if self.render_mode is None:
            gymnasium.logger.warn('render() draws nothing without render_mode="rgb_array".')
            return None
        return tuple(map(picture_of, self.worlds, self._ways))

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        ways = np.asarray(actions)
        if ways.shape != (self.num_envs,):
            raise ValueError(
                f"give one action for each of the {self.num_envs} environments."
                f" These actions have the shape {ways.shape}."
            )
        if ways.dtype.kind not in "iu" or ways.min() < 0 or ways.max() >= len(DIRECTIONS):
            raise ValueError(f"each action is {ACTIONS}, but these are {ways!r:.80}.")
        return ways.astype(np.int64)

    def _envs_to_reset(self, options: dict[str, Any]) -> NDArray[np.intp]:
        if set(options) - {"reset_mask"}:
            raise ValueError(f"the only option of reset() is reset_mask, not {options!r:.60}.")
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(f"reset_mask is an array of {self.num_envs} booleans.")
        if not (self._was_reset or mask.all()):
            raise ResetNeeded("reset every environment once, before using reset_mask.")
        return np.flatnonzero(mask)

    def _begin_episodes(self, envs: NDArray[np.intp]) -> None:
        if self._task.seeds:
            for env, number in zip(envs.tolist(), self._random.draw(envs), strict=True):
                self.worlds[env] = self._task.world_from_range(number)
                self._fill_row(env, self.worlds[env])
        self._at[envs] = self._starts[self._row[envs]]
        self._step_counts[envs] = 0
        self._has_ended[envs] = False
        if self._ways:
            for env in envs:
                self._ways[env].clear()

    def _fill_row(self, row: int, world: World) -> None:
        self._cells[row] = world.array().ravel()
        self._costs[row] = world.cost_table().ravel()
        self._is_goal[row] = goal_table(world)
        self._starts[row] = world.index(world.start)
        if self._task.view_size:
            self._views[row] = view_table(world, self._task.view_size)

    def _observe(self) -> NDArray[Any]:
        size = self._task.view_size
        if not size:
            return self._at.copy()
        y, x = np.divmod(self._at, self._task.first_world.width)
        windows = sliding_window_view(self._views, (1, size, size, self._views.shape[-1]))
        views: NDArray[np.uint8] = windows[self._row, y, x, 0, 0]
        return views
