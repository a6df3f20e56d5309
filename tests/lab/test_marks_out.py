"""The marks file, the feedback pages, the class's page and Gradescope's results."""

import csv
import html
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import robosim
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.lab.failures import MOST_REPLAYS, Failure
from robosim.lab.inputs import named_strategies
from robosim.lab.marking.class_page import class_page
from robosim.lab.marking.feedback import feedback_names, feedback_page
from robosim.lab.marking.gradescope import results_json
from robosim.lab.marking.marks import FLAWS, FailureKind, GroupMark, Mark
from robosim.lab.marking.marks_file import marks_csv
from robosim.lab.marking.wording import ADVICE
from robosim.lab.messages import ReplayReport
from robosim.lab.submissions.submission import Submission
from robosim.worker.client import Worker
from robosim.worker.job import Job

REPLAY = ReplayReport('<div class="robosim-replay" data-replay="x"></div>', "")
COPY_FLAG = "It is a copy of a bundled strategy."
FULL = GroupMark("Goal", "Reach the goal.", 100, 100, 4, 4, ())
EMPTY = FULL._replace(points=0, passed=0)
NOTHING = Mark(Submission("Bo", "8", None), (EMPTY,), ("There is only essay.pdf.",))


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    file = tmp_path_factory.mktemp("Teacher Home") / "solver.py"
    file.write_text("def solve(robot):\n    raise ValueError('<b>bold</b> ' + __file__)\n")
    file.with_name("tiny.txt").write_text("S#\n..\n.G\n")
    (entry,) = named_strategies(Catalog(), [f"{file}:solve"])
    with Worker() as worker:
        run = worker.run(
            Job(entry.strategy, robosim.load_world(file.with_name("tiny.txt")), Rules())
        )
    kind = FailureKind("error", 1, "tiny", run.explanation)
    group = FULL._replace(points=75.96, passed=3, failures=(kind,))
    failure = Failure(entry, run, "error", f"robosim watch tiny -s {file}", "It must recurse.")
    return Mark(Submission("Zoë <i>", "007", entry), (group,), (COPY_FLAG,), failure=failure)


def test_the_marks_file_has_a_row_for_each_student(failed):
    interrupted = Mark(Submission("=1+1", "1234567890123456", failed.submission.entry), None)
    text = marks_csv([interrupted, failed, NOTHING])
    assert text.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert [(r["student"], r["id"], r["score"], r["Goal (of 100)"]) for r in rows] == [
        ("'=1+1", "1234567890123456", "", ""),
        ("Zoë <i>", "007", "75", "75.9"),
        ("Bo", "8", "0", "0"),
    ]
    assert "interrupted" in rows[0]["note"]
    assert (rows[1]["note"], rows[1]["id_text"]) == (COPY_FLAG, "id 007")


def test_feedback_names_hold_the_name_and_the_id():
    people = [("Zoë O'Neil", "7"), ("ann", "ann"), ("Ann", "Ann"), ("con", "con"), ("../..", "?")]
    names = feedback_names([Submission(name, id, None) for name, id in people])
    assert names == ["Zoë_O_Neil_7.html", "ann.html", "Ann-2.html", "con-2.html", "student.html"]


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.tuples(st.text(max_size=200) | st.text("aA-2"), st.text("aA-2/"))))
def test_feedback_names_are_unique_and_safe(people):
    names = feedback_names([Submission(name, id, None) for name, id in people])
    assert len({name.casefold() for name in names}) == len(people)
    for name in names:
        assert re.fullmatch(r'[^\x00-\x20<>:"/\\|?*.]+\.html', name)
        assert len(name.encode()) < 140


@pytest.mark.parametrize("write", [lambda mark: feedback_page(mark, "Mazes"), results_json])
def test_a_student_sees_the_failure_but_no_folder_or_teachers_note(failed, write):
    text = html.unescape(write(failed))
    assert "It must recurse." in text
    assert ADVICE["error"].look_at in text
    assert "-s solver.py:solve" in text
    assert "S#/../.G" in text
    assert "Teacher Home" not in text
    assert COPY_FLAG not in text
    assert "There is only essay.pdf." in write(NOTHING)


def test_a_students_text_stays_text(failed):
    for page in feedback_page(failed, "Mazes"), class_page("Mazes", [], [failed], []):
        assert "&lt;b&gt;bold" in page
        assert "<b>bold" not in page
        assert "Zoë <i>" not in page


def test_feedback_has_the_replay_or_else_the_maze_as_text(failed):
    assert '<pre class="maze">' in feedback_page(failed, "Mazes")
    page = feedback_page(failed._replace(replay=REPLAY), "Mazes")
    assert REPLAY.html in page
    assert 'id="robosim-player"' in page


def test_the_command_for_student_suits_a_notebook_and_any_shell(failed):
    entry = failed.failure.entry._replace(spec="week 1/my maze.ipynb:solve")
    output = json.loads(results_json(failed._replace(failure=failed.failure._replace(entry=entry))))
    assert "save your code as my maze.py," in output["output"]
    assert 'robosim watch "maze:S#/../.G" -s "my maze.py:solve"' in output["output"]


def test_feedback_on_a_full_score_and_on_no_score(failed):
    page = feedback_page(Mark(failed.submission, (FULL,)), "Mazes")
    assert "Well done" in page
    assert "went wrong" not in page
    assert "interrupted" in feedback_page(Mark(failed.submission, None), "Mazes")


def test_every_flaw_has_advice():
    assert ADVICE.keys() == FLAWS.keys()


def test_the_class_page_counts_students_and_limits_replays(failed):
    others = [NOTHING, Mark(failed.submission, (FULL,)), Mark(failed.submission, None)]
    page = class_page("Mazes", [], [failed._replace(replay=REPLAY)] * 70 + others, [])
    assert page.count(REPLAY.html) == MOST_REPLAYS
    assert "Median <b>75</b>" in page
    for counted in "0–9: 1 student", "70–79: 70 students", "100: 1 student", "Goal: 70":
        assert counted in page
    assert "It must recurse." in page


def test_the_class_page_needs_no_score(failed):
    assert "interrupted" in class_page("Mazes", [], [Mark(failed.submission, None)], [])


def test_gradescope_gets_a_test_for_each_group(failed):
    results = json.loads(results_json(failed))
    (test,) = results["tests"]
    assert (results["score"], results["output_format"]) == (75, "text")
    assert (test["name"], test["score"], test["max_score"]) == ("Goal", 75.9, 100)
    assert (test["status"], test["output_format"]) == ("failed", "text")
    full = json.loads(results_json(Mark(failed.submission, (FULL,))))
    assert (full["score"], full["tests"][0]["status"]) == (100, "passed")
    assert json.loads(results_json(NOTHING))["score"] == 0
