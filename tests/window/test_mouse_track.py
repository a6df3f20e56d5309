"""A micromouse is shown where it truly is, in the window and on the page."""

import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from shells import mms

from robosim.adapters.mms.scorecard import scorecard_of
from robosim.core.running.motion import Motion
from robosim.page import replay_page
from robosim.replay import captions, layers
from robosim.replay.cells import Area, CellView
from robosim.replay.narration import describe_robot
from robosim.replay.robot import RobotView
from robosim.replay.tile_parts import diagonal_path
from robosim.replay.views import Views

ROOM = "+-+-+-+\n|    G|\n+ + + +\n|     |\n+ + + +\n|S    |\n+-+-+-+\n"
SCRIPTED = """
    import sys
    for line in sys.argv[1:]:
        print(line.rstrip("!"), flush=True)
        if not line.endswith("!"):
            input()
"""
DIAGONAL = ["moveForwardHalf", "turnRight45", "moveForwardHalf 3", "turnRight45", "moveForwardHalf"]
SQUARE = ["moveForward 2", "turnRight", "moveForward 2"]


@pytest.fixture
def watch(window, write):
    write("room.txt", ROOM)
    write("scripted.py", SCRIPTED)
    return lambda *mice: window("room.txt", *(mms(sys.executable, "scripted.py", *m) for m in mice))


def pose_at(view, time, smooth=False):
    view.app.replay.clock.seek(time)
    view.app.replay.sync_to_clock()
    robot = RobotView(view.run_replay.state, smooth)
    return *robot.center, robot.degrees


@pytest.mark.parametrize(
    ("lines", "pose", "words"),
    [
        (
            ["turnLeft45"],
            (0.5, 2.5, -45),
            "at (0, 2), facing north-west. In mms, that is at (0, 0)",
        ),
        (["moveForwardHalf"], (0.5, 2, 0), "between (0, 1) and (0, 2), facing north."),
        (["moveForward", "turnRight", "moveForwardHalf"], (1, 1.5, 90), "(1, 1), facing east."),
        ([*DIAGONAL, "ackReset"], (0.5, 2.5, 0), "at (0, 2), facing north."),
    ],
)
def test_a_mouse_ends_in_its_true_pose(watch, lines, pose, words):
    view = watch(lines)
    assert pose_at(view, 0) == (0.5, 2.5, 0)
    assert pose_at(view, view.app.replay.clock.end) == pose
    assert words in describe_robot(view.run_replay)
    view.frame()


def test_a_mouse_glides_along_its_diagonal_and_its_row_comes_and_goes(watch):
    view = watch(DIAGONAL)
    state, end = view.run_replay.state, view.app.replay.clock.end
    for smooth in (False, True):
        poses = np.array([pose_at(view, time, smooth) for time in np.linspace(end, 0, 600)])
        assert (abs(np.diff(poses, axis=0)).max(axis=0) < (0.05, 0.05, 10)).all()
        x, y = poses[(poses[:, 0] > 0.5) & (poses[:, 0] < 2), :2].T
        assert len(x) > 100
        assert x + y == pytest.approx(2.5)
    assert state.index.table.count_at(state.moment.event) == 0
    view.keys("End")
    assert state.index.table.count_at(state.moment.event) == 1
    shapes = CellView(state, Views(), Area(0, 0, 3, 3)).shapes().tolist()
    assert [list(map(diagonal_path, row)) for row in shapes] == [[0, 6, 0], [6, 9, 0], [0, 0, 0]]


@pytest.mark.parametrize("seed", range(3))
def test_any_drive_can_be_drawn_and_ends_where_the_mouse_is_scored(watch, seed):
    commands = ["moveForwardHalf", "moveForward 2", "turnRight45", "turnLeft45", "turnRight"]
    view = watch(Random(seed).choices([*commands, "ackReset"], [20, 5, 9, 9, 5, 1], k=150))
    for time in np.linspace(0, view.app.replay.clock.end, 30):
        x, y, degrees = pose_at(view, time)
        assert 0.5 <= min(x, y) <= max(x, y) <= 2.5
        view.frame()
    pose = scorecard_of(view.run_replay.recording.trace, Motion()).pose
    assert (2 * x, 2 * y, degrees % 360) == (pose.x, pose.y, 45 * pose.heading)


def test_the_diagonal_mouse_is_faster_with_its_diagonals(window):
    program = sys.executable, Path(__file__).parents[1] / "mms" / "diagonal_mouse.py"
    view = window("contest:16x16:3", mms(*program), mms(*program, "--no-diagonals"))
    diagonal, square = (each.run.summary() for each in view.app.replay.runs)
    assert diagonal["moves"] == square["moves"]
    assert diagonal["best_seconds"] < square["best_seconds"]


def test_a_race_of_mice_is_placed_by_score(watch):
    slow = ["moveForward", "moveForward", "turnRight", "moveForward", "moveForward"]
    view = watch(slow, SQUARE)
    view.keys("End")
    replay = view.app.replay
    lines = [captions.race_line(replay, each) for each in replay.runs]
    assert [line.word for line in lines] == ["2nd", "1st"]
    assert lines[1].sentence.startswith("score 7.7, best run ")


def test_what_a_mouse_shows_rewinds_in_the_window(watch):
    lines = ["setColor 0 0 r!", "setText 2 2 a b!", "setWall 0 0 e!", "moveForward", "turnLeft"]
    view = watch([*lines, "clearAllColor!", "clearAllText!", "clearWall 1 0 w!"])
    view.keys("End")
    state, shown = view.run_replay.state, (layers.PAINT, layers.LABEL, layers.KNOWN_WALLS)
    assert not any(state.layer(layer).any() for layer in shown)
    assert "facing west" in describe_robot(view.run_replay)
    pose_at(view, view.app.replay.planning_end + 1)
    cells = [np.argwhere(state.layer(layer).T).tolist() for layer in shown]
    assert cells == [[[0, 2]], [[2, 0]], [[0, 2], [1, 2]]]


def test_the_page_places_a_mouse_as_the_window_does(watch, browser_page):
    page = browser_page
    view = watch([*DIAGONAL, "ackReset", *SQUARE, "turnLeft45"])
    html = replay_page([view.run_replay.recording])
    start = "this.clock = new Clock(notes);"
    Path("page.html").write_text(html.replace(start, start + "window.player = this;"), "utf-8")
    page.goto(Path("page.html").absolute().as_uri() + "#step=0")
    page.wait_for_selector(".player")
    place = """time => {
        Object.assign(player.clock, {time, moment: player.clock.momentAt(time), direction: 1});
        player.clock.speed = 60;
        player.cards[0].draw(player.clock);
        player.clock.direction = 0;
        const {x, y, degrees} = player.mazes[0].pose;
        return [x, y, degrees];
    }"""
    for time in np.linspace(0, view.app.replay.clock.end, 38).tolist():
        assert page.evaluate(place, time) == pytest.approx(pose_at(view, time, True), abs=0.05)
    rows = page.locator(".table tbody tr:not(.waiting)")
    page.locator(".player").press("End")
    page.wait_for_selector(".table tbody tr:nth-child(2):not(.waiting)")
    page.locator(".player").press("Home")
    rows.first.wait_for(state="detached")
