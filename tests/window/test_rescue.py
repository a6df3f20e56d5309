"""Edits survive the end of the display, and the loss of the current folder."""

import subprocess
import sys
from pathlib import Path

import pytest

from robosim import load_world
from robosim.window.state.rescue import RescueFile

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's files and limits")


@pytest.fixture
def edited(window):
    w = window("classic")
    w.keys("E")
    w.drag(w.pixel(1.5, 2.5))
    w.rescue = RescueFile(w.app.document)
    w.rescue.update()
    return w


def save_as(w, name):
    w.keys("Ctrl+S")
    w.app.dialogs.current.fields[0].text = name
    w.keys("Enter")


def test_the_copy_follows_the_edits_and_replaces_no_other_file(edited, write, tmp_path):
    older = write("classic-unsaved.txt", "someone has saved over the copy")
    for x in (4.5, 5.5):
        edited.drag(edited.pixel(x, 3.5))
        edited.rescue.update()
        assert load_world("classic-unsaved-2.txt").cells == edited.app.document.world.cells
    assert older.read_text() == "someone has saved over the copy"
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("keys", "left"),
    [(["Ctrl+Z"], []), (["Q", "D"], []), (["Ctrl+S", "Enter"], ["classic-edited.txt"])],
)
def test_the_copy_goes_once_the_edits_are_undone_discarded_or_saved(edited, tmp_path, keys, left):
    assert Path("classic-unsaved.txt").exists()
    edited.keys(*keys)
    edited.rescue.update()
    assert [path.name for path in tmp_path.iterdir()] == left


def test_the_copy_stays_if_the_user_saves_under_its_name(edited):
    save_as(edited, "classic-unsaved.txt")
    edited.keys("R")
    edited.rescue.finish()
    assert load_world("classic-unsaved.txt").cells == edited.app.document.world.cells


def test_the_copy_stays_if_the_user_opens_it(edited):
    edited.app.pickers.drop_file(str(Path("classic-unsaved.txt").absolute()))
    edited.ready().keys("D")
    edited.rescue.finish()
    assert load_world("classic-unsaved.txt").cells == edited.app.document.world.cells


@posix_only
def test_a_failed_replace_leaves_the_old_file_whole(edited, write):
    import resource

    old, limits = write("old.txt", "precious"), resource.getrlimit(resource.RLIMIT_FSIZE)
    save_as(edited, "old.txt")
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        edited.controls.key("R")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "too large" in edited.app.dialogs.current.problem
    assert (old.read_text(), edited.app.document.editor.unsaved) == ("precious", True)


@posix_only
def test_files_go_home_when_the_current_folder_is_gone(
    edited, tmp_path, tmp_path_factory, monkeypatch, caplog
):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    Path("classic-unsaved.txt").unlink()
    tmp_path.rmdir()
    edited.rescue.finish()
    assert load_world(home / "classic-unsaved.txt").cells == edited.app.document.world.cells
    assert f"your unsaved edits are in {home / 'classic-unsaved.txt'}." in caplog.messages
    edited.ready().keys("X")
    assert edited.ready().app.notices.text == f"Saved {home / 'classic-backtracking.png'}."
    edited.keys("Ctrl+S", "Enter")
    assert load_world(home / "classic-edited.txt").cells == edited.app.document.world.cells


@pytest.fixture
def server(display):
    """A second X server, which a test may stop."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        yield process
        process.terminate()


def test_edits_survive_the_display_dying(server, real_window, window, tmp_path):
    twin = window("classic")
    twin.keys("E")
    real = real_window("watch", "classic", display=f":{int(server.stdout.readline())}")
    real.keys("e")
    real.catch_up(twin)
    real.click(*twin.pixel(1.5, 2.5))
    real.until((tmp_path / "classic-unsaved.txt").exists, "the copy")
    server.terminate()
    real.process.wait(30)
    assert (tmp_path / "classic-unsaved.txt").read_text().splitlines()[2] == "######"
