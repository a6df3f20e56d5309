"""How a mouse's runs end, and what is said of them."""

import json
import math
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import worlds
from shells import mms

from robosim import load_world, simulate
from robosim.adapters.mms.mouse import Mouse
from robosim.adapters.mms.objective import MouseObjective
from robosim.adapters.mms.timing import Route
from robosim.core.judging.referee import judge
from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import LocalWriter
from robosim.core.running.ending import Ending
from robosim.core.running.motion import Motion
from robosim.core.running.robot import Robot, RobotControls
from robosim.core.running.rules import Rules

LANE = "+-+\n|G|\n+ +\n| |\n+ +\n|S|\n+-+\n"
ASK = "import sys, time\ndef ask(line):\n    print(line, flush=True)\n    return input()\n"
ROUND_TRIP = "for line in ['moveForward 2', 'turnLeft', 'turnLeft']: ask(line)"


@pytest.fixture
def mouse(write):
    write("lane.txt", LANE)
    return lambda body, name="m.py": mms(sys.executable, write(name, ASK + body))


@pytest.fixture
def solve(cli, mouse):
    def run(body, *options, world="lane.txt"):
        return json.loads(cli("solve", world, "--json", "-s", mouse(body), *options).stdout)

    return run


def test_a_mouse_that_never_exits_is_ended_after_its_runs(solve):
    body = f"while True:\n    {ROUND_TRIP}"
    usual, two = solve(body), solve(body, "--runs", 2)
    assert (len(usual["runs"]), usual["score"], usual["cut_off"]) == (5, 3 + 4.3, False)
    assert (len(two["runs"]), "after 2 runs" in two["explanation"]) == (2, True)


@pytest.mark.parametrize("wait", ["pass", "ask('wallFront')", "time.sleep(0.55)"])
def test_reset_is_pressed_for_a_mouse_that_waits(solve, wait):
    body = f"ask('moveForward')\nask('moveForward')\nwhile ask('wasReset') == 'false': {wait}\n"
    result = solve(body + "ask('ackReset')\nask('moveForward 2')")
    assert [run["effective_distance"] for run in result["runs"]] == [4, 18]
    assert result["moves"] == 4


def test_reset_is_not_pressed_for_a_mouse_that_asks_at_every_step(solve):
    body = f"while ask('wasReset') == 'false':\n    {ROUND_TRIP}"
    assert len(solve(body, "--runs", 40)["runs"]) == 40


@pytest.mark.parametrize("end", ["while True: ask('turnLeft')", "input()"])
def test_a_mouse_that_idles_after_its_run_is_ended_and_not_cut_off(solve, end):
    result = solve(f"ask('moveForward 2')\n{end}", "--timeout", 5)
    assert (result["outcome"], result["cut_off"]) == ("solved", False)
    assert "was ended after" in result["explanation"]


def test_a_mouse_that_fails_after_a_run_is_flagged_and_ranked_last(cli, mouse):
    broken = mouse("ask('moveForward 2')\nsys.exit(3)", "broken.py")
    slow = mouse("ask('moveForward')\nask('moveForward')", "slow.py")
    quick = mouse("ask('turnLeft')\nask('turnRight')\nask('moveForward 2')", "tidy.py")
    lines = cli("compare", "lane.txt", "-s", broken, "-s", slow, "-s", quick).stdout.splitlines()
    assert "mms score" in lines[0]
    assert ["tidy.py" in lines[1], "slow.py" in lines[2], "1 cut off" in lines[3]] == [True] * 3


def test_redraws_that_change_nothing_meet_no_limit_and_take_no_room(mouse):
    redraw = "clearAllText\\nsetText 0 0 a\\nsetColor 0 1 O\\nsetWall 0 0 e\\n"
    body = f"for _ in range(12):\n    print('{redraw}' * 25_000, end='')\n    ask('wallFront')\n"
    run = simulate(load_world("maze:G/./S"), mouse(body + "ask('moveForward 2')"))
    assert run.outcome == "solved"
    assert [run.trace.count(kind) for kind in (Kind.LABEL, Kind.PAINT, Kind.WALL_SHOWN)] == [1] * 3


def test_endless_drawing_meets_the_time_limit(solve):
    result = solve("while True: print('setText 0 0 a')", "--timeout", 0.1)
    assert result["outcome"] == "time-limit"


def test_a_mouse_that_ends_in_the_centre_is_told_of_the_option(solve):
    assert "Pass --goal centre" in solve("ask('moveForward')")["explanation"]
    assert solve("ask('moveForward')", "--goal", "centre")["outcome"] == "solved"


def test_solve_lists_the_runs_with_times_from_the_given_model(cli, mouse):
    motion = "speed=1,acceleration=2,cell=1"  # 0.5 s to speed up, 1.5 s, and 0.5 s to stop
    done = cli("solve", "lane.txt", "-s", mouse("ask('moveForward 2')"), "--motion", motion)
    assert done.stdout.splitlines()[-1].split() == ["1", "4", "3", "0", "2.50", "s", "best"]


@pytest.mark.parametrize("motion", ["speed", "speed=0", "sped=2", "turn=nan"])
def test_a_bad_model_is_refused(cli, motion):
    done = cli("solve", "classic", "--motion", motion)
    assert (done.returncode, "--motion" in done.stderr) == (2, True)


@given(st.lists(st.tuples(st.sampled_from([1, -2, 3, 4]), st.integers(1, 30)), max_size=6))
def test_the_time_is_that_of_driving_in_tiny_steps(lines):
    route, motion, limits = Route(), Motion(cell=0.2), [0]
    for number, (eighths, half_steps) in enumerate(lines):
        route.turn(eighths if number else 0)
        route.forward(half_steps, is_diagonal=False)
        limits[-1] = motion.corner if number and abs(eighths) <= 2 else 0
        limits += [motion.speed] * (100 * half_steps)
    limits[-1], metres = 0, 0.001
    for way in (1, -1):
        for n in range(1, len(limits))[::way]:
            at, before = (n, n - 1) if way > 0 else (n - 1, n)
            reached = math.sqrt(limits[before] ** 2 + 2 * motion.acceleration * metres)
            limits[at] = min(limits[at], reached)
    driving = sum(2 * metres / (limits[n] + limits[n + 1]) for n in range(len(limits) - 1))
    turning = sum(45 * abs(eighths) for eighths, _ in lines[1:]) / motion.turn
    assert route.seconds(motion, load_world("classic")) == pytest.approx(driving + turning, 1e-3)


@given(worlds(largest=4, most_goals=1), st.integers(0, 999))
def test_the_referee_agrees_with_what_any_mouse_was_told(world, seed):
    trace, random = Trace(world), Random(seed)
    writer = LocalWriter(trace)
    mouse = Mouse(RobotControls(Robot(world, writer, Rules(), None)), Motion())
    commands = ["moveForwardHalf", "moveForwardHalf 3", "moveForward 9", "turnLeft45", "turnRight"]
    for line in random.choices([*commands, "ackReset"], [9, 9, 4, 9, 5, 1], k=200):
        mouse.parse(line.split())()
    writer.flush()
    run = judge("mouse", trace, Rules(), Ending(), MouseObjective())
    assert run.outcome != "crashed"
    assert run.score == float(mouse.parse(["getStat", "score"])())
    if run.outcome == "solved":
        assert (run.path[0], run.path[-1] in world.goals) == (world.start, True)
        assert run.path_length >= run.shortest
