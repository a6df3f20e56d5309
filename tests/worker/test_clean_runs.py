"""A strategy file behaves as under `python FILE`, and nothing passes from one run to the next."""

import csv
import json
import os
import sys

import pytest

from robosim import load_world, simulate

CORRIDOR = "maze:SG"
FOUR_CORRIDORS = [f"maze:SG{'.' * n}" for n in range(4)]


def outcomes(cli, tmp_path, *words, env=None):
    done = cli(*words, *FOUR_CORRIDORS, "--csv", "out.csv", "--force", env=env)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return [row["outcome"] for row in csv.DictReader(file)], done.stdout


def with_top_level(path, code):
    path.write_text(f"{code}\n{path.read_text()}")
    return path


FIRST_RUN_ONLY = {
    "a package": "from lib import state\nstate.RUNS.append(1)\nfirst = len(state.RUNS) == 1",
    "a folder with no __init__": "import bare.state\nbare.state.RUNS.append(1)\n"
    "first = len(bare.state.RUNS) == 1",
    "another folder": "import sys\nsys.path.append('lib')\nimport state\nstate.RUNS.append(1)\n"
    "first = len(state.RUNS) == 1 and sys.path.count('lib') == 1",
    "builtins": "import builtins\nfirst = not hasattr(builtins, 'seen')\nbuiltins.seen = 1",
    "the robot's class": "first = not hasattr(robot, 'seen')\ntype(robot).seen = 1",
    "the environment": "import os\nfirst = 'SEEN' not in os.environ\nos.environ['SEEN'] = '1'",
    "a logger": "import logging\nlog = logging.getLogger('mine')\nfirst = not log.handlers\n"
    "log.addHandler(logging.StreamHandler())",
    "the current folder": "import os\nfirst = os.path.isdir('lib')\nos.chdir('lib')",
}


@pytest.mark.parametrize("place", FIRST_RUN_ONLY)
def test_state_does_not_reach_the_next_run(cli, write, strategy_file, tmp_path, monkeypatch, place):
    for name in ("lib/state.py", "lib/__init__.py", "bare/state.py"):
        write(name, "RUNS = []")
    path = strategy_file(FIRST_RUN_ONLY[place] + "\nif first: robot.move(E)")
    assert outcomes(cli, tmp_path, "compare", "-s", "mine.py", "-j", 1)[0] == ["solved"] * 4
    monkeypatch.chdir(tmp_path)
    assert [simulate(load_world(CORRIDOR), path).outcome for _ in range(2)] == ["solved"] * 2
    assert not list(tmp_path.rglob("__pycache__"))


def test_an_installed_plugin_and_its_helpers_start_clean(cli, write, strategy_file, tmp_path):
    site = "site-packages"
    write(f"{site}/kit/__init__.py", "RUNS = []")
    write(f"{site}/kit_notes.py", "RUNS = []")
    body = "import kit, kit_notes\nfor runs in (RUNS, kit.RUNS, kit_notes.RUNS): runs.append(1)\n"
    body += "if RUNS == kit.RUNS == kit_notes.RUNS == [1]: robot.move(E)"
    with_top_level(strategy_file(body, f"{site}/kit/once.py"), "RUNS = []")
    write(f"{site}/kit-1.dist-info/METADATA", "Name: kit\nVersion: 1\n")
    write(f"{site}/kit-1.dist-info/RECORD", "kit/once.py,,\nkit_notes.py,,\n")
    write(f"{site}/kit-1.dist-info/entry_points.txt", "[robosim]\nonce = kit.once\n")
    env = {"PYTHONPATH": str(tmp_path / site)}
    assert outcomes(cli, tmp_path, "compare", "-s", "once", "-j", 1, env=env)[0] == ["solved"] * 4


def test_a_thread_left_running_does_not_reach_the_next_run(cli, strategy_file, tmp_path):
    strategy_file(
        """
        import threading
        alone = not any(thread.name == "left" for thread in threading.enumerate())
        def chalk():
            while True: robot.mark(Mark.PATH)
        threading.Thread(target=chalk, name="left").start()
        if alone: robot.move(E)
        """
    )
    assert outcomes(cli, tmp_path, "compare", "-s", "mine.py", "-j", 1)[0] == ["solved"] * 4


def test_two_folders_each_have_their_own_package(write, strategy_file):
    moves = []
    for steps in (1, 2):
        write(f"{steps}/lib/__init__.py", f"STEPS = {steps}")
        path = strategy_file(
            "import lib\nfor _ in range(lib.STEPS): robot.move(E)", f"{steps}/m.py"
        )
        moves.append(simulate(load_world("maze:S.G"), path).moves)
    assert moves == [1, 2]
    assert "lib" not in sys.modules


@pytest.mark.parametrize("name", ["queue", "json", "random", "heapq", "colorsys"])
def test_the_authors_module_wins_over_the_standard_one(cli, write, strategy_file, name):
    write(f"{name}.py", "STEPS = 1")
    path = strategy_file(f"import {name}\nfor _ in range({name}.STEPS): robot.move(E)")
    assert cli("solve", CORRIDOR, "-s", "mine.py").returncode == 0
    before = sys.modules.get(name)
    assert simulate(load_world(CORRIDOR), path).outcome == "solved"
    assert sys.modules.get(name) is before


@pytest.mark.new_pythons
def test_a_library_is_imported_once(cli, strategy_file, tmp_path):
    strategy_file("import numpy\nfor _ in numpy.ones(1): robot.move(E)")
    assert outcomes(cli, tmp_path, "compare", "-s", "mine.py", "-j", 1)[0] == ["solved"] * 4


def test_the_standard_streams_are_real_ones(cli, strategy_file):
    strategy_file(
        """
        import io, sys
        sys.stdout.buffer.write("é".encode()[:1]), sys.stdout.buffer.write("é\\n".encode()[1:])
        sys.stderr.reconfigure(line_buffering=True)
        print(len(sys.argv), sys.stdout.isatty(), file=sys.stderr)
        sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
        print("wrapped")
        """
    )
    assert cli("solve", CORRIDOR, "-s", "mine.py").stderr == "é\n1 False\nwrapped\n"


@pytest.mark.new_pythons
def test_random_is_seeded_before_the_top_level_runs(cli, strategy_file):
    path = strategy_file("for _ in range(TURNS): robot.move(E), robot.move(W)")
    with_top_level(path, "import random\nTURNS = random.randrange(10_000)")
    here = [simulate(load_world(CORRIDOR), path, seed=seed).moves for seed in (1, 1, 2)]
    there = json.loads(cli("solve", CORRIDOR, "-s", "mine.py", "--seed", 1, "--json").stdout)
    assert here[0] == here[1] == there["moves"] != here[2]


def test_sleep_returns_at_once_in_a_batch(cli, strategy_file, tmp_path):
    with_top_level(strategy_file("sleep(1000)\nrobot.move(E)"), "from time import sleep")
    assert outcomes(cli, tmp_path, "compare", "-s", "mine.py")[0] == ["solved"] * 4


def test_each_student_runs_in_a_private_copy_of_their_folder(cli, write, strategy_file, tmp_path):
    body = """
        import os
        steps = int(open("steps.txt").read())
        open("steps.txt", "w").write("0")
        if not os.path.exists("log.txt"):
            for _ in range(steps): robot.move(E)
        open("log.txt", "w").close()
    """
    for folder in ("class", "class/ann/src"):
        write(f"{folder}/steps.txt", "1")
        strategy_file(
            "import random\nrandom.random()\n" + body.replace("\n" + " " * 8, "\n"),
            f"{folder}/solver.py",
        )
    write("class/random.py", "def oops(:")
    (tmp_path / "temp").mkdir()
    env = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path / "temp"))
    found, printed = outcomes(cli, tmp_path, "grade", "class", env=env)
    assert found == ["solved"] * 4 + ["error"] * 4 + ["solved"] * 4
    assert f"{tmp_path / 'class' / 'random.py'}:1: SyntaxError" in printed
    assert [path.read_text() for path in tmp_path.rglob("steps.txt")] == ["1", "1"]
    assert not list(tmp_path.rglob("log.txt"))
    assert os.listdir(tmp_path / "temp") == []  # noqa: PTH208


def test_check_counts_the_skipped_mazes(cli, strategy_file):
    strategy_file(
        """
        while robot.size == (5, 1): pass
        robot.follow(robot.map.shortest_path() or [])
        """
    )
    done = cli("check", "mine.py", "--timeout", 0.2)
    kinds_of_maze = done.stdout.partition("\n\n")[0]
    lines = [line.split() for line in kinds_of_maze.splitlines()]
    passed = sum(int(words[words.index("of") - 1]) for words in lines if "of" in words)
    assert passed > 3
    assert f"passed {passed} and failed 3. The other {269 - passed - 3} were skipped" in done.stdout


def test_no_more_workers_run_at_once_than_were_asked_for(cli, strategy_file, tmp_path):
    body = f"""
        import os, psutil
        folder = {str(tmp_path / "pids")!r}
        others = set(map(int, os.listdir(folder))) & set(psutil.pids()) - {{os.getpid()}}
        open(os.path.join(folder, str(os.getpid())), "w").close()
        while not others: pass
    """
    (tmp_path / "pids").mkdir()
    for name in "ab":
        strategy_file(body, f"class/{name}.py")
    done = cli("grade", "class", CORRIDOR, "-j", 1, "--timeout", 0.2)
    assert done.stdout.count("1 time-limit") == 2
