"""A Gymnasium environment over any world. Importing this module registers it.

For example:

    import gymnasium
    env = gymnasium.make("robosim.gym:robosim/Maze-v0", world="classic")
"""

from importlib.util import find_spec

if find_spec("gymnasium") is None:
    raise ModuleNotFoundError(
        "robosim.gym needs Gymnasium, which is not installed. Install robosim with its extra"
        ' `gym`, or run: python -m pip install "gymnasium>=1.0"',
        name="gymnasium",
    )

import gymnasium

from robosim.gym.single import MazeEnv
from robosim.gym.vector import MazeVectorEnv

__all__ = ["MazeEnv", "MazeVectorEnv"]

gymnasium.register(
    "robosim/Maze-v0",
    entry_point="robosim.gym:MazeEnv",
    vector_entry_point="robosim.gym:MazeVectorEnv",
)
