"""The Gymnasium environment, held against networkx, the referee and Gymnasium's own code."""

import copy
import pickle
import subprocess
import sys
from collections import Counter
from itertools import pairwise

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from mazes import blocks, worlds, worlds_with_graphs

from robosim import Direction, World, WorldError, load_world
from robosim.core.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

MAZE = "robosim.gym:robosim/Maze-v0"
NORTH, EAST, SOUTH, WEST = range(4)
OFFSETS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
SEEDS = st.integers(0, 2**32)


def make(world="classic", **options):
    return gymnasium.make(MAZE, world=world, **options)


def make_vec(count, mode="vector_entry_point", **options):
    return gymnasium.make_vec(MAZE, count, vectorization_mode=mode, **options)


def with_random_costs(world, seed):
    return world.with_costs(np.random.default_rng(seed).integers(1, 256, world.array().shape))


@pytest.mark.parametrize("world", ["classic", "braid:5x4:1-100"])
@pytest.mark.parametrize("observation", ["position", "view"])
@pytest.mark.parametrize("slip", [0, 0.3])
@pytest.mark.parametrize("render_mode", [None, "rgb_array"])
def test_gymnasiums_checker_has_no_warning(world, observation, slip, render_mode):
    check_env(make(world, observation=observation, slip=slip, render_mode=render_mode).unwrapped)


@given(worlds_with_graphs(), SEEDS, st.lists(st.integers(0, 3), min_size=20, max_size=60))
def test_steps_follow_the_graph_and_the_episode_is_a_run_of_them(pair, seed, actions):
    world, graph = with_random_costs(pair[0], seed), pair[1]
    env, trail = make(world), [world.start]
    assert env.reset(seed=seed)[0] == world.start.y * world.width + world.start.x
    for action in actions:
        ahead = trail[-1][0] + OFFSETS[action][0], trail[-1][1] + OFFSETS[action][1]
        if graph.has_edge(trail[-1], ahead):
            trail.append(ahead)
        x, y = trail[-1]
        ended = (x, y) in world.goals
        assert env.step(action) == (y * world.width + x, -world.cost((x, y)), ended, False, {})
        if ended:
            break
    run = env.unwrapped.episode()
    assert run.trail == trail
    assert run.outcome == ("solved" if ended else "gave-up")


@given(worlds_with_graphs(), SEEDS, st.sampled_from([1, 3, 7]))
def test_the_view_shows_walls_costs_and_goals_around_the_robot(pair, seed, size):
    world, graph = with_random_costs(pair[0], seed), pair[1]
    env = make(world, observation="view", view_size=size)
    env.reset()[0].fill(9)  # An agent may change its own copy.
    for action in np.random.default_rng(seed).integers(4, size=4):
        view = env.step(action)[0]
    robot = env.unwrapped.episode().trail[-1]
    for row, column in np.ndindex(size, size):
        x, y = cell = robot.x + column - size // 2, robot.y + row - size // 2
        walls = [not graph.has_edge(cell, (x + dx, y + dy)) for dx, dy in OFFSETS]
        cost = world.cost(cell) if cell in graph else 0
        assert view[row, column].tolist() == [*walls, cost, cell in world.goals]


@given(
    st.builds(with_random_costs, worlds(largest=4), SEEDS)
    | st.sampled_from(["braid:3x2:1-50", blocks("S.G").with_ends(goals=[(0, 0)])]),
    st.sampled_from(["position", "view"]),
    st.sampled_from([0, 0.4, 1]),
    st.sampled_from([{}, {"max_steps": 1}, {"max_steps": 7}, {"max_episode_steps": 5}]),
    SEEDS,
)
def test_the_vector_form_agrees_with_single_environments(world, observation, slip, limit, seed):
    options = {"world": world, "observation": observation, "slip": slip, **limit}
    ours, theirs = make_vec(3, **options), make_vec(3, "sync", **options)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    np.testing.assert_equal(ours.reset(seed=seed), theirs.reset(seed=seed))
    for number, actions in enumerate(np.random.default_rng(seed).integers(4, size=(40, 3))):
        result, expected = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(result, expected)
        assert [part.dtype for part in result[:4]] == [part.dtype for part in expected[:4]]
        if number == 20 and hasattr(theirs, "autoreset_mode"):  # Gymnasium 1.0 has no reset_mask.
            seeds, mask = [5, 6, None], np.array([True, False, True])
            np.testing.assert_equal(
                ours.reset(seed=seeds, options={"reset_mask": mask}),
                theirs.reset(seed=seeds, options={"reset_mask": mask}),
            )


def test_the_vector_form_still_agrees_after_many_random_numbers():
    options = {"world": "braid:3x3:1-9", "slip": 0.5}
    ours, theirs = make_vec(2, **options), make_vec(2, "sync", **options)
    ours.reset(seed=1), theirs.reset(seed=1)
    for actions in np.random.default_rng(1).integers(4, size=(600, 2)):
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))


def test_a_range_gives_new_mazes_that_repeat_for_a_seed():
    env = make("braid:5x5:3-6").unwrapped

    def mazes(seed):
        env.reset(seed=seed)
        return [env.reset() and env.world for _ in range(40)]

    assert mazes(1) == mazes(1) != mazes(2)
    assert set(mazes(1)) == {load_world(f"braid:5x5:{seed}") for seed in (3, 4, 5, 6)}


def test_a_slip_goes_to_either_side_and_never_back():
    env, landed = make(blocks("...", ".S.", "..G"), slip=0.4), Counter()
    env.reset(seed=0)
    for _ in range(2000):
        landed[env.step(NORTH)[0]] += 1 / 2000
        env.reset()
    assert landed == pytest.approx({1: 0.6, 3: 0.2, 5: 0.2}, abs=0.03)


def test_an_episode_is_truncated():
    env = make(blocks("S.G"), max_steps=3)
    env.reset()
    assert [env.step(action)[3] for action in (EAST, NORTH, WEST)] == [False, False, True]
    run = env.unwrapped.episode("mine")
    assert (run.strategy, run.outcome, run.moves) == ("mine", "move-limit", 2)
    assert run.explanation == "The episode was truncated after 3 steps."


def test_the_rewards_of_the_cheapest_path_add_up_to_its_cost():
    world = World.from_blocks([[0] * 3] * 2, (0, 0), [(2, 0)], costs=[[1, 9, 1], [1, 1, 1]])
    env = make(world)
    env.reset()
    actions = [a.direction_to(b).index for a, b in pairwise(world.cheapest_path())]
    assert [env.step(action)[1] for action in [*actions, WEST]] == [-1, -1, -1, -1, 0]
    assert env.unwrapped.episode().cost == 4


def test_pictures_need_no_display_and_show_the_robot_move(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    options = {"world": blocks("S..G"), "render_mode": "rgb_array"}
    env, envs = make(**options), make_vec(2, **options)
    env.reset(), envs.reset()
    before = env.render()
    env.step(EAST), envs.step([EAST, SOUTH])
    assert before.shape == env.render().shape
    assert (before != env.render()).any()
    assert [(frame == env.render()).all() for frame in envs.render()] == [True, False]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike(duplicate):
    env = make("braid:4x4:1-9", slip=0.5, observation="view")
    env.reset(seed=1)
    other = duplicate(env)
    for direction in [*Direction] * 3:
        np.testing.assert_equal(env.step(direction.index), other.step(direction.index))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"world": 7}, TypeError, "world is a World"),
        ({"world": "clasic"}, WorldError, "Did you mean 'classic'"),
        ({"world": "braid:9x9:5-1"}, InputError, "lower seed first"),
        ({"observation": "pixels"}, ValueError, '"position" or "view"'),
        ({"view_size": 4}, ValueError, "odd number"),
        ({"view_size": 10**9 + 1}, ValueError, "up to 101"),
        ({"slip": True}, ValueError, "probability"),
        ({"slip": float("nan")}, ValueError, "probability"),
        ({"max_steps": 0}, ValueError, "max_steps is a whole number"),
    ],
)
def test_a_bad_option_is_explained(options, error, words):
    for build in (make, lambda **options: make_vec(2, **options)):
        with pytest.raises(error, match=words):
            build(**options)


@pytest.mark.parametrize("action", [-1, 4, 1.5, "north", None, [0, 1]])
def test_a_bad_action_is_explained_and_changes_nothing(action):
    env, envs = make().unwrapped, make_vec(1)
    env.reset(), envs.reset()
    with pytest.raises(ValueError, match=r"0 \(north\)"):
        env.step(action)
    with pytest.raises(ValueError, match="action"):
        envs.step([action])
    assert "after 0 steps" in env.episode().explanation


def test_a_reset_comes_first():
    env = make().unwrapped
    for too_early in (lambda: env.step(0), env.episode, lambda: make_vec(1).step([0])):
        with pytest.raises(ResetNeeded):
            too_early()


def test_without_gymnasium_robosim_works_and_the_environment_says_what_to_install():
    program = (
        "import sys; sys.modules['gymnasium'] = None; import robosim;"
        "print(robosim.simulate(robosim.load_world('classic'), 'q-learning').outcome);"
        "import robosim.gym"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "solved\n"
    assert "robosim.gym needs Gymnasium" in done.stderr
