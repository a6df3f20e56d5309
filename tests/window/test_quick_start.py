"""What makes the window quick to open and to reload changes nothing that a user sees."""

import subprocess
import sys

from robosim.window.state.watcher import Watcher

FRAME = 1 / 60


def frames_until_noticed(watcher, path):
    return next((n for n in range(1, 100) if watcher.saved(lambda: [path], FRAME)), None)


def watching(path, monkeypatch):
    monkeypatch.setattr("robosim.window.state.watcher.perf_counter", lambda: 0)
    path.write_text("old")
    watcher = Watcher()
    watcher.note(path)
    return watcher


def test_a_save_is_noticed_once_at_the_second_frame(tmp_path, monkeypatch):
    watcher = watching(path := tmp_path / "mine.py", monkeypatch)
    path.write_text("a new text")
    assert frames_until_noticed(watcher, path) == 2
    assert frames_until_noticed(watcher, path) is None


def test_a_file_that_is_still_growing_is_not_read(tmp_path, monkeypatch):
    watcher = watching(path := tmp_path / "mine.py", monkeypatch)
    for size in range(10, 20):
        path.write_text("x" * size)
        assert not watcher.saved(lambda: [path], FRAME)
    assert frames_until_noticed(watcher, path) == 1


def test_an_editor_gets_time_to_fill_a_file_that_it_emptied(tmp_path, monkeypatch):
    watcher = watching(path := tmp_path / "mine.py", monkeypatch)
    path.write_text("")
    assert 12 < frames_until_noticed(watcher, path) < 20


def test_the_window_does_not_import_pkg_resources_but_the_user_still_can(tmp_path):
    (tmp_path / "pkg_resources.py").write_text("print('imported')")
    script = (
        "from robosim.window.importing import load_window;"
        "load_window(); print('loaded'); import pkg_resources"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["loaded", "imported"]
