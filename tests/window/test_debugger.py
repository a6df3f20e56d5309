"""The timeline, the code and the call stack."""

import pytest

from robosim.core.running.rules import Rules
from robosim.replay.source import code_position
from robosim.replay.theme import DARK


def test_stepping_jumping_and_playing_backwards(window):
    w = window("classic")
    w.keys("Home", "]")
    assert (w.moves, w.app.document.world.cell_at(w.run_replay.state.moment.robot)) == (5, (4, 1))
    w.keys("→", "→", "←")
    assert w.moves == 6
    w.keys("]")
    assert (w.moves, w.app.notices.text) == (6, "There is no later backtrack.")
    w.keys("End", "[")
    assert w.moves == 5
    w.keys("B")
    w.until(lambda: not w.app.replay.clock.moving)
    assert w.moves == 0


def test_clicking_a_cell_goes_round_its_visits(window):
    w = window("classic")
    seen = []
    for _ in range(3):
        w.drag(w.pixel(2.5, 1.5))
        seen.append(w.moves)
    assert seen == [3, 7, 3]
    assert w.app.notices.text == "Visit 1 of 2 to (2, 1), at move 3."


@pytest.mark.parametrize(
    "world", ["demo", "prim:150x150", pytest.param("scatter:700x700", marks=pytest.mark.long)]
)
def test_a_moment_is_drawn_the_same_however_it_is_reached(window, world):
    played, sought = window(world), window(world)
    end = played.app.replay.clock.end
    for step in range(1, 31):
        played.app.replay.clock.seek(round(end * step / 50))
        played.frame()
    for share in (1, 0.1, 0.9, 0.6):
        sought.app.replay.clock.seek(round(end * share))
        sought.frame()
    box = played.box("maze")
    for w in (played, sought):
        w.surface = w.surface.subsurface(box)
    assert played.picture() == sought.picture()


def test_dragging_the_scrubber(window):
    w = window("demo")
    box = w.box("timeline")
    w.drag((box.x + 20, box.y + 9), box.center)
    assert w.app.replay.clock.time == pytest.approx(w.app.replay.clock.end / 2, abs=1)
    w.drag(box.center, (box.right + 50, 0))
    assert w.run_replay.result.outcome == "solved"


def test_the_stack_lines_values_and_prints_follow_the_timeline_both_ways(window, strategy_file):
    path = strategy_file(
        """
        def walk(ways, done):
            print("at", robot.position)
            if not ways:
                return done
            robot.move(ways[0])
            return walk(ways[1:], done + 1)
        walk([S, E], 0)
        """
    )
    w = window("classic", path)
    w.keys("Home")

    def seen():
        now = w.run_replay.code_moment()
        printed = w.run_replay.index.prints.last_lines(w.run_replay.state.moment.event, 9)
        return w.stack(), now.line, now.returned and now.returned.result, printed

    forward = []
    while w.run_replay.result is None:
        w.keys(".")
        forward.append(seen())
    inner = [
        "walk(ways=[EAST], done=1)",
        "walk(ways=[SOUTH, EAST], done=0)",
        "robosim_drive(robot)",
    ]
    assert (inner, 10, None, ["at (0, 0)", "at (0, 1)"]) in forward
    assert (inner[1:], 11, "2", ["at (0, 0)", "at (0, 1)", "at (1, 1)"]) in forward
    for earlier in forward[-2::-1]:
        w.keys(",")
        assert seen() == earlier


def test_pointing_at_a_frame_rings_its_cell(window):
    w = window("classic")
    w.keys("Home", "]")
    x, y = w.pixel(3.5, 1.5)
    ring = x, y - round(w.app.camera.scale * 0.52)
    assert w.surface.get_at(ring)[:3] != DARK.text
    w.controls.move(w.box("frame 6").center)
    w.frame()
    assert w.surface.get_at(ring)[:3] == DARK.text


@pytest.mark.parametrize(("fault", "outcome"), [("robot.move(N)", "crashed"), ("1 / 0", "error")])
def test_a_failure_stops_on_its_line_with_its_stack(window, strategy_file, fault, outcome):
    body = f"def inner():\n    {fault}\ntry:\n    inner()\nexcept Exception:\n    pass\ninner()"
    path = strategy_file(body)
    w = window("classic", path)
    w.keys("End")
    assert w.run_replay.result.outcome == outcome
    assert code_position(w.run_replay) == (str(path), 7, True)
    assert w.stack() == ["inner()", "robosim_drive(robot)"]


@pytest.mark.long
def test_on_a_huge_run_the_code_is_let_go_and_the_run_goes_on(window):
    w = window("backtracker:400x400:3", rules=Rules(timeout=100))
    w.keys("End")
    assert w.run_replay.result.outcome == "solved"
    assert w.run_replay.code_moment() is None
    w.app.replay.clock.seek(20_000)
    w.frame()
    assert len(w.stack()) > 1000
