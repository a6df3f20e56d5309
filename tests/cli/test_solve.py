import json
import sys

import pytest

COURTYARD = ["#####     ", *["    #  #  "] * 5, "    # F#  ", "    #  #  ", "    ####  ", " " * 10]


def test_solve_prints_the_marked_maze_and_then_a_summary(cli):
    done = cli("solve", "classic")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("S#####\n++xxx#\n#+####\n#+####\n.++#+G\n##+++#\n\n")
    assert "Reached the goal in 17 moves" in done.stdout


def test_json_holds_the_figures(cli):
    result = json.loads(cli("solve", "no-path", "--json").stdout)
    expected = {
        "outcome": "no-path",
        "moves": 10,
        "path_length": None,
        "shortest": None,
        "cells_visited": 6,
        "used_map": False,
        "expanded": None,
        "start": [0, 0],
        "width": 6,
        "height": 6,
    }
    assert {key: result[key] for key in expected} == expected


def test_the_space_dialect_takes_a_start_and_keeps_its_symbols(cli, write, tmp_path):
    (tmp_path / "yard.txt").write_text("\n".join(COURTYARD) + "\n")
    done = cli("solve", "yard.txt", "--start", "1,1", "-s", "backtracking-erase", "-o", "out.txt")
    saved = (tmp_path / "out.txt").read_text().splitlines()
    assert done.returncode == 0
    assert (saved[:2], saved[6], len(saved)) == (["#####XXXXX", "XS  #X #XX"], "X   #XF#XX", 10)


def test_a_file_is_replaced_only_when_asked(cli, write):
    maze = write("maze.txt", "S.G\n")
    refused = cli("solve", "maze.txt", "-o", "maze.txt")
    assert (refused.returncode, maze.read_text()) == (2, "S.G\n")
    assert "--force" in refused.stderr
    cli("solve", "maze.txt", "-o", "maze.txt", "--force")
    assert maze.read_text() == "S+G\n"


@pytest.mark.parametrize("mode", [[], ["--debug"]])
def test_a_strategys_prints_stay_out_of_the_result(cli, strategy_file, mode):
    strategy_file("print('thinking', robot.position)")
    done = cli("solve", "classic", "-s", "mine.py", "--json", *mode)
    assert (json.loads(done.stdout)["outcome"], done.stderr) == ("gave-up", "thinking (0, 0)\n")


def test_a_strategys_words_cannot_drive_the_terminal(cli, strategy_file):
    strategy_file(r"print('\x1b[2J'); raise ValueError('\x1b]0;title\x07')")
    done = cli("solve", "classic", "-s", "mine.py")
    assert "\x1b" not in done.stdout + done.stderr
    assert r"\x1b[2J" in done.stderr


def test_a_traceback_shows_the_authors_frames_alone(cli, strategy_file):
    strategy_file("robot.move('south')")
    done = cli("solve", "classic", "-s", "mine.py")
    files = [line for line in done.stderr.splitlines() if line.startswith("  File")]
    assert len(files) == 1
    assert files[0].endswith('mine.py", line 6, in robosim_drive')


def test_no_map_forbids_the_map(cli, strategy_file):
    strategy_file("robot.map")
    result = json.loads(cli("solve", "classic", "-s", "mine.py", "--no-map", "--json").stdout)
    assert result["outcome"] == "error"
    assert "--no-map" in result["explanation"]


def test_debug_stops_at_a_breakpoint(cli, strategy_file):
    strategy_file("breakpoint()\nrobot.move(S)")
    done = cli("solve", "classic", "-s", "mine.py", "--debug", stdin="p robot\nc\n")
    assert "<Robot at (0, 0) facing north>" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["clasic"], "Did you mean 'classic'?"),
        (["."], "is a folder"),
        (["backtracker"], "GENERATOR:WxH"),
        (["backtraker:5x5"], "Did you mean 'backtracker'?"),
        (["backtracker:0x5"], "no cells"),
        (["backtracker:99999x99999"], "over the limit"),
        (["classic", "--start", "1,0"], "on a wall"),
        (["classic", "--goal", "9,9"], "outside"),
        (["classic", "--start", "1,2,3"], "X,Y"),
        (["classic", "--timeout", "0"], "more than 0"),
        (["classic", "--max-moves", "-1"], "negative"),
        (["classic", "-s", "lost.py"], "no such file"),
        (["classic", "--plugins", "lost"], "not a folder"),
        (["classic", "-o", "lost/out.txt"], "no folder"),
    ],
)
def test_unusable_input_exits_with_2_and_its_cause(cli, arguments, cause):
    done = cli("solve", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_linux_without_a_display_is_told_so(cli):
    done = cli(env=dict.fromkeys(["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"], ""))
    assert (done.returncode, "there is no display" in done.stderr) == (0, True)


def test_with_no_window_the_result_is_printed_with_the_reason(cli):
    done = cli()
    assert done.returncode == 0
    assert "cannot open a window" in done.stderr
    assert "Reached the goal" in done.stdout
