import subprocess
import sys
import tomllib

import pytest
from shells import split_command

from robosim.testing import assert_solves, world_from


@pytest.mark.parametrize("model", [[], ["--from", "astar"]])
def test_a_new_strategy_works_by_the_command_that_is_printed(cli, model):
    printed = cli("new", "my robot", *model).stdout
    command = next(line for line in printed.splitlines() if "robosim watch" in line)
    assert "solved" in cli(*split_command(command)[1:]).stdout


def test_new_keeps_a_file_that_exists(cli, write):
    mine = write("mine.py", "precious")
    assert cli("new", "mine").returncode == 2
    assert mine.read_text() == "precious"


def test_a_new_package_has_an_entry_point_and_a_test_that_passes(cli, tmp_path):
    assert cli("new", "zig-zag", "--package").returncode == 0
    project = tomllib.loads((tmp_path / "zig-zag/pyproject.toml").read_text())["project"]
    assert (tmp_path / "zig-zag" / f"{project['entry-points']['robosim']['zig-zag']}.py").is_file()
    subprocess.run([sys.executable, "-m", "pytest", "-q", "zig-zag"], cwd=tmp_path, check=True)


def test_a_failed_assertion_shows_the_marked_maze_and_the_explanation():
    maze = """
        S..
        .#.
        G..
    """
    assert assert_solves("bfs", world_from(maze), shortest=True).path_length == 2
    with pytest.raises(AssertionError, match=r"(?s)detour: .* the shortest is 2.*S\+\+\n\.#\+"):
        assert_solves("backtracking", maze, shortest=True)
