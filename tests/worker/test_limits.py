"""Whatever a strategy does, the run ends, keeps its trace, and leaves no process behind."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest

from robosim import load_world, simulate
from robosim.core.drive import Rules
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
        pytest.param(
            "import ctypes; ctypes.string_at(0)", "error", "mine.py line 7", marks=posix_only
        ),
        ("robot.move(N)", "crashed", "walked north into the wall at (1, 1), mine.py line 7"),
    ],
)
def test_a_wild_strategy_ends_with_its_trace_kept(cli, strategy_file, body, outcome, said):
    strategy_file(TWO_MOVES + body)
    timeout = 0.7 if outcome == "time-limit" else 60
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


def test_a_file_that_hangs_on_import_meets_the_time_limit(cli, write):
    write("mine.py", "while True: pass")
    done = cli("solve", "classic", "-s", "mine.py", "--json", "--timeout", 0.3)
    assert json.loads(done.stdout)["outcome"] == "time-limit"


def test_recursion_through_c_is_explained(cli, strategy_file):
    strategy_file("def deeper(): return any(deeper() for _ in [0])\ndeeper()")
    result = json.loads(cli("solve", "backtracker:400x400", "-s", "mine.py", "--json").stdout)
    assert result["outcome"] == "error"
    assert "C stack" in result["explanation"] or "base case" in result["explanation"]


@pytest.mark.parametrize("then", ["", "while True: pass", "os._exit(3)"])
def test_a_strategys_children_end_with_it(cli, strategy_file, then):
    strategy_file(WITH_A_CHILD + then)
    done = cli("solve", "classic", "-s", "mine.py", "--timeout", 2)
    assert all_gone([int(pid) for pid in done.stderr.split()])


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_robosim_stops_the_worker(strategy_file, name):
    path = strategy_file(TWO_MOVES + WITH_A_CHILD + "while True: pass")
    command = [sys.executable, "-m", "robosim", "solve", "classic", "--json", "-s", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as robosim:
        pids = [int(pid) for pid in robosim.stderr.readline().split()]
        robosim.send_signal(getattr(signal, name))
        output, errors = robosim.communicate()
    assert all_gone(pids)
    assert errors == b""
    if name == "SIGINT":
        assert (robosim.returncode, json.loads(output)["moves"]) == (130, 2)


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
            there = worker.run(Job(Catalog().strategy(str(path)), world, Rules(timeout=99))).trace
            assert (there.ops, there.notes, there.texts) == (here.ops, here.notes, here.texts)
    assert here.nbytes <= 8 * len(here)
