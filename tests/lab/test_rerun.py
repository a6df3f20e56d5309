"""A failure is run again to record its code."""

import re
from dataclasses import replace

import numpy as np
import pytest

from robosim.adapters import find_strategy
from robosim.core.recording.events import Kind
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.lab.failures import Failure, worth_replaying
from robosim.lab.inputs import BatchEntry
from robosim.lab.private_folder import PrivateFolder
from robosim.lab.rerun import ONLY_THE_BEGINNING, WITHOUT_CODE, record_failure
from robosim.lab.tester import Requirements, StrategyTester
from robosim.page.notes import ReplayNotes
from robosim.replay.replay import finished_replay
from robosim.replay.views import Views
from robosim.worker.runner import Runner


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


@pytest.fixture
def mark(runner, tmp_path):
    """Mark a file as `grade` does. Returns the arguments for `record_failure`."""

    def mark_file(path, function="", **rules):
        catalog = Catalog([])
        strategy = find_strategy(catalog, f"{path}{function}")
        folder = PrivateFolder(strategy, path.parent, tmp_path)
        world = open_world(catalog, "maze:S...G")
        tester = StrategyTester(runner, strategy, Requirements(Rules(**rules)), folder=folder)
        return tester.run(world), strategy, folder

    return mark_file


def test_the_code_is_recorded_in_a_private_folder(mark, strategy_file, tmp_path):
    body = """
        open("scribble.txt", "x").close()
        robot.move(E)
        open("missing.txt")
    """
    marked, *rest = mark(strategy_file(body, "class/mine.py"))
    recording, remark = record_failure(marked, *rest)
    assert remark == ""
    assert recording.trace.count(Kind.LINE) == 3
    assert recording.result is marked
    assert marked.ending.file == recording.main_file
    assert "scribble" in recording.sources[marked.ending.file]
    assert not (tmp_path / "class" / "scribble.txt").exists()


@pytest.mark.parametrize(
    ("body", "outcome"),
    [
        ("n = 0\nwhile True:\n    n += 1", "time-limit"),
        ("while True: robot.move(E); robot.move(W)", "move-limit"),
    ],
)
def test_only_the_beginning_of_an_endless_run_is_recorded(mark, strategy_file, body, outcome):
    limit = {"timeout": 0.1} if outcome == "time-limit" else {}
    marked, *rest = mark(strategy_file(body, "class/mine.py"), **limit)
    recording, remark = record_failure(marked, *rest)
    assert remark == ONLY_THE_BEGINNING
    assert recording.trace.has(Kind.LINE)
    assert not recording.trace.has(Kind.CODE_STOPPED)
    assert recording.result.outcome == outcome
    assert recording.result.explanation == marked.explanation


def test_the_page_of_an_endless_run_does_not_give_the_length_of_its_beginning(mark, strategy_file):
    body = "while True: robot.move(E); robot.move(W)"
    recording, _ = record_failure(*mark(strategy_file(body, "class/mine.py")))
    notes = ReplayNotes(finished_replay([recording]), Views(), max_moments=30)
    list(notes.capture_all())
    assert re.search(r"cut at step \d+\. .* 1,000,000 moves", notes.notice())


@pytest.mark.parametrize("second_time", ["robot.move(E)", "[robot.move(E) for _ in 'abc']", "1/0"])
def test_a_run_that_goes_otherwise_is_shown_as_it_was_marked(
    mark, strategy_file, tmp_path, second_time
):
    body = f"""
        import os
        robot.move(E)
        if os.path.exists({str(tmp_path / "second")!r}):
            {second_time}
    """
    marked, *rest = mark(strategy_file(body, "class/mine.py"))
    (tmp_path / "second").touch()
    recording, remark = record_failure(marked, *rest)
    assert (remark, recording.sources) == (WITHOUT_CODE, {})
    assert (recording.result.outcome, recording.trace.count(Kind.MOVE)) == ("gave-up", 1)


def test_endless_recursion_keeps_its_code(mark, strategy_file):
    body = "def go():\n    robot.move(E); robot.move(W); go()\ngo()"
    recording, remark = record_failure(*mark(strategy_file(body, "class/mine.py")))
    assert (remark, recording.result.ending.exception) == ("", "RecursionError")
    assert recording.trace.count(Kind.CALL) > 1000


def test_the_search_of_a_grid_function_is_followed(mark, write):
    source = """
        def solve(maze, start, goal):
            row, column = start
            for column in range(3):
                seen = maze[row][column]
    """
    recording, remark = record_failure(*mark(write("class/mine.py", source), ":solve"))
    assert (remark, recording.table_name) == ("", "maze")
    assert recording.result.outcome == "gave-up"


def test_each_strategy_gets_a_replay_before_any_gets_two(mark, strategy_file):
    run, strategy, _ = mark(strategy_file("pass", "class/mine.py"))
    unusable = replace(run, ending=replace(run.ending, unusable=True))
    huge = replace(run, world=World.from_blocks(np.zeros((501, 500), bool), (0, 0), [(1, 0)]))
    failures = [
        Failure(BatchEntry(replace(strategy, name=name[0]), ""), each, "", name)
        for name, each in {
            "x1": unusable,
            "y1": huge,
            "a1": run,
            "a2": run,
            "a3": run,
            "b1": run,
        }.items()
    ]
    assert [failure.command for failure in worth_replaying(failures, 3)] == ["a1", "b1", "a2"]


def test_a_strategy_that_sleeps_is_recorded_to_its_end(mark, strategy_file):
    body = "import time\ntime.sleep(60)\nrobot.move(E)"
    recording, remark = record_failure(*mark(strategy_file(body, "class/mine.py")))
    assert (remark, recording.trace.count(Kind.LINE)) == ("", 3)
