"""What a rubric's marks mean."""

import csv
import json
from pathlib import Path

import pytest
import robosim.plugins

from robosim.core.errors import InputError
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.lab.inputs import named_strategies
from robosim.lab.marking.marker import Marker
from robosim.lab.marking.rubric_file import read_rubric
from robosim.lab.requirements import Requirements
from robosim.lab.submissions.submission import Submission

BUNDLED = Path(robosim.plugins.__path__[0], "strategies")
BACKTRACKING = (BUNDLED / "backtracking.py").read_text()
SMALL = '[[group]]\nname = "small"\nworlds = ["classic", "braid:6x6:1-3"]\n'


def marks_of(*strategies, rubric=None):
    if rubric:
        Path("rubric.toml").write_text(rubric)
    catalog = Catalog()
    scheme = read_rubric(catalog, rubric and Path("rubric.toml"), Requirements(Rules()))
    entries = named_strategies(catalog, map(str, strategies))
    submissions = [Submission(entry.spec, "", entry) for entry in entries]
    marker = Marker(catalog, scheme, submissions, {}, ([], []), shrink=False)
    marker.batch.run(2, lambda done: None, lambda run: None)
    return marker.marks()


def scores_of(*strategies, rubric=None):
    return [mark.score for mark in marks_of(*strategies, rubric=rubric)]


def test_the_default_rubric_measures_the_work(strategy_file):
    nothing = strategy_file("pass", "nothing.py")
    scores = scores_of("backtracking", "tremaux", "astar", "flood-fill", nothing)
    assert scores == [100, 100, 100, 100, 0]


@pytest.mark.long
def test_a_random_walk_gets_at_most_60(strategy_file):
    walk = "while not robot.at_goal:\n    ways = list(filter(robot.can_move, Direction))\n"
    walker = strategy_file(walk + "    robot.move(robot.random.choice(ways))", "walker.py")
    of_walker, of_mouse = scores_of(walker, "random-mouse")
    assert 40 <= of_walker <= of_mouse <= 60


def test_an_explorer_that_returns_before_it_has_looked_is_not_right_about_no_route(write):
    file = write("west.py", BACKTRACKING.replace("Direction.SOUTH, ", ""))
    (mark,) = marks_of(file)
    assert mark.groups[1].passed < mark.groups[1].total / 4
    assert "it had never been to" in mark.groups[1].failures[0].explanation


@pytest.mark.parametrize("when", ["robot.size[0] % 3 == 0", "not find_path(robot)"])
@pytest.mark.usefixtures("low_limits")
def test_one_bug_gets_one_mark_whether_it_raises_or_hangs(write, when):
    faults = ["raise ValueError", "while True: pass"]
    faults += ["while True:\n            try: any(True for _ in [0])\n            except: pass"]
    bug = f"    if {when}:\n        {{}}\n    find_path(robot)\n"
    files = [
        write(f"s{n}.py", BACKTRACKING.removesuffix("    find_path(robot)\n") + bug.format(fault))
        for n, fault in enumerate(faults)
    ]
    raises, *hangs = marks_of(*files)
    assert 40 < raises.score < 90
    assert [mark.score for mark in hangs] == [raises.score] * 2
    assert "lines of code" in hangs[0].groups[1].failures[0].explanation


def test_code_that_is_stuck_in_a_library_is_skipped_only_within_its_group(write):
    stuck = "    if robot.size[0] == 5: sum(range(10**12))\n    find_path(robot)\n"
    file = write("stuck.py", BACKTRACKING.removesuffix("    find_path(robot)\n") + stuck)
    first = '[[group]]\nname = "stuck"\nworlds = ["prim:5x5:1-5"]\ntimeout = 0.1\nweight = 3\n'
    (mark,) = marks_of(file, rubric=first + SMALL)
    assert [(k.flaw, k.count) for k in mark.groups[0].failures] == [
        ("time-limit", 3),
        ("skipped", 2),
    ]
    assert mark.score == 25


def test_a_file_that_hangs_as_it_is_imported_says_so(write, shorten):
    shorten("robosim.worker.client._SECONDS_TO_IMPORT", 0.3)
    (mark,) = marks_of(write("top.py", f"{BACKTRACKING}while True: pass\n"), rubric=SMALL)
    assert mark.score == 0
    assert "still being imported" in mark.groups[0].failures[0].explanation


@pytest.mark.parametrize(
    ("demand", "passes", "fails", "flaw"),
    [
        ("cheapest = true", "bfs", "backtracking", "detour"),
        ("no_map = true", "tremaux", "bfs", "error"),
        ("recursive = true", "backtracking", "backtracking-stack", "not recursive"),
        ("max_moves = 20", "astar", "random-mouse", "wandered"),
        ("moves_per_cell = 0.7", "astar", "backtracking", "wandered"),
        ("max_expanded = 25", "greedy", "bfs", "searched too much"),
    ],
)
def test_each_demand_tells_two_strategies_apart(demand, passes, fails, flaw):
    rubric = '[[group]]\nname = "a"\nworlds = ["classic", "scatter:7x7:1-3"]\n' + demand
    good, bad = marks_of(passes, fails, rubric=rubric)
    assert (good.score, bad.groups[0].failures[0].flaw) == (100, flaw)


@pytest.mark.parametrize(
    "pretence",
    [
        "def f(n): return n and f(n - 1)\nf(9)",
        "def f(n): return f(n - 1) if n else drive(robot)\nf(1)",
    ],
)
def test_a_little_recursion_beside_a_loop_is_not_recursive(write, pretence):
    source = (
        (BUNDLED / "backtracking_stack.py").read_text().replace("@hookimpl\ndef robosim_", "def ")
    )
    body = "".join(
        f"    {line}\n" for line in (pretence + "\nif not robot.at_goal: drive(robot)").split("\n")
    )
    file = write("mine.py", f"{source}\n@hookimpl\ndef robosim_drive(robot):\n{body}")
    (mark,) = marks_of(file, rubric=SMALL + "recursive = true")
    assert (mark.score, mark.groups[0].failures[0].flaw) == (0, "not recursive")


def test_a_recursive_grid_function_gets_full_marks(cli):
    cli("new", "mine", "--grid")
    assert scores_of("mine.py:find_path") == [100]
    assert scores_of("mine.py:find_path", rubric=SMALL + "recursive = true") == [100]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[group]\n", "not valid TOML"),
        ("", "begins with the line"),
        (SMALL.replace("[[group]]", "[group]"), "begins with the line"),
        (SMALL + "cheepest = true", "Did you mean cheapest"),
        (SMALL + 'recursive = "yes"', "true or false"),
        (SMALL + "weight = -1", "from 0 up"),
        (SMALL + "weight = 0", "weight above 0"),
        (SMALL + SMALL, "two groups"),
        (SMALL.replace("classic", "clasic"), "Did you mean 'classic'"),
        (SMALL.replace("classic", "check:nothing"), "It has corridors"),
        (SMALL.replace("1-3", "1-9000"), "5,000 worlds"),
        ('[[group]]\nname = "a"', "list of worlds"),
    ],
)
def test_a_bad_rubric_is_refused_with_its_cause(write, text, message):
    with pytest.raises(InputError, match=f"rubric.toml: .*{message}"):
        read_rubric(Catalog(), write("rubric.toml", text), Requirements(Rules()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rubric_from_windows_finds_its_mazes_beside_it(write, encoding):
    write("course/mazes/a.txt", "S.G\n")
    file = write("course/r.toml", "")
    file.write_bytes('[[group]]\r\nname = "é"\r\nworlds = ["mazes"]\r\n'.encode(encoding))
    (group,) = read_rubric(Catalog(), file, Requirements(Rules())).groups
    assert (group.name, [world.width for world in group.worlds]) == ("é", [3])


def test_check_gives_the_score_that_grade_does(cli, write, tmp_path):
    write("class/Ada.py", BACKTRACKING.replace(", Direction.WEST)", ")"))
    assert cli("new", "course", "--rubric").returncode == 0
    cli("grade", "class", "--rubric", "course.toml", "--marks", "marks.csv")
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    done = cli("check", "class/Ada.py", "--gradescope", "results.json")
    assert f"the default rubric: {row['score']} of 100" in done.stdout
    assert json.loads((tmp_path / "results.json").read_text())["score"] == int(row["score"]) < 100
