import csv
import html
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import robosim.plugins
from shells import mms, split_command

TEXTBOOK = Path(robosim.plugins.__path__[0], "strategies", "backtracking.py").read_text()
NO_WEST = TEXTBOOK.replace(", Direction.WEST)", ")")


def rows(path, *without):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [{k: v for k, v in row.items() if k not in without} for row in csv.DictReader(file)]


@pytest.mark.new_pythons
def test_compare_ranks_explorers_apart_and_does_not_depend_on_the_cores(cli, tmp_path):
    command = ["compare", "braid:8x8:1-30", "island", "--max-moves", 5000]
    command += [
        word for name in ("left-hand", "bfs", "backtracking-random") for word in ("-s", name)
    ]
    one, three = (cli(*command, "-j", n, "--csv", f"{n}.csv") for n in (1, 3))
    assert rows(tmp_path / "1.csv", "seconds") == rows(tmp_path / "3.csv", "seconds")
    assert len(rows(tmp_path / "1.csv")) == 93
    order = r"explorers.*1\. backtracking-random +31/31.*2\. left-hand +30/31.*map users.*1\. bfs"
    assert re.search(order, one.stdout, re.S), one.stdout
    assert three.returncode == 1


def test_strategies_that_write_files_do_not_spoil_each_others_runs(cli, strategy_file, tmp_path):
    body = """
        import json, pathlib
        with open("log.txt", "a") as log:
            print(robot.size, file=log)
        file = pathlib.Path("route.json")
        file.write_text(json.dumps(robot.map.shortest_path()))
        sum(range(50_000))
        robot.follow(json.loads(file.read_text()))
    """
    names = [strategy_file(body, name) for name in ("one.py", "two.py")]
    words = [word for name in (*names, "bfs") for word in ("-s", name)]
    done = cli("compare", "prim:6x6:1-40", *words, "-j", 3, "--csv", "out.csv")
    assert [row["outcome"] for row in rows(tmp_path / "out.csv")] == ["solved"] * 120
    assert done.returncode == 0
    assert len((tmp_path / "log.txt").read_text().splitlines()) == 80


KEEPS_IN_A_DATABASE = """
    import json, sqlite3
    base = sqlite3.connect("routes.db", isolation_level=None)
    base.execute("create table if not exists routes (cells)")
    base.execute("delete from routes")
    base.execute("insert into routes values (?)", [json.dumps(robot.map.shortest_path())])
    sum(range(200_000))
    robot.follow(json.loads(base.execute("select cells from routes").fetchone()[0]))
    base.close()
"""
KEEPS_THROUGH_A_PROGRAM = """
    import json, os, pathlib
    route = [list(cell) for cell in robot.map.shortest_path()]
    os.system(f"echo {route} > route.json")
    sum(range(200_000))
    robot.follow(json.loads(pathlib.Path("route.json").read_text()))
"""


@pytest.mark.parametrize("body", [KEEPS_IN_A_DATABASE, KEEPS_THROUGH_A_PROGRAM], ids=["db", "echo"])
def test_a_file_that_python_does_not_open_itself_is_not_spoilt_either(cli, strategy_file, body):
    done = cli("compare", "prim:6x6:1-16", "-s", strategy_file(body), "-j", 3)
    assert (done.returncode, "16/16" in done.stdout) == (0, True), done.stdout


def test_a_mouse_that_writes_a_file_runs_alone(cli, write, tmp_path):
    mouse = """
        import time
        for word in ("begins", "ends"):
            with open("logs/runs.txt", "a") as log:
                print(word, file=log)
            time.sleep(0.05)
        print("moveForward", flush=True)
        input()
    """
    write("logs/runs.txt", "")
    worlds = ["maze:G/S", "maze:G./S.", "maze:G#/S#", "maze:G../S.."]
    done = cli("compare", *worlds, "-s", mms(sys.executable, write("mouse.py", mouse)), "-j", 3)
    assert "4/4" in done.stdout
    assert (tmp_path / "logs" / "runs.txt").read_text().split() == ["begins", "ends"] * 4


def test_failing_the_hard_maze_does_not_lower_an_average(cli, write):
    write(
        "lazy.py",
        TEXTBOOK.replace("    find_path(robot)\n", "    robot.size[0] > 9 or find_path(robot)\n"),
    )
    table = cli("compare", "classic", "spiral", "-s", "lazy.py", "-s", "backtracking").stdout
    assert re.search(r"1\. backtracking +2/2 +50 .*\n2\. lazy +1/2 +50\*", table), table


def test_an_unreadable_file_in_a_folder_is_reported_and_the_rest_go_on(cli, write, tmp_path):
    for name, text in {"m10.txt": "S.G", "m2.txt": "SG", "notes.txt": "Dear class"}.items():
        write(f"mazes/{name}", text)
    done = cli("compare", "mazes", "-s", "bfs", "-s", "tremaux", "--csv", "out.csv")
    assert (done.returncode, done.stderr.count("notes.txt")) == (0, 1)
    assert [Path(row["world"]).name for row in rows(tmp_path / "out.csv")] == [
        "m2.txt",
        "m10.txt",
    ] * 2
    assert cli("compare", "mazes/notes.txt", "classic", "-s", "bfs").returncode == 2


@pytest.mark.parametrize("jobs", [1, 4])
def test_after_three_timeouts_in_world_order_the_rest_are_skipped(
    cli, strategy_file, tmp_path, jobs
):
    strategy_file("while robot.size[0] % 2: pass")
    worlds = [f"prim:{width}x2" for width in range(2, 12)]
    cli("compare", *worlds, "-s", "mine.py", "--timeout", 0.1, "-j", jobs, "--csv", "out.csv")
    found = rows(tmp_path / "out.csv")
    assert [row["outcome"] for row in found] == ["gave-up", "time-limit"] * 3 + ["skipped"] * 4
    assert len({row["explanation"] for row in found[6:]}) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals")
def test_ctrl_c_keeps_the_finished_rows_and_leaves_no_process(strategy_file, tmp_path):
    strategy_file("if robot.size[0] == 9:\n    open('hanging', 'w')\n    while True: pass")
    command = [sys.executable, "-m", "robosim", "compare", "prim:3x3:1-5", "prim:9x9", "-j", "1"]
    command += ["-s", "mine.py", "--csv", "out.csv", "--timeout", "99"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as robosim:
        while not (tmp_path / "hanging").exists():
            time.sleep(0.05)
        time.sleep(1)
        processes = psutil.Process(robosim.pid).children(recursive=True)
        robosim.send_signal(signal.SIGINT)
        assert b"0/5" in robosim.communicate()[0]
    assert (robosim.returncode, len(rows(tmp_path / "out.csv"))) == (130, 5)
    assert not psutil.wait_procs(processes, timeout=20)[1]


def test_observers_see_every_run_in_one_process(cli, write):
    counter = "from robosim import hookimpl\nseen = []\n@hookimpl\ndef robosim_run_finished(run):\n"
    write("extras/count.py", counter + "    seen.append(run.moves)\n    print(len(seen))\n")
    done = cli("compare", "prim:4x4:1-6", "-s", "bfs", "-j", 2, "--plugins", "extras")
    assert done.stderr.split() == list("123456")


def test_grade_survives_a_whole_class(cli, write, tmp_path, shorten):
    shorten("robosim.worker.client._SECONDS_TO_IMPORT", 0.3)
    in_drive = "    find_path(robot)\n"
    hog = "    hoard = []\n    while True: hoard.append(bytes(1 << 26))\n"
    submissions = {
        "aaa patcher.py": TEXTBOOK + "Robot.move = Robot.can_move = None\n",
        "José García.py": TEXTBOOK,
        "random.py": "import random\nrandom.random()\n" + TEXTBOOK,
        "bfs.py": NO_WEST,
        "ann/maze.py": "import helpers\n" + TEXTBOOK,
        "bob/maze.py": "import helpers\nassert helpers.OWNER == 'bob'\n" + TEXTBOOK,
        "broken.py": "def oops(:",
        "exits.py": "import os; os._exit(1)",
        "floods.py": TEXTBOOK.replace(in_drive, "    while True: print('spam')\n"),
        "sleeps.py": "while True: pass",
    } | ({"hog.py": TEXTBOOK.replace(in_drive, hog)} if sys.platform == "linux" else {})
    for name, source in submissions.items():
        write(f"class/{name}", source)
    for owner in ("ann", "bob"):
        write(f"class/{owner}/helpers.py", f"OWNER = {owner!r}")
    done = cli(
        "grade",
        "class",
        "classic",
        "loop",
        "comb",
        "no-path",
        "--timeout",
        0.15,
        "--csv",
        "out.csv",
    )
    outcomes = {}
    for row in rows(tmp_path / "out.csv"):
        outcomes.setdefault(row["strategy"], []).append(row["outcome"])
    right, hung = ["solved"] * 3 + ["no-path"], ["time-limit"] * 3 + ["skipped"]
    assert outcomes.pop("hog", ["error"] * 4) == ["error"] * 4
    assert outcomes == {
        **dict.fromkeys(["José García", "random", "ann", "bob"], right),
        **{name: ["error"] * 4 for name in ("aaa patcher", "broken", "exits")},
        "bfs": ["solved", "gave-up", "solved", "no-path"],
        "floods": hung,
        "sleeps": hung,
    }
    assert re.search(r"^bfs +75% +3/4 +1 gave-up$", done.stdout, re.M)
    assert "hog.py" not in submissions or "ran out of memory" in done.stdout
    replay = next(line for line in done.stdout.splitlines() if line.endswith("bfs.py"))
    assert len(split_command(replay)[2]) < len("maze:...../.....")
    assert "gave-up" in cli(*split_command(replay)[1:]).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
def test_names_and_messages_stay_text(cli, write, tmp_path):
    name = "=1+1 <img src=x onerror=f()> [red] $(ls) \x1b[2J"
    write(
        f"class/{name}.py",
        TEXTBOOK.replace("robot.mark(Mark.PATH)", "raise ValueError('<script>')"),
    )
    write("class/fine.py", TEXTBOOK)
    done = cli("grade", "class", "--csv", "out.csv", "--html", "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "\x1b" not in done.stdout
    assert re.search(r"^fine +100%", done.stdout, re.M)
    assert rows(tmp_path / "out.csv")[0]["strategy"] == f"'{name}"
    assert not re.search("<script>|<img src=x|(src|href)=.http", page)
    assert page.count('<div class="robosim-replay"') == 1
    command = html.unescape(re.search(r'class="command">(.*?)</pre>', page)[1])
    assert split_command(command)[4] == f"class/{name}.py"


def test_each_graded_run_has_its_group_and_its_flaw_in_the_csv(cli, write, tmp_path):
    write("class/east.py", NO_WEST)
    cli("grade", "class", "maze:SG", "maze:GS", "--csv", "out.csv")
    found = [(row["group"], row["flaw"]) for row in rows(tmp_path / "out.csv")]
    assert found == [("All mazes", ""), ("All mazes", "gave-up")]


def test_the_page_replays_a_failure_in_the_world_as_it_was_named(cli, write, tmp_path):
    cli("compare", "maze:G.S", "-s", write("mine.py", NO_WEST), "--html", "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    command = html.unescape(re.search(r'class="command">(.*?)</pre>', page)[1])
    assert "gave-up" in cli(*split_command(command)[1:]).stdout
