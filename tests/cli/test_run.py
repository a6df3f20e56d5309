"""`robosim run`, compared with `python PROGRAM.py`."""

import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

RUN = [sys.executable, "-P", "-m", "robosim", "run"]
FIB = """
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)
    print(fib(6))
"""
PROGRAMS = {
    "surroundings": """
        import os, pickle, sys, threading
        class Point: pass
        print(__name__, __file__, sys.argv, sys.path[0], os.getcwd(), sorted(globals()))
        print(type(pickle.loads(pickle.dumps(Point()))), threading.active_count())
        print(sys.getrecursionlimit(), sys.stdout.encoding, sys.stdin.isatty())
    """,
    "its own modules": "import helper, queue\nprint(helper.VALUE, queue.MINE)",
    "input": "import sys\nprint(input('Name? '), sys.stdin.read().split())\ninput()",
    "descriptors": "import os\nprint(open(0).read(), flush=True)\nos.system('echo child')",
    "much output": "for n in range(3000):\n    print('x' * 100, n)",
    "exit status": "import sys\nprint('oh', file=sys.stderr)\nsys.exit(7)",
    "exit message": "raise SystemExit('no route')",
    "sudden exit": "import os\nprint('a', flush=True)\nos._exit(3)",
    "chained errors": "try:\n    [][0]\nexcept IndexError:\n    {}['key']",
    "syntax error": "print('a')\ndef f(:",
    "syntax error in a module": "import broken",
    "error in a module": "import failing",
    "endless recursion": "def f(n):\n    f(n + 1)\nf(0)",
    "recursion near the limit": "def f(n):\n    return n and f(n - 1)\nprint(f(995))",
    "its own limit": """
        import sys
        sys.setrecursionlimit(3000)
        def f(n):
            try:
                return f(n + 1)
            except RecursionError:
                return n
        print(f(0))
    """,
    "work after the last line": """
        import atexit, threading
        atexit.register(print, "at exit")
        threading.Timer(0.05, print, ["thread"]).start()
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_behaves_as_under_python(name, cli, write):
    write("work/helper.py", "VALUE = 4")
    write("work/queue.py", "MINE = True")
    write("work/broken.py", "x = (")
    write("work/failing.py", "1 / 0")
    write("work/program.py", PROGRAMS[name])
    command, typed = ["work/program.py", "--json", "*", "-o", "--", "--help"], "Ada\n1 2\n"
    plain = subprocess.run(
        [sys.executable, *command], input=typed, capture_output=True, text=True, check=False
    )
    ours = cli("run", *command, stdin=typed)
    errors, _, message = ours.stderr.rpartition("robosim: ")
    assert (ours.stdout, errors, ours.returncode) == (plain.stdout, plain.stderr, plain.returncode)
    assert message.startswith("cannot open a window")


def test_json_is_all_that_is_printed(cli, write):
    done = cli("run", "--json", write("fib.py", FIB))
    assert done.stderr == ""
    assert json.loads(done.stdout) == {
        **{"table": None, "width": None, "height": None, "cells": []},
        **{"depth": 6, "output": "8\n", "exit_status": 0},
    }


def test_side_effects_happen_once_and_random_numbers_differ(cli, write, tmp_path):
    write("p.py", "import random\nlog = open('log', 'a')\nprint(random.random(), file=log)")
    for _ in range(2):
        cli("run", "--json", "p.py")
    first, second = (tmp_path / "log").read_text().split()
    assert first != second


def test_an_endless_loop_is_stopped_and_keeps_its_recording(cli, write):
    write("p.py", FIB + "    while True: pass")
    done = cli("run", "--json", "--timeout", 0.2, "p.py")
    result = json.loads(done.stdout)
    assert (result["depth"], result["output"], done.returncode) == (6, "8\n", 124)
    assert "stopped after 0.2 s of CPU time at p.py line 5" in done.stderr


def test_the_prompt_comes_before_the_answer(write):
    write("p.py", "print(input('Size? ') * 2)")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*RUN, "-o", "p.png", "p.py"], text=True, **pipes) as process:
        assert process.stdout.read(6) == "Size? "
        assert process.communicate("ab\n")[0] == "abab\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and SIGINT")
def test_typed_input_and_ctrl_c_reach_the_program(write):
    write("p.py", FIB + "    print(input('First? '))\n    input('Second? ')")
    keyboard, terminal = os.openpty()
    pipes = {"stdin": terminal, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*RUN, "--json", "p.py"], text=True, **pipes) as process:
        assert process.stderr.read(9) == "8\nFirst? "
        os.write(keyboard, b"yes\n")
        assert process.stderr.read(12) == "yes\nSecond? "
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert (json.loads(output)["depth"], process.returncode) == (6, 130)
    assert errors.count("File ") == 1
    assert errors.endswith("KeyboardInterrupt\n")


@pytest.mark.parametrize("name", ["out.png", "out.gif"])
def test_a_picture_is_saved_and_never_replaced_unasked(name, cli, write, tmp_path):
    write("fib.py", FIB.replace("6", "2"))
    assert cli("run", "-o", name, "fib.py").stdout == "1\n"
    with Image.open(tmp_path / name) as picture:
        assert picture.format == name[-3:].upper()
    again = cli("run", "-o", name, "fib.py")
    assert (again.returncode, again.stdout) == (2, "")
    assert "--force" in again.stderr


def test_a_missing_program_is_named(cli):
    done = cli("run", "nothing.py")
    assert done.returncode == 2
    assert "nothing.py does not exist" in done.stderr
