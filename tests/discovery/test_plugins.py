import json
import os

import pytest

from robosim import load_world, simulate

IMPORTS = "from robosim import Direction, World, WorldError, hookimpl\n"
STEP = "robot.move(S)"


def moves(done):
    return json.loads(done.stdout)["moves"]


def test_a_strategy_is_found_by_path_by_folder_and_by_environment(cli, strategy_file):
    strategy_file(STEP, "mine/one_step.py")
    solve = ("solve", "classic", "--json", "-s")
    assert moves(cli(*solve, "mine/one_step.py")) == 1
    assert moves(cli(*solve, "one-step", "--plugins", "mine")) == 1
    assert moves(cli(*solve, "one-step", env={"ROBOSIM_PLUGINS": "mine"})) == 1


def test_simulate_finds_a_file_added_to_a_plugin_folder(strategy_file, tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOSIM_PLUGINS", str(tmp_path))
    simulate(load_world("classic"), "backtracking")
    path = strategy_file(STEP, "late.py")
    os.utime(tmp_path, (1, 1))
    assert simulate(load_world("classic"), "late").moves == 1
    assert simulate(load_world("classic"), path).moves == 1


def test_an_installed_plugin_is_found_through_its_entry_point(cli, write, strategy_file, tmp_path):
    write("site/kit/__init__.py", "")
    strategy_file(STEP, "site/kit/stepper.py")
    write("site/kit-1.dist-info/METADATA", "Name: kit\nVersion: 1\n")
    write("site/kit-1.dist-info/entry_points.txt", "[robosim]\nhop = kit.stepper\nlost = no.such\n")
    installed = {"PYTHONPATH": str(tmp_path / "site")}
    assert moves(cli("solve", "classic", "--json", "-s", "hop", env=installed)) == 1
    assert "No module named 'no'" in cli("solve", "classic", "-s", "lost", env=installed).stderr


def test_nothing_is_imported_from_the_current_folder_unasked(cli, write, strategy_file, tmp_path):
    for name in ("json", "pluggy", "backtracking"):
        write(f"{name}.py", "open('imported', 'w')")
    strategy_file(STEP)
    assert cli("solve", "classic").returncode == 0
    assert "write mine.py" in cli("solve", "classic", "-s", "mine").stderr
    assert not (tmp_path / "imported").exists()


def test_a_file_may_share_a_name_with_a_plugin_or_a_standard_module(cli, write, strategy_file):
    write("helper.py", "STEPS = 1")
    for name in ("backtracking.py", "random.py"):
        path = strategy_file("import random\nrandom.choice([1])\n" + STEP, name)
        path.write_text("import helper\n" + path.read_text())
        assert moves(cli("solve", "classic", "--json", "-s", name)) == 1


def test_two_discovered_plugins_with_one_name_are_an_error_naming_both(cli, strategy_file):
    strategy_file(STEP, "mine/left_hand.py")
    done = cli("solve", "classic", "-s", "left-hand", "--plugins", "mine")
    assert done.returncode == 2
    assert done.stderr.count("left_hand.py") == 2
    assert cli("solve", "classic", "--plugins", "mine").returncode == 0


def test_broken_plugins_break_no_other(cli, write):
    write("mine/syntax.py", "def robosim_drive(:")
    write("mine/hangs.py", "def robosim_drive(robot): ...\nwhile True: pass")
    write("mine/exits.py", "def robosim_read_world(source): ...\nraise SystemExit")
    write("mine/reader.py", IMPORTS + "@hookimpl\ndef robosim_read_world(source): 1 / 0")
    write("mine/observer.py", IMPORTS + "@hookimpl\ndef robosim_run_finished(run): 1 / 0")
    write("mine/typo.py", IMPORTS + "@hookimpl\ndef robosim_run_finish(run): ...")
    done = cli("solve", "classic", "--json", "--plugins", "mine")
    assert (done.returncode, moves(done)) == (0, 17)
    for cause in (
        "exits.py:2",
        "reader.py:3",
        "observer.py:3",
        "Did you mean robosim_run_finished",
    ):
        assert cause in done.stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def robosim_drive(robot)\n    pass", "mine.py:2: SyntaxError"),
        ("import no_such_module", "mine.py:2: ModuleNotFoundError"),
        ("def robosim_drive(robot): ...", "Write @hookimpl on the line above"),
        ("@hookimpl\ndef robosim_driv(robot): ...", "robosim_driv is not a hook"),
        ("@hookimpl\ndef drive(robot): ...", "Did you mean robosim_drive(robot)?"),
        ("@hookimpl\ndef robosim_drive(bot): ...", "no argument 'bot'"),
        ("@hookimpl\ndef robosim_drive(): ...", "takes no robot"),
        ("@hookimpl\ndef robosim_drive(robot): yield", "`yield`"),
        ("", "it has no robosim_drive"),
    ],
)
def test_a_mistake_in_a_plugin_is_named(cli, write, source, cause):
    write("mine.py", IMPORTS + source)
    done = cli("solve", "classic", "-s", "mine.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_an_unknown_name_suggests_the_nearest(cli):
    done = cli("solve", "classic", "-s", "left-hnad")
    assert done.returncode == 2
    assert "Did you mean 'left-hand'?" in done.stderr


def test_readers_generators_and_observers_plug_in(cli, write):
    line = "World.from_blocks([[0] * {0}], (0, 0), [({0} - 1, 0)])"
    write(
        "mine/line.py",
        IMPORTS
        + f"@hookimpl\ndef robosim_generate(width, height, random): return {line.format('width')}\n"
        + "@hookimpl\ndef robosim_read_world(source):\n"
        + f"    if source.text.startswith('line'): return {line.format('int(source.text[4:])')}\n"
        + "@hookimpl\ndef robosim_run_finished(run): print('scored', run.moves)",
    )
    generated = cli("solve", "line:5x1", "--json", "--plugins", "mine")
    assert (moves(generated), generated.stderr) == (4, "scored 4\n")
    assert moves(cli("solve", "-", "--json", "--plugins", "mine", stdin="line 8")) == 7


def test_a_file_given_by_path_contributes_only_its_strategy(cli, strategy_file):
    path = strategy_file(STEP)
    path.write_text(path.read_text() + "@hookimpl\ndef robosim_run_finished(run): print('seen')")
    assert cli("solve", "classic", "-s", "mine.py").stderr == ""
