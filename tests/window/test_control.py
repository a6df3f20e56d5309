"""Breakpoints, stepping through calls, and the keys of a presenter."""

import math

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from robosim.core.recording.events import Kind
from robosim.core.world.grid import Cell
from robosim.replay.source import code_position

STEPS = {"F7": "into", "F8": "over", "F9": "out"}
NESTED = """
def numbers():
    yield 1
    yield 2
def fail():
    raise ValueError
def walk(depth):
    if depth:
        robot.move(S if depth % 2 else N)
        walk(depth - 1) or walk(0)
    try:
        fail()
    except ValueError:
        return sum(numbers()) < 0
walk(3)
robot.move(N)
"""


def line(w):
    return code_position(w.run_replay).line


def event(w):
    return w.run_replay.state.moment.event


def robot_cell(w):
    return w.app.replay.world.cell_at(w.run_replay.state.moment.robot)


def pauses(w, key, see):
    """What is seen at each breakpoint, until playing reaches either end."""
    seen = []
    while len(seen) < 10:
        w.app.notices.say("")
        w.play(key)
        if not w.app.notices.text:
            return seen
        seen.append(see(w))
    return seen


@pytest.mark.parametrize("speed", [4, 1000, math.inf])
def test_a_line_breakpoint_pauses_every_time_in_both_directions(window, speed):
    w = window("classic")
    w.app.replay.clock.speed = speed
    w.keys("Home")
    w.click("gutter 18")
    expected = [(18, 5, (4, 1)), (18, 6, (3, 1)), (18, 7, (2, 1))]
    for key, order in (("Space", 1), ("B", -1)):
        assert pauses(w, key, lambda w: (line(w), w.moves, robot_cell(w))) == expected[::order]
    w.play()
    assert w.app.notices.text == (
        "Paused at the breakpoint on line 18 of backtracking.py. Press Space to go on."
    )
    w.keys("K")
    assert not w.has("clear breakpoints")
    assert pauses(w, "Space", line) == []
    assert w.run_replay.result


def test_a_cell_breakpoint_pauses_when_the_robot_enters(window):
    w = window("classic")
    w.keys("Home")
    w.right_click(w.pixel(2.5, 1.5))
    w.controls.move(w.pixel(4.5, 1.5))
    w.keys("U")
    w.right_click(w.pixel(1.5, 0.5))  # a wall
    assert w.app.views.breakpoints.cells == {(2, 1), (4, 1)}
    w.app.replay.clock.speed = math.inf
    assert pauses(w, "Space", lambda w: w.moves) == [3, 5, 7]
    assert pauses(w, "B", lambda w: w.moves) == [7, 5, 3]
    w.click("clear breakpoints")
    assert pauses(w, "Space", line) == []


def test_a_cell_breakpoint_pauses_a_race_at_each_expansion_and_arrival(window):
    w = window("classic", "bfs", "backtracking")
    w.keys("Home")
    w.app.views.breakpoints.toggle_cell(Cell(0, 1))
    w.app.views.breakpoints.toggle_cell(Cell(8, 0))  # outside the world
    w.app.replay.clock.speed = math.inf
    w.play()
    assert w.app.notices.text.startswith("Paused at a breakpoint: the search expanded (0, 1) (bfs)")
    assert w.run_replay.state.moment.expanded == 2
    w.play()
    assert "the robot entered (0, 1)" in w.app.notices.text
    assert w.moves == 1


def test_breakpoint_calls_pause_exactly_among_thousands_of_lines(window, strategy_file):
    body = "for n in range(60_000):\n    if n % 29_999 == 0:\n        breakpoint()\nrobot.move(S)"
    w = window("classic", strategy_file(body))
    w.keys("Home")

    def n(w):
        values = w.run_replay.index.values
        slots = values.variables(w.run_replay.selected_frame().call, event(w))
        return line(w), *(values.value(slot.value).plain for slot in slots if slot.label == "n")

    assert pauses(w, "Space", n) == [(8, 0), (8, 29_999), (8, 59_998)]
    assert pauses(w, "B", n) == [(8, 59_998), (8, 29_999), (8, 0)]


def test_a_breakpoint_on_the_line_that_fails_pauses_there(window, strategy_file):
    w = window("classic", strategy_file("robot.move(S)\n1 / 0"))
    w.keys("Home")
    w.click("gutter 7")
    w.play()
    assert "breakpoint on line 7" in w.app.notices.text


def test_a_breakpoint_stays_on_its_line_when_the_file_is_saved(window, strategy_file):
    path = strategy_file("robot.move(S)\nrobot.move(E)\nrobot.move(E)")
    w = window("classic", path)
    w.click("gutter 7")
    first = w.app.replay
    strategy_file("robot.mark(None)\n\nrobot.move(S)\nrobot.move(E)\nrobot.move(E)")
    w.until(lambda: w.app.replay is not first and not w.app.replay.clock.moving)
    assert (line(w), w.moves) == (9, 1)


def test_a_gif_ignores_breakpoints(window, tmp_path):
    from PIL import Image

    w = window("maze:S..G", size=(640, 480))
    w.keys("Home", "C", "G")
    w.until(lambda: not w.app.tasks.busy)
    w.right_click(w.pixel(1.5, 0.5))
    w.keys("G")
    w.until(lambda: not w.app.tasks.busy)
    durations = []
    for path in tmp_path.rglob("*.gif"):
        with Image.open(path) as gif:
            durations.append(gif.n_frames)
    assert len(durations) == 2
    assert durations[0] == durations[1] > 3


def plain_moments(trace):
    """(event, the calls on the stack, is a return) after each line and each return."""
    moments, stack = [], []
    for number, kind in enumerate(trace.kinds(0, len(trace)), 1):
        if kind == Kind.CALL:
            stack.append(number)
        elif kind == Kind.RETURN:
            stack.pop()
        if kind in (Kind.LINE, Kind.RETURN):
            moments.append((number, tuple(stack), kind == Kind.RETURN))
    return moments


def test_stepping_agrees_with_a_plain_list_of_moments(window, strategy_file):
    w = window("classic", strategy_file(NESTED))
    trace = w.run_replay.recording.trace
    moments = plain_moments(trace)

    @settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
    @given(
        st.sampled_from(moments),
        st.lists(st.tuples(st.sampled_from(list(STEPS)), st.booleans()), max_size=12),
    )
    def check(start, keys):
        now = start[0]
        w.app.replay.seek_event(w.run_replay, now)
        for key, back in keys:
            call = next((stack[-1] for at, stack, _ in moments if at == now and stack), None)
            ahead = [m for m in moments if (m[0] < now if back else m[0] > now)]
            stops = [
                at
                for at, stack, is_return in ahead
                if key == "F7"
                or call not in stack
                or (key == "F8" and stack[-1] == call and not is_return)
            ]
            now = max(stops, default=0) if back else min(stops, default=len(trace))
            w.controls.key(f"Shift+{key}" if back else key)
            w.app.tick(0.1)
            assert event(w) == now

    check()


def test_the_six_buttons_step_and_are_shown_only_with_the_code(window):
    w = window("classic")
    w.keys("Home")
    seen = []
    for name in ("into", "into", "over", "over", "back over", "back into", "back out", "over"):
        w.click(name)
        seen.append(line(w))
    assert seen == [25, 10, 12, 13, 12, 10, 25, 0]
    w.keys("C")
    assert not w.has("into")
    assert not window("classic", "bfs", "astar").has("into")


def test_clicking_a_call_shows_its_line_and_steps_from_it(window):
    w = window("classic")
    w.keys("Home", "]", "F7")
    current, own_line = w.run_replay.selected_frame(), line(w)
    w.click("frame 5")
    assert (w.run_replay.selected_frame().depth, line(w)) == (5, 16)
    w.click(f"frame {current.depth}")
    assert (w.run_replay.selected_frame(), line(w)) == (current, own_line)
    w.click("frame 5")
    w.keys("F8")
    assert (len(w.stack()), line(w), robot_cell(w)) == (5, 18, (3, 1))


def test_a_deep_stack_scrolls_to_every_call(window):
    w = window("maze:S" + "." * 500 + "G")
    w.app.replay.clock.seek(w.app.replay.planning_end + 400)
    w.keys("F7")
    assert w.has("frame 401")
    w.controls.move(w.box("frame 401").center)
    w.controls.scroll(-10)
    w.frame()
    assert w.has("frame 371")
    assert not w.has("frame 401")
    bar = w.box("stack scroll bar")
    w.drag(bar.center, (bar.x, bar.bottom + 50))
    w.click("frame 1")
    assert line(w) == 25


@pytest.mark.parametrize("strategy", ["backtracking", "bfs", "left-hand"])
def test_a_presenter_reaches_both_ends(window, strategy):
    w = window("classic", strategy)
    clock = w.app.replay.clock
    w.keys("Home")
    for key, direction, end in (("PageDown", 1, clock.end), ("PageUp", -1, 0)):
        while (before := clock.time) != end:
            w.keys(key)
            assert (clock.time - before) * direction > 0
