"""`grade` and `check` find the search in a file with no hook, or say why they cannot call it."""

import csv
import json
from pathlib import Path

import pytest

from robosim import load_world, simulate
from robosim.core.errors import PluginError

FOR_LOOP = """
def around(maze, row, col):
    found = []
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]) and maze[r][c] != "#":
            found.append((r, c))
    return found

def search(maze, start, goal):
    routes, cells = {start: [start]}, [start]
    for cell in cells:
        for near in around(maze, *cell):
            if near not in routes:
                routes[near] = [*routes[cell], near]
                cells.append(near)
    return routes.get(goal)
"""
ROUNDS = FOR_LOOP.replace(
    "for cell in cells:", "for cell in (c for _ in maze * len(maze[0]) for c in [*routes]):"
)
TWO_FUNCTIONS = """
def enter(maze, row, col):
    inside = 0 <= row < len(maze) and 0 <= col < len(maze[0])
    return inside and maze[row][col] in ".G" and search(maze, row, col)

def search(maze, row, col):
    if maze[row][col] == "G":
        return True
    maze[row][col] = "+"
    return any(enter(maze, row + a, col + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])
"""
LOOP = "while todo:\n{0}    a, b = todo.pop()\n{0}    {1}[a][b] = 2\n"
UNCALLABLE = {
    "parameters": (
        "def walk(cells, todo):\n    " + LOOP.format("    ", "cells"),
        "no value for the parameters 'cells', 'todo' of walk",
    ),
    "global": (
        "plan = [input()]\ndef walk(start):\n    todo = [start]\n    "
        + LOOP.format("    ", "plan"),
        "walk cannot be given a maze. It uses the global 'plan'",
    ),
    "method": (
        "class Lab:\n    def walk(self, a, b):\n        return self.t[a][b] or self.walk(a + 1, b)",
        "walk is a method of the class Lab",
    ),
    "script": ("todo = [(0, 0)]\n" + LOOP.format("", "maze"), "is not in a function"),
    "silent": (
        "def walk(maze):\n    todo = [(0, 0)]\n    " + LOOP.format("    ", "maze"),
        "walk returns nothing",
    ),
}


def marks(cli):
    cli("grade", "class", "classic", "-j", 1, "--marks", "marks.csv")
    lines = Path("marks.csv").read_text("utf-8-sig").splitlines(keepends=True)
    return {row["student"]: row for row in csv.DictReader(lines)}


def test_grade_finds_a_search_that_has_no_while_and_does_not_call_itself(cli, write):
    write("class/append.py", FOR_LOOP)
    write("class/plus.py", FOR_LOOP.replace("cells.append(near)", "cells += [near]"))
    write("class/numbered.py", FOR_LOOP.replace("cell in cells", "_, cell in enumerate(cells)"))
    write("class/rounds.py", ROUNDS)
    write("class/two.py", TWO_FUNCTIONS)
    assert [row["score"] for row in marks(cli).values()] == ["100"] * 5


@pytest.mark.usefixtures("quick_check")
@pytest.mark.parametrize("options", [[], ["--gradescope", "results.json"]])
def test_check_takes_the_function_that_grade_would(cli, write, options):
    write("mine.py", FOR_LOOP)
    done = cli("check", "mine.py", *options)
    assert "its function search was marked" in done.stdout
    assert "100 of 100" in done.stdout


def test_grade_says_why_a_search_cannot_be_called(cli, write):
    for name, (source, _) in UNCALLABLE.items():
        write(f"class/{name}.py", source)
    source, reason = UNCALLABLE["method"]
    write("class/folder/main.py", "import lab")
    write("class/folder/lab.py", source)
    cell = {"cell_type": "code", "source": source}
    write("class/notebook.ipynb", json.dumps({"nbformat": 4, "cells": [cell]}))
    rows = marks(cli)
    for name, (_, expected) in UNCALLABLE.items():
        assert expected in rows[name]["note"]
        assert "@hookimpl" not in rows[name]["note"]
    assert reason in rows["folder"]["note"]
    assert reason in rows["notebook"]["note"]


def test_check_says_why_a_search_cannot_be_called(cli, write):
    source, reason = UNCALLABLE["global"]
    write("mine.py", source)
    done = cli("check", "mine.py")
    assert f"mine.py:2: {reason}" in done.stderr


@pytest.mark.parametrize("name", ["walk", "Lab.walk"])
def test_a_method_that_is_named_is_explained(write, name):
    source, reason = UNCALLABLE["method"]
    write("mine.py", source)
    with pytest.raises(PluginError, match=reason):
        simulate(load_world("classic"), f"mine.py:{name}")


@pytest.mark.parametrize(
    "source",
    [
        "def walk(robot, seen):\n    while not seen[robot.x][robot.y]: pass",
        "from robosim import hookimpl\n" + UNCALLABLE["parameters"][0],
    ],
)
def test_a_file_that_is_meant_to_have_a_hook_is_still_told_to_add_it(write, source):
    write("mine.py", source)
    with pytest.raises(PluginError, match="Add @hookimpl"):
        simulate(load_world("classic"), "mine.py")
