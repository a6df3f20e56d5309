"""The Gymnasium environment, beside FrozenLake and Minigrid. No side has a wrapper."""

from time import process_time

import gymnasium
import numpy as np
from measure import Row

MAZE = "robosim.gym:robosim/Maze-v0"
ENVIRONMENTS = 1024


def stepping(env, actions):
    """A job that takes these actions, with its resets, and returns the number of steps."""

    def job():
        env.reset(seed=0)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return job


def stepping_together(envs, actions):
    def job():
        envs.reset(seed=0)
        for row in actions:
            envs.step(row)
        return actions.size

    return job


def seconds_for_a_step(*jobs, rounds=5):
    """Each job's best CPU time for one step. The jobs take turns."""

    def once(job):
        began = process_time()
        steps = job()
        return (process_time() - began) / steps

    return np.min([[once(job) for job in jobs] for _ in range(rounds)], axis=0).tolist()


def environment(seed):
    from minigrid.envs import EmptyEnv

    random = np.random.default_rng(seed)
    actions, world = random.integers(4, size=20_000).tolist(), f"braid:8x8:{seed}"
    for name, slip in (("a step", 0), ("a slippery step", 2 / 3)):
        maze = gymnasium.make(MAZE, world=world, slip=slip).unwrapped
        lake = gymnasium.make("FrozenLake-v1", map_name="8x8", is_slippery=slip > 0).unwrapped
        times = seconds_for_a_step(stepping(maze, actions), stepping(lake, actions))
        yield Row(f"{name} of the environment : FrozenLake", *times, "≥ 2", "8×8, with resets")

    options = {"world": world, "observation": "view", "view_size": 7}
    ours, together, theirs = seconds_for_a_step(
        stepping(gymnasium.make(MAZE, **options).unwrapped, actions),
        stepping_together(
            gymnasium.make_vec(MAZE, ENVIRONMENTS, "vector_entry_point", **options),
            random.integers(4, size=(300, ENVIRONMENTS)),
        ),
        stepping(EmptyEnv(size=8), random.integers(3, size=1000).tolist()),
    )
    note = "both see 7×7 cells; Minigrid also turns its view and hides what is behind walls"
    yield Row("a step with a view : Minigrid", ours, theirs, "≥ 10", note)
    note = f"for each of {ENVIRONMENTS:,} environments, with the same view"
    yield Row("a step of the vector form : Minigrid", together, theirs, "≥ 100", note)
