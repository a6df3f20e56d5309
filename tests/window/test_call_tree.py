"""The recursion tree, and calls that fail without stepping back."""

from itertools import pairwise
from pathlib import Path

import pytest
import robosim.plugins

from robosim.replay.call_tree import CallTree
from robosim.replay.source import code_position
from robosim.replay.stack import lost_call_warning, result_with_advice
from robosim.replay.theme import DARK

STRATEGIES = Path(robosim.plugins.__path__[0], "strategies")
TEXTBOOK = (STRATEGIES / "backtracking.py").read_text()
RECURSIVE = [path.stem for path in STRATEGIES.glob("backtracking*.py")] + ["iterative-deepening"]


def outline(w, name):
    box = w.box(name)
    return w.surface.get_at((box.center[0] + 4, box.y))[:3]


def tip_of(w, name):
    w.controls.move(w.box(name).center)
    w.frame()
    return w.controls.under_pointer().tip


def test_calls_are_coloured_once_they_have_returned(window):
    w = window("classic")
    w.click("tree tab")
    w.keys("Home", "]", "F7", "F7")
    assert [outline(w, f"call {n}") for n in (0, 6)] == [DARK.path, DARK.path]
    w.keys("F9")
    assert outline(w, "call 6") == DARK.dead_end
    assert outline(w, "call 7") == DARK.raised
    w.keys("End")
    assert [outline(w, f"call {n}") for n in (1, 6)] == [DARK.good, DARK.dead_end]
    assert tip_of(w, "call 6") == "find_path(robot) → False, called at (4, 1), depth 7"
    w.keys("Home")
    assert tip_of(w, "call 6") == "find_path(robot), called at (4, 1), depth 7"


def test_a_click_goes_to_a_call_and_a_second_one_to_its_return(window):
    w = window("classic")
    w.keys("Y", "Home")
    w.click("call 5")
    assert (w.moves, len(w.stack()), code_position(w.run_replay).line) == (4, 6, 10)
    w.click("call 5")
    assert (w.moves, w.run_replay.code_moment().returned.result) == (6, "False")


def test_a_long_chain_is_one_node_and_each_end_of_it_can_be_clicked(window):
    w = window("maze:S" + "." * 300 + "G")
    w.keys("Y", "Home")
    assert sum(target.name.startswith("call ") for target in w.controls.targets) == 3
    chain = w.box("call 1")
    w.drag((chain.right - 1, chain.center[1]))
    assert w.moves == 300
    w.drag((w.box("call 1").x, chain.center[1]))
    assert w.moves == 0


def test_a_generator_is_one_call(window, strategy_file):
    w = window(
        "classic", strategy_file("def numbers():\n    yield 1\n    yield 2\nlist(numbers())")
    )
    tree = CallTree(w.run_replay)
    assert [tree.label(tree.calls_in(n)[0]) for n in range(len(tree.parents))] == [
        "robosim_drive",
        "numbers",
    ]


@pytest.mark.parametrize("strategy", ["backtracking-greedy", "iterative-deepening"])
def test_nodes_never_overlap_and_each_hangs_below_its_caller(window, strategy):
    tree = CallTree(window("prim:12x12", strategy).run_replay)
    assert tree.width > 5
    for level in range(tree.height):
        assert all(tree.columns[b] - tree.columns[a] >= 1 for a, b in pairwise(tree.row(level)))
    for node, parent in list(enumerate(tree.parents))[1:]:
        first = tree.call(tree.calls_in(node)[0])
        assert first.caller.number == tree.calls_in(parent)[-1]
        assert first.function.name in ("find_path", "search")
        assert tree.ancestor(node, tree.levels[node] - 1) == parent


def test_a_large_tree_draws_little_follows_the_current_call_and_pans(window, strategy_file):
    body = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(19)"
    w = window("classic", strategy_file(body))
    calls = w.run_replay.index.calls.calls
    w.keys("Y")
    for call in calls[::997]:
        w.app.replay.to_call(call)
        w.frame()
        assert w.has(f"call {call.number}")
        assert len(w.controls.targets) < 300
    name, moment = f"call {call.number}", w.run_replay.state.moment
    before = w.box(name)
    w.drag(before.center, (before.center[0] + 30, before.center[1]))
    assert (w.box(name).x, w.run_replay.state.moment) == (before.x + 30, moment)
    w.controls.scroll(-3)
    w.frame()
    assert w.box(name).w < before.w


@pytest.mark.parametrize("failure", ["False", "None"])
def test_a_forgotten_step_back_is_found_in_the_window(window, write, failure):
    source = TEXTBOOK.replace("robot.move(way.opposite)", "pass")
    w = window("classic", write("mine.py", source.replace("return False", f"return {failure}")))
    said = (
        f"find_path began at (3, 1), but returned {failure} with the robot at (4, 1)."
        " Is a step back missing?"
    )
    w.keys("Home")
    assert not w.has("lost call")
    w.keys("End")
    assert "marked (4, 1) as a dead end more than once" in w.run_replay.result.explanation
    assert said in result_with_advice(w.run_replay).sentence
    w.click("lost call")
    assert lost_call_warning(w.run_replay) == said
    assert w.has("warning")
    w.keys("Y")
    assert outline(w, "call 5") == DARK.breakpoint
    assert tip_of(w, "call 5") == said
    w.keys("J")
    assert "began at (2, 1)" in lost_call_warning(w.run_replay)


CORRECT = {
    "the callee moves both ways": """
        def go(way):
            if not robot.can_move(way) or robot.mark_at(way):
                return False
            robot.move(way)
            robot.mark(Mark.PATH)
            if robot.at_goal or any(go(onward) for onward in Direction):
                return True
            robot.move(way.opposite)
            return False
        any(go(way) for way in Direction)
        """,
    "the callee moves and the caller steps back": """
        def go(way):
            robot.move(way)
            robot.mark(Mark.PATH)
            for onward in Direction:
                if robot.can_move(onward) and not robot.mark_at(onward):
                    if go(onward):
                        return True
                    robot.move(onward.opposite)
            return False
        go(S)
        """,
    "the caller moves and the callee steps back": """
        def go(back):
            robot.mark(Mark.PATH)
            for way in Direction:
                if robot.can_move(way) and not robot.mark_at(way):
                    robot.move(way)
                    go(way.opposite)
            if back:
                robot.move(back)
        go(None)
        """,
    "a helper walks and returns None": """
        def slide(way):
            if robot.can_move(way):
                robot.move(way)
                slide(way)
        for way in S, E, W:
            slide(way)
            robot.mark(Mark.PATH)
        """,
    "a path is walked by recursion": """
        def follow(ways):
            if ways:
                follow(ways[:-1])
                if robot.can_move(ways[-1]):
                    robot.move(ways[-1])
        follow([S, E, E, E])
        """,
}


@pytest.mark.parametrize("style", CORRECT)
def test_other_ways_to_step_back_are_not_blamed_even_if_the_run_fails(window, strategy_file, style):
    w = window("classic", strategy_file(CORRECT[style].rstrip() + "\n        1 / 0"))
    assert w.run_replay.run.ending.exception == "ZeroDivisionError"
    assert w.run_replay.run.moves > 3
    w.keys("J")
    assert w.app.notices.text == "No missing step back was found in this run."


@pytest.mark.parametrize("strategy", RECURSIVE)
@pytest.mark.parametrize("world", ["demo", "maze:S..#G/..##./...#."])
def test_no_bundled_strategy_is_blamed(window, strategy, world):
    assert not window(world, strategy).run_replay.lost_calls
