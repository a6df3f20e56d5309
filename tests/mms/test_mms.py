import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from shells import mms

HERE = Path(__file__).parent
FLOOD = mms(sys.executable, HERE / "flood_mouse.py")
FOLLOWER = mms("sh", (HERE / "wall_mouse.sh").as_posix())
needs_shell = pytest.mark.skipif(not shutil.which("sh"), reason="runs a shell script")
HOOK = "+-+-+-+\n|    G|\n+ +-+-+\n| | | |\n+ +-+-+\n| | | |\n+ +-+-+\n|S| | |\n+-+-+-+\n"
SCRIPTED = """
    import sys
    for line in sys.argv[1:]:
        print(line.rstrip("!"), flush=True)
        if not line.endswith("!"):
            print(input(), file=sys.stderr)
"""


@pytest.fixture
def scripted(write):
    """A mouse that sends these lines and logs the replies. A line ending in ! expects none."""
    write("hook.txt", HOOK)
    return lambda *lines: mms(sys.executable, write("m.py", SCRIPTED), *lines)


@pytest.fixture
def converse(cli, scripted):
    def run(*lines):
        done = cli("solve", "hook.txt", "--json", "-s", scripted(*lines))
        return done.stderr.split(), json.loads(done.stdout)

    return run


def test_questions_and_moves_get_mms_answers(converse):
    talk = [
        ("mazeWidth", "3"),
        ("mazeHeight", "4"),
        ("wallFront", "false"),
        ("wallFront 6", "false"),
        ("wallFront 7", "true"),
        ("wallRight 2", "true"),
        ("wallBack", "true"),
        ("wasReset", "false"),
        ("getStat score", "2000"),
        ("getStat best-run-turns", "-1"),
        ("moveForward 5", "crash"),
        ("getStat total-distance", "10"),
        ("moveForward", "crash"),
        ("turnRight90", "ack"),
        ("wallLeft", "true"),
        ("moveForward 2", "ack"),
        ("getStat best-run-effective-distance", "9"),
        ("turnLeft", "ack"),
        ("getStat score", "11.1"),
    ]
    replies, result = converse(*(line for line, _ in talk))
    assert replies == [reply for _, reply in talk]
    assert (result["outcome"], result["moves"], result["score"]) == ("solved", 5, 11.1)


def test_a_mouse_that_walks_on_is_solved_and_its_best_run_counts(converse):
    dither = ["moveForward", "turnLeft", "turnLeft", "turnLeft", "turnLeft", "moveForward 2"]
    finish = ["turnRight", "moveForward 2", "ackReset"]
    replies, result = converse(*dither, *finish, "moveForward 3", *finish, "getStat score")
    assert (result["outcome"], result["path_length"]) == ("solved", 5)
    assert result["score"] == float(replies[-1]) == 13 + 3.6


RING = "+-+-+-+\n|     |\n+ +-+ +\n|S G  |\n+-+-+-+\n"
ROUND_THE_RING = ["moveForward", "turnRight", "moveForward 2", "turnRight", "moveForward"]


def test_a_reset_puts_the_mouse_straight_back_and_is_no_move(cli, write, scripted):
    mouse = scripted(*ROUND_THE_RING, "ackReset", *ROUND_THE_RING, "turnRight", "moveForward")
    done = cli("solve", write("ring.txt", RING), "--json", "-s", mouse, "--max-moves", 9)
    result = json.loads(done.stdout)
    assert (result["outcome"], result["moves"], result["path_length"]) == ("solved", 9, 5)
    assert result["runs"][0]["effective_distance"] == 15 + 2 + 3 + 2 + 2


def test_driving_through_the_goal_finishes_no_run(cli, write, scripted):
    mouse = scripted("turnRight", "moveForward 2")
    result = json.loads(cli("solve", write("ring.txt", RING), "--json", "-s", mouse).stdout)
    assert (result["outcome"], result["score"], result["runs"]) == ("gave-up", 2000, [])
    assert "at (2, 1), which it calls (2, 0). It drove through" in result["explanation"]


def test_the_best_run_is_reported_as_it_was_driven(converse):
    back_and_on = ["moveForward 2", "turnLeft", "turnLeft", "moveForward", "turnLeft", "turnLeft"]
    result = converse(*back_and_on, "moveForward 2", "turnRight", "moveForward 2")[1]
    assert "drove a path of 7 steps; the shortest is 5" in result["explanation"]


def test_half_steps_and_diagonals_follow_the_rules_of_mms(converse):
    talk = [
        ("getStat current-run-turns", "0"),
        ("wallFrontRight", "true"),
        ("wallFront x", "false"),
        ("moveForward 1.5", "crash"),
        ("moveForwardHalf 5", "ack"),
        ("getStat total-effective-distance", "3.5"),
        ("wallRight", "true"),
        ("wallFrontLeft", "true"),
        ("wallFrontRight", "false"),
        ("wallFrontRight 2", "true"),
        ("turnRight45", "ack"),
        ("moveForwardHalf 3", "crash"),
        ("turnRight45", "ack"),
        ("moveForwardHalf 2", "ack"),
        ("getStat best-run-distance", "10"),
        ("moveForward 400000", "crash"),
        ("getStat total-distance", "800010"),
    ]
    replies, result = converse(*(line for line, _ in talk))
    assert replies == [reply for _, reply in talk]
    (run,) = result["runs"]
    assert (run["distance"], run["effective_distance"], run["turns"]) == (10, 8, 2)
    assert (result["path_length"], result["score"]) == (5, 40011.1)


@pytest.mark.parametrize("name", ["O'Brien/m.py", "my mouse.py", "José & co/m.py"])
def test_a_command_is_split_by_the_rules_of_the_system(cli, write, name):
    write(name, "import sys; print(ascii(sys.argv[1:]), file=sys.stderr)")
    arguments = ["it's", 'say "a b"', "folder\\", "a b\\", ""]
    done = cli("solve", "micromouse", "-s", mms(sys.executable, Path(name), *arguments))
    assert done.stderr.strip() == ascii(arguments)


def test_a_python_mouse_writes_any_letter(cli, write):
    mouse = write("m.py", "import sys; print('é', file=sys.stderr); print('Ж→')")
    legacy = {"PYTHONIOENCODING": "cp1252"}  # What Python uses for a pipe on a western Windows.
    done = cli("solve", "micromouse", "-s", mms(sys.executable, mouse), env=legacy)
    assert sorted("".join(done.stderr.split())) == sorted("éЖ→")  # The two streams may mix.


def test_display_commands_and_unknown_lines_get_no_reply(converse):
    quiet = ["setColor 99 99 r!", "setText -1 0 hi!", "setWall 0 9 n!", "hello!", "getStat age!"]
    replies, result = converse(*quiet, "mazeWidth")
    assert (sorted(replies), result["outcome"]) == (["3", "age", "getStat", "hello"], "gave-up")


@pytest.mark.parametrize(
    ("body", "outcome", "said"),
    [
        ("while True: print('turnLeft', flush=True); input()", "move-limit", "without a move"),
        ("while True: print('noise')", "move-limit", "without a move"),
        ("input()", "time-limit", "--timeout"),
        ("raise SystemExit(3)", "error", "status 3"),
    ],
)
def test_a_stuck_or_broken_mouse_is_stopped(cli, write, body, outcome, said):
    mouse = mms(sys.executable, write("m.py", body))
    done = cli(
        "solve", "micromouse", "--json", "-s", mouse, "--timeout", 0.1 if "--" in said else 60
    )
    result = json.loads(done.stdout)
    assert result["outcome"] == outcome
    assert said in result["explanation"]


def test_a_mouse_that_crashes_is_explained_in_words(cli, write):
    windows = sys.platform == "win32"
    crash = "ctypes.windll.kernel32.ExitProcess(0xC0000005)" if windows else "ctypes.string_at(0)"
    mouse = mms(sys.executable, write("m.py", f"import ctypes; {crash}"))
    explanation = json.loads(cli("solve", "micromouse", "--json", "-s", mouse).stdout)[
        "explanation"
    ]
    assert ("access violation" if windows else "segmentation fault") in explanation


def test_a_program_that_is_not_there_is_unusable_input(cli):
    done = cli("solve", "micromouse", "-s", "mms:./no-such-mouse")
    assert (done.returncode, "not a program" in done.stderr) == (2, True)


def test_a_flood_fill_finds_the_shortest_path(cli):
    done = cli("solve", "micromouse", "--json", "-s", FLOOD, "--timeout", 60)
    result = json.loads(done.stdout)
    assert (result["outcome"], result["path_length"]) == ("solved", result["shortest"])


def test_a_flood_fill_gets_the_score_that_the_rules_of_mms_give(cli, write):
    # The goal is in the centre. Each moveForward adds 2 to the effective distance.
    #   First run: N, N, right, E, E, right, S, right, W        6 moves and 3 turns
    #   Back:      two turns, E, left, N, left, W, W, left, S, S    6 moves and 5 turns
    #   Last run:  two turns, and then the same as the first    6 moves and 5 turns
    # The mouse then knows that there is no shorter way. The first run is the best one.
    spiral = write("spiral.txt", "+-+-+-+\n|     |\n+ +-+ +\n| |G  |\n+ +-+-+\n|S| | |\n+-+-+-+\n")
    best_run, total = 6 * 2 + 3, 18 * 2 + 13
    done = cli("solve", spiral, "--json", "-s", FLOOD, "--timeout", 60)
    result = json.loads(done.stdout)
    assert (result["moves"], result["score"]) == (18, pytest.approx(best_run + total / 10))
    assert done.stderr.split() == ["score", "19.9"]


@needs_shell
def test_a_follower_that_never_stops_is_solved_once_it_has_been_there(cli):
    limits = ["--max-moves", 2000, "--timeout", 60]
    table = cli("compare", "backtracker:8x8:1-2", "contest:8x8", "-s", FOLLOWER, *limits).stdout
    assert all(part in table for part in ("2/3", "1 move-limit", "mms score"))


def test_check_gives_mice_contest_mazes(cli):
    assert "passed all 12" in cli("check", f"{FLOOD} --quick", "--timeout", 60).stdout


@needs_shell
def test_check_fails_a_follower_in_every_contest_maze(cli):
    assert "0 of 12" in cli("check", FOLLOWER, "--max-moves", 600, "--timeout", 60).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="uses signals")
def test_a_mouse_that_has_arrived_is_solved_though_it_is_stopped_with_ctrl_c(scripted, tmp_path):
    mouse = scripted("moveForward 3", "turnRight", "moveForward 2", "arrived")
    command = [sys.executable, "-m", "robosim", "solve", "hook.txt", "--json", "-s", mouse]
    with subprocess.Popen(command, cwd=tmp_path, stdout=-1, stderr=-1) as robosim:
        assert any(b"arrived" in line for line in robosim.stderr)
        robosim.send_signal(signal.SIGINT)
        result = json.loads(robosim.communicate()[0])
    assert (robosim.returncode, result["outcome"], result["path_length"]) == (130, "solved", 5)
