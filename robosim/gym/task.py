"""What the single and the vector environment share: their options, worlds and rules."""

import os
from numbers import Integral, Real
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.grid import DIRECTIONS
from robosim.core.world.model import World
from robosim.core.world.search import ways_out_of
from robosim.discovery.seed_range import seed_range
from robosim.discovery.worlds import load_world
from robosim.gym.views import view_space

AnyWorld = World | str | os.PathLike[str]

METADATA: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 8}
ACTIONS = "0 (north), 1 (east), 2 (south) or 3 (west)"
LARGEST_VIEW = 101
_CELLS_KEPT = 4_000_000
"""The mazes of a range are kept once they are made, up to this many cells in all."""


class Task:
    """The checked options of an environment."""

    def __init__(
        self,
        world: AnyWorld,
        observation: str,
        view_size: int,
        slip: float,
        max_steps: int | None,
        render_mode: str | None,
    ) -> None:
        if not isinstance(world, World | str | os.PathLike):
            raise TypeError(
                'world is a World, a name, a file, a generator such as "braid:9x9:1", or a range'
                f' of seeds such as "braid:9x9:1-100". It cannot be {world!r:.60}.'
            )
        if observation not in ("position", "view"):
            raise ValueError(f'observation is "position" or "view", not {observation!r:.60}.')
        if whole_number("view_size", view_size) % 2 == 0 or view_size > LARGEST_VIEW:
            raise ValueError(
                f"view_size is an odd number up to {LARGEST_VIEW}, so that the robot is in the"
                f" middle. It cannot be {view_size}."
            )
        if not _is_probability(slip):
            raise ValueError(f"slip is a probability from 0 to 1, such as 0.2, not {slip!r:.60}.")
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f'render_mode is "rgb_array" or None, not {render_mode!r:.60}.')

        self.seeds = None if isinstance(world, World) else seed_range(os.fspath(world))
        if self.seeds:
            world = self.seeds[0]
        self.first_world = world if isinstance(world, World) else load_world(world)
        cell_count = len(self.first_world.cells)
        self.view_size = int(view_size) if observation == "view" else 0
        """It is 0 if the observation is the position."""
        self.slip = float(slip)
        if max_steps is None:
            max_steps = max(1000, 10 * cell_count)
        self.max_steps = whole_number("max_steps", max_steps)
        self.steps_by_byte = _steps_by_byte(self.first_world.width)
        self._made: dict[str, World] = {}

    def observation_space(self) -> spaces.Space[Any]:
        if self.view_size:
            return view_space(self.view_size)
        return spaces.Discrete(len(self.first_world.cells))

    def world_from_range(self, number: float) -> World:
        """The maze that a random number from 0 to 1 chooses."""
        assert self.seeds
        name, first = self.seeds[int(number * len(self.seeds))], self.first_world
        if name in self._made:
            return self._made[name]
        world = load_world(name)
        if (world.width, world.height) != (first.width, first.height):
            raise WorldError(
                f"{name} is {world.width}×{world.height}, but {first.name} is"
                f" {first.width}×{first.height}. The mazes of a range must have one size."
            )
        if len(self._made) * len(world.cells) < _CELLS_KEPT:
            self._made[name] = world
        return world

    def after_slipping(self, action: Any, number: Any) -> Any:
        """The way the robot really goes, for a random number from 0 to 1. Arrays work too."""
        turns_right = number < self.slip / 2
        turns_left = (number >= self.slip / 2) & (number < self.slip)
        return (action + turns_right + 3 * turns_left) % len(DIRECTIONS)


def whole_number(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise ValueError(f"{name} is a whole number of 1 or more, not {value!r:.60}.")
    return int(value)


def _is_probability(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and 0 <= float(value) <= 1


def goal_table(world: World) -> NDArray[np.bool_]:
    """For each cell index, whether it is a goal."""
    is_goal = np.zeros(len(world.cells), bool)
    is_goal[list(world.goal_indexes)] = True
    return is_goal


def _steps_by_byte(width: int) -> list[dict[int, int]]:
    """For a cell's byte and an action, how the cell's index changes. A wall leaves it as it is."""
    stay = {direction.index: 0 for direction in DIRECTIONS}
    return [stay | {way - 1: step for step, way in exits} for exits in ways_out_of(width)]
