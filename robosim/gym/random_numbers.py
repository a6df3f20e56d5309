"""Random numbers for many environments at once."""

import numpy as np
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray

_DRAWN_AT_ONCE = 256


class RandomNumbers:
    """Each environment gets the numbers that a single environment with its seed would get.

    They are drawn ahead of time, because one call for each environment at each step is slow.
    """

    def __init__(self, count: int) -> None:
        self._generators: dict[int, np.random.Generator] = {}
        self._numbers = np.empty((count, _DRAWN_AT_ONCE))
        self._used = np.full(count, _DRAWN_AT_ONCE)

    def seed(self, env: int, seed: int | None) -> None:
        self._generators[env], _ = np_random(seed)
        self._used[env] = _DRAWN_AT_ONCE

    def draw(self, envs: NDArray[np.intp]) -> NDArray[np.float64]:
        """The next number, from 0 to 1, of each of these environments."""
        for env in envs[self._used[envs] == _DRAWN_AT_ONCE].tolist():
            if env not in self._generators:
                self.seed(env, None)
            self._generators[env].random(out=self._numbers[env])
            self._used[env] = 0
        used = self._used[envs]
        self._used[envs] = used + 1
        numbers: NDArray[np.float64] = self._numbers[envs, used]
        return numbers
