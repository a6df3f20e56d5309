"""Whatever a strategy does, the run ends, keeps its trace, and leaves no process behind."""

import json
import signal
import subprocess
import sys
import time

import forking
import numpy as np
import psutil
import pytest

from robosim import Direction, load_world, simulate
from robosim.adapters import find_strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.worker.client import Worker
from robosim.worker.job import Job

TWO_MOVES = "robot.move(S); robot.move(E)\n"
SWALLOW = "while True:\n    try:\n        {}\n    except BaseException:\n        pass"
WITH_A_CHILD = """
import os, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
print(os.getpid(), child.pid)
"""
BAD_ADDRESS = "access violation" if sys.platform == "win32" else "segmentation fault"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals")


def all_gone(pids):
    def running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(running, pids)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return len(pids) == 2 and not any(map(running, pids))


@pytest.mark.parametrize(
    ("body", "outcome", "said"),
    [
        ("while True: pass", "time-limit", "mine.py line 7. If it is only slow"),
        ("while True: robot.can_move(N)", "time-limit", "--timeout"),
        (SWALLOW.format("while True: pass"), "time-limit", "--timeout"),
        ("while True: print('spam' * 50)", "time-limit", "--timeout"),
        ("import os\nwhile True: os.write(1, b'{}\\n')", "time-limit", "--timeout"),
        ("9 ** 9 ** 9", "time-limit", "--timeout"),
        ("robosim_drive.again = f = lambda: f()\nf()", "error", "base case"),
        ("input('which way?')", "error", "input()"),
        ("import os; os._exit(0)", "error", "exit status 0"),
        ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
        (
            "import faulthandler; faulthandler._read_null()",
            "error",
            f"({BAD_ADDRESS}), mine.py line 7",
        ),
        ("robot.move(N)", "crashed", "walked north into the wall at (1, 1), mine.py line 7"),
    ],
)
def test_a_wild_strategy_ends_with_its_trace_kept(cli, strategy_file, body, outcome, said):
    strategy_file(TWO_MOVES + body)
    timeout = 0.15 if outcome == "time-limit" else 60
    done = cli("solve", "classic", "-s", "mine.py", "--json", "--timeout", timeout)
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["moves"]) == (1, outcome, 2)
    assert said in result["explanation"]
    assert len(done.stderr) < 300_000


def test_endless_moves_meet_the_limit_though_exceptions_are_swallowed(cli, strategy_file):
    strategy_file(SWALLOW.format("robot.move(S); robot.move(N)"))
    result = json.loads(cli("solve", "classic", "-s", "mine.py", "--json").stdout)
    assert (result["outcome"], result["moves"]) == ("move-limit", 1_000_000)
    assert "--max-moves" in result["explanation"]


def test_a_file_that_hangs_on_import_meets_the_time_limit(cli, write, shorten):
    shorten("robosim.worker.client._SECONDS_TO_IMPORT", 0.3)
    write("mine.py", "while True: pass")
    done = cli("solve", "classic", "-s", "mine.py", "--json", "--timeout", 0.3)
    assert json.loads(done.stdout)["outcome"] == "time-limit"


THROUGH_ANY = """
through_c = any  # Python 3.14 runs a direct call of any() without the C stack.
def enter(way):
    robot.move(way)
    return find()
def find():
    {mark}
    return robot.at_goal or through_c(enter(w) for w in Direction if robot.can_move(w) {test})
find()
"""


@pytest.mark.new_pythons
def test_sound_recursion_through_c_is_not_blamed_on_its_marks(cli, strategy_file, write):
    strategy_file(THROUGH_ANY.format(mark="robot.mark(Mark.PATH)", test="and not robot.mark_at(w)"))
    write("long.txt", "S" + "." * 200_000 + "G")
    result = json.loads(cli("solve", "long.txt", "-s", "mine.py", "--json").stdout)
    assert result["outcome"] == "error"
    assert "C stack" in result["explanation"]
    assert "mark" not in result["explanation"]


def test_recursion_without_marks_is_blamed_on_them_at_any_limit(cli, strategy_file):
    strategy_file("import sys; sys.setrecursionlimit(900)" + THROUGH_ANY.format(mark="", test=""))
    result = json.loads(cli("solve", "maze:S../###/..G", "-s", "mine.py", "--json").stdout)
    assert "Does it mark the cells" in result["explanation"]


def test_a_recursion_limit_that_the_strategy_lowered_is_named(strategy_file):
    walk = "def walk():\n    robot.move(E)\n    walk()\nwalk()"
    path = strategy_file("import sys; sys.setrecursionlimit(300)\n" + walk)
    limit = sys.getrecursionlimit()
    run = simulate(load_world("maze:S" + "." * 400 + "G"), path)
    assert "sys.setrecursionlimit(300)" in run.explanation
    assert sys.getrecursionlimit() == limit


def test_waiting_is_not_charged(cli, strategy_file):
    strategy_file("import time; time.sleep(1.5); robot.move(E)")
    done = cli("solve", "maze:SG", "-s", "mine.py", "--json", "--timeout", 0.5)
    assert json.loads(done.stdout)["outcome"] == "solved"


def test_a_strategy_that_blocks_is_stopped_by_the_clock(cli, strategy_file):
    strategy_file("import threading; threading.Event().wait()")
    result = json.loads(cli("solve", "classic", "-s", "mine.py", "--json", "--timeout", 0.1).stdout)
    assert result["outcome"] == "time-limit"
    assert "mine.py line 6, because it had spent 5.1 s mostly waiting" in result["explanation"]


def test_the_cpu_time_of_a_child_process_is_charged(cli, strategy_file):
    strategy_file("import subprocess, sys; subprocess.run([sys.executable, '-c', 'while 1: pass'])")
    result = json.loads(cli("solve", "classic", "-s", "mine.py", "--json", "--timeout", 0.3).stdout)
    assert "limit of 0.3 s of CPU time" in result["explanation"]


def test_the_memory_of_child_processes_is_capped(strategy_file, monkeypatch):
    monkeypatch.setattr("robosim.worker.meter.memory_limit", lambda world: 150 * 2**20)
    child = "import time; hoard = b'x' * 200_000_000; time.sleep(60)"
    path = strategy_file(
        f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    )
    with Worker() as worker:
        run = worker.run(Job(find_strategy(Catalog(), str(path)), load_world("classic"), Rules()))
    assert run.explanation == "The strategy ran out of memory, mine.py line 6."


@pytest.mark.parametrize("call", ["paint((0, 0), 'red')", "can_move(Direction.EAST)"])
def test_simulate_keeps_the_trace_budget_though_the_robot_never_moves(monkeypatch, call):
    monkeypatch.setattr("robosim.core.recording.trace.BUDGET", 1000)
    monkeypatch.setattr("robosim.simulation._FLUSH_EVERY", 0.001)
    names = {"Direction": Direction}
    exec(f"def restless(robot):\n    for _ in range(2_000_000): robot.{call}", names)
    assert len(simulate(load_world("classic"), names["restless"]).trace) < 1_500_000


@pytest.mark.parametrize("then", ["", "while True: pass", "os._exit(3)"])
@pytest.mark.new_pythons
def test_a_strategys_children_end_with_it(cli, strategy_file, then):
    strategy_file(WITH_A_CHILD + then)
    done = cli("solve", "classic", "-s", "mine.py", "--timeout", 0.5)
    assert all_gone([int(pid) for pid in done.stderr.split()])


@posix_only
def test_ctrl_c_keeps_the_trace_so_far(strategy_file):
    path = strategy_file(TWO_MOVES + WITH_A_CHILD + "while True: pass")
    command = [sys.executable, "-m", "robosim", "solve", "classic", "--json", "-s", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as robosim:
        pids = [int(pid) for pid in robosim.stderr.readline().split()]
        robosim.send_signal(signal.SIGINT)
        output, errors = robosim.communicate()
    assert all_gone(pids)
    assert (robosim.returncode, json.loads(output)["moves"], errors) == (130, 2, b"")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("solve classic -s", "SIGTERM"),
        pytest.param("solve classic -s", "SIGKILL", marks=[posix_only, pytest.mark.new_pythons]),
        pytest.param("check --timeout 99", "SIGHUP", marks=posix_only),
        pytest.param("render classic -o out.png -s", "SIGINT", marks=posix_only),
        ("compare classic -s", "SIGTERM" if sys.platform == "win32" else "SIGKILL"),
    ],
)
def test_a_worker_stuck_in_c_ends_with_robosim(strategy_file, tmp_path, words, name):
    note_pids = "open('part', 'w').write(f'{os.getpid()} {child.pid}'); os.rename('part', 'pids')\n"
    strategy_file(WITH_A_CHILD + note_pids + "import itertools; sum(itertools.count())")
    with forking.start(*words.split(), "mine.py", stdout=subprocess.DEVNULL) as robosim:
        while not (tmp_path / "pids").exists():
            time.sleep(0.05)
        time.sleep(0.2)
        robosim.send_signal(getattr(signal, name))
    assert all_gone([int(pid) for pid in (tmp_path / "pids").read_text().split()])


def test_a_worker_records_just_what_this_process_does_run_after_run(strategy_file):
    path = strategy_file(
        """
        for step in range(150_000):
            robot.can_move(E), robot.mark(Mark.PATH), robot.paint((1, 1), "red")
            robot.label((2, 1), f"é{step}")
            robot.move(N if step % 2 else S)
        """
    )
    world = load_world("classic")
    here = simulate(world, path).trace
    with Worker() as worker:
        for _ in range(2):
            there = worker.run(
                Job(find_strategy(Catalog(), str(path)), world, Rules(timeout=99))
            ).trace
            assert there.texts == here.texts
            for theirs, ours in zip(there.read_all(), here.read_all(), strict=True):
                assert all(map(np.array_equal, theirs, ours))
    assert here.nbytes == 150_000 * (3 * 1 + 2 * 7)  # Three plain events and two with a note.
