import re
from pathlib import Path

import pytest
import robosim.plugins
from shells import split_command

from robosim import load_world, simulate
from robosim.adapters import find_strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.lab.requirements import Requirements
from robosim.lab.shrink import cuts

STRATEGIES = Path(robosim.plugins.__path__[0], "strategies")
TEXTBOOK = (STRATEGIES / "backtracking.py").read_text()
DOC = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text("utf-8")
BUGS = {
    "no visited mark": ("    robot.mark(Mark.PATH)\n", "", "error", "going round the same 2 cells"),
    "no step back": ("robot.move(way.opposite)", "pass", "gave-up", "the goal was"),
    "a way left out": (", Direction.WEST)", ")", "gave-up", "the goal was 1 step away"),
    "a dropped result": (
        "if find_path(robot):\n                return True",
        "find_path(robot)",
        "gave-up",
        "reached the goal at move 1 and walked on",
    ),
    "no base case": ("if robot.at_goal:", "if False:", "gave-up", "walked on"),
    "no wall test": ("robot.can_move(way) and ", "", "crashed", r"walked north into .* line 15"),
    "back the wrong way": ("way.opposite", "way", "crashed", "walked .* into .* line 18"),
    "no move": ("            robot.move(way)\n", "", "error", "without moving.*base case"),
    "only the first way": (
        "# step back",
        "\n            return False",
        "gave-up",
        r"returned at \(\d, \d\); the goal was",
    ),
    "a word for a way": ("robot.move(way)", 'robot.move("north")', "error", "Direction.NORTH"),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_classic_bug_is_shown_on_a_tiny_maze_that_no_cut_keeps_failing(cli, write, bug):
    old, new, outcome, said = BUGS[bug]
    assert old in TEXTBOOK
    mine = write("my bug.py", TEXTBOOK.replace(old, new))
    done = cli("check", mine.name)
    assert done.returncode == 1
    assert re.search(f"^{outcome}: .*{said}", done.stdout, re.M), done.stdout

    _, _, saved, _, strategy, *_ = split_command(done.stdout.splitlines()[-1])
    world = load_world(mine.parent / saved)
    assert strategy == mine.name
    assert world.width * world.height <= 25
    # `check` stops an endless recursion sooner than `simulate` does.
    assert simulate(world, mine).explanation.replace("10,000 deep", "2,000 deep") in done.stdout
    smaller = (cut for cut in cuts(world) if cut != world and cut.start not in cut.goals)
    assert all(simulate(cut, mine).outcome != outcome for cut in smaller)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "shortest"), re.findall(r"\| `(.+?)` \| \w+ \| yes \| (\w+)", DOC)
)
def test_every_complete_strategy_passes(cli, name, shortest):
    options = ["--shortest"] * (shortest == "yes") + ["--all-goals"] * (name == "tour")
    done = cli("check", name, "--timeout", 20, *options)
    assert done.returncode == 0, done.stdout


@pytest.mark.usefixtures("quick_check")
def test_a_wall_follower_passes_only_what_it_promises(cli):
    assert "going round the same" in cli("check", "left-hand", "--max-moves", 1000).stdout
    assert cli("check", "left-hand", "--perfect").returncode == 0


@pytest.mark.usefixtures("quick_check")
def test_shortest_finds_a_detour(cli):
    done = cli("check", "backtracking", "--shortest")
    assert re.search(r"detour: .* path of 3 steps; the shortest is 1", done.stdout), done.stdout


def test_a_run_in_a_tiny_maze_gets_one_second_by_default():
    strategy = find_strategy(Catalog(), "backtracking")
    requirements = Requirements(Rules(), tight_limits=True)
    assert requirements.rules_for(strategy, load_world("maze:SG")).timeout == 1


@pytest.mark.usefixtures("quick_check")
def test_a_hang_is_reported_and_the_rest_skipped(cli, strategy_file):
    done = cli("check", strategy_file("while True: pass"), "--timeout", 0.1)
    assert done.returncode == 1
    assert "time-limit: " in done.stdout
    assert "skipped" in done.stdout


@pytest.mark.usefixtures("quick_check")
def test_state_kept_in_a_file_does_not_leak_from_maze_to_maze(cli, write):
    source = TEXTBOOK.replace(
        "    find_path(robot)\n", "    RUNS.append(1)\n    len(RUNS) > 1 or find_path(robot)\n"
    )
    assert cli("check", write("mine.py", source + "RUNS = []\n")).returncode == 0


@pytest.mark.usefixtures("quick_check")
def test_a_file_of_the_same_name_is_kept(cli, write):
    mine = write("left-hand-fails.txt", "my notes")
    assert "left-hand-fails-2.txt" in cli("check", "left-hand", "--max-moves", 100).stdout
    assert mine.read_text() == "my notes"


def test_a_strategy_that_keeps_its_route_in_a_file_passes_with_full_marks(cli, strategy_file):
    body = """
        import json, pathlib
        file = pathlib.Path("route.json")
        file.write_text(json.dumps(robot.map.shortest_path() or []))
        robot.follow(json.loads(file.read_text()))
    """
    done = cli("check", strategy_file(body))
    assert (done.returncode, "100 of 100" in done.stdout) == (0, True), done.stdout


def test_a_file_that_does_not_load_is_unusable_input(cli, write):
    done = cli("check", write("mine.py", "def oops(:"))
    assert (done.returncode, done.stdout) == (2, "")
    assert "mine.py:1: SyntaxError" in done.stderr


@pytest.mark.usefixtures("quick_check")
def test_state_kept_in_a_helper_module_does_not_leak_from_maze_to_maze(cli, write):
    write("notebook.py", "RUNS = []")
    once = "    notebook.RUNS.append(1)\n    len(notebook.RUNS) > 1 or find_path(robot)\n"
    source = "import notebook\n" + TEXTBOOK.replace("    find_path(robot)\n", once)
    assert cli("check", write("mine.py", source)).returncode == 0
