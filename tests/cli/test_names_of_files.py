"""Wildcards, names in a CSV file, and the choice among a student's files."""

import csv
import json
import os

import pytest

from robosim.cli import compare
from robosim.cli.wildcards import expand_wildcards


def test_wildcards_name_worlds_and_strategies(cli, write, strategy_file, tmp_path):
    for name in ("a1.txt", "a2.txt", "a33.txt"):
        write(f"week[1]/{name}", "SG\n")
    for name in ("zoé.py", "zed.py"):
        strategy_file("robot.move(E)", name)
    assert cli("compare", "week[1]/a?.txt", "-s", "z*.py", "--csv", "out.csv").returncode == 0
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfstrategy,")  # Excel needs this to read the names.
    rows = csv.DictReader(data.decode("utf-8-sig").splitlines())
    assert [(row["strategy"], row["world"][-6:]) for row in rows] == [
        (strategy, world) for strategy in ("zed", "zoé") for world in ("a1.txt", "a2.txt")
    ]


def test_a_star_may_still_be_a_wall(cli, write):
    write("maze.txt", "S*G\n...\n")
    assert json.loads(cli("solve", "m*.txt", "--wall", "*", "--json").stdout)["shortest"] == 4


@pytest.mark.parametrize(
    "words", ["maze:*", "-s mms:*", "--goal ?", "--csv *", "--wall=*", "nothing*.txt", "-s"]
)
def test_other_words_are_not_expanded(write, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    for name in ["x", "--wall=x", *([] if os.name == "nt" else ["maze:x", "mms:x"])]:
        write(name, "")
    assert expand_wildcards(compare.command, words.split()) == words.split()


def test_the_null_device_takes_a_file(cli):
    assert cli("generate", "classic", "-o", os.devnull).returncode == 0


def test_grade_passes_over_only_real_tests_and_says_so(cli, write, strategy_file):
    for name in ("ann/shortest_path.py", "bob/latest_version.py", "cy/test_only.py", "di/mine.py"):
        strategy_file("robot.move(E)", f"class/{name}")
    tests = ("test_mine.py", "mine_test.py", "conftest.py")
    for name in tests:
        strategy_file("pass", f"class/di/{name}")
    for name in ("ann/a.py", "bob/a.py", "cy/a.py", "ed/a.py", "ed/b.py"):
        write(f"class/{name}", "")
    done = cli("grade", "class", "maze:SG")
    table = [line.split()[:2] for line in done.stdout.splitlines() if "%" in line]
    assert dict(table) == {"ann": "100%", "bob": "100%", "cy": "100%", "di": "100%", "ed": "0%"}
    assert "mine.py was marked, and not conftest.py, mine_test.py, test_mine.py." in done.stdout
    assert "a.py was marked, and not b.py." in done.stdout
