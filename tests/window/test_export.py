import numpy as np
import pytest
from PIL import Image, ImageSequence

from robosim.replay.theme import DARK, LIGHT


def amount(image, color):
    return int((np.abs(np.asarray(image.convert("RGB"), int) - color).max(axis=2) < 12).sum())


def test_a_png_of_a_race(cli, tmp_path):
    done = cli(
        "render",
        "demo",
        "-s",
        "bfs",
        "-s",
        "tremaux",
        "--view",
        "light",
        "--size",
        "900x500",
        "-o",
        "r.png",
    )
    picture = Image.open(tmp_path / "r.png")
    assert (done.returncode, picture.size) == (0, (900, 500))
    assert all(amount(picture.crop((x, 0, x + 450, 500)), LIGHT.path) > 2000 for x in (0, 450))


def test_a_gif_loops_and_its_path_grows(cli, tmp_path):
    assert cli("render", "classic", "--code", "-o", "run.gif").returncode == 0
    film = Image.open(tmp_path / "run.gif")
    path = [
        amount(frame, DARK.path) for frame in ImageSequence.Iterator(film) if film.tell() % 40 == 0
    ]
    assert film.info["loop"] == 0
    assert path[0] < 500 < 5000 < path[-1]


def test_a_long_run_is_sampled(cli, tmp_path):
    cli("render", "backtracker:300x300", "--size", "400x300", "-o", "run.gif")
    assert 100 < Image.open(tmp_path / "run.gif").n_frames <= 301


@pytest.mark.parametrize(
    "arguments", [("-o", "mine.png"), ("-o", "a.jpg"), ("-o", "a.png", "--size", "9")]
)
def test_what_cannot_be_rendered_is_refused_and_nothing_is_written(cli, write, arguments):
    mine = write("mine.png", "precious")
    assert cli("render", "classic", *arguments).returncode == 2
    assert [(path, path.read_text()) for path in mine.parent.iterdir()] == [(mine, "precious")]


def test_the_windows_exports_take_names_that_are_free(window, tmp_path):
    w = window("classic")
    w.keys("X", "X")
    w.ready()
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"classic-backtracking.png", "classic-backtracking-2.png"}


def test_quitting_waits_for_an_export(window, tmp_path):
    w = window("maze:S.G")
    w.keys("G", "Q")
    w.until(lambda: w.app.closed)
    assert [path.suffix for path in tmp_path.iterdir()] == [".gif"]


def test_the_window_saves_a_page_and_says_what_is_in_it(window, tmp_path):
    w = window("classic")
    w.keys("Z")
    w.ready()
    assert "robosim-replay" in (tmp_path / "classic-backtracking.html").read_text("utf-8")
    assert "It includes the source code" in w.app.notices.text
