"""Characters that robosim's fonts lack are drawn with a font of the system, in whole columns."""

from pathlib import Path

import fontpkg_fira_sans
import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim.replay.theme import DARK
from robosim.window.drawing import fonts, mixed_text

MONO, WHITE = fonts.Font("mono", 20), (255, 255, 255)
# The monospaced font has no Greek, so the other font of robosim can stand for one of the system.
WITH_GREEK = str(fontpkg_fira_sans.ROOT / "files/FiraSans-Regular.ttf")


def forget_fonts():
    for cached in (fonts.width, fonts.render, mixed_text._file_with, mixed_text._system_files):
        cached.cache_clear()


@pytest.fixture
def system_fonts(monkeypatch):
    """Gives the system these font files. Returns a list of the names that are then looked up."""

    def install(*files):
        asked, left = [], list(files)

        def match_font(name):
            asked.append(name)
            return left.pop(0) if left else None

        monkeypatch.setattr(pygame.font, "match_font", match_font)
        forget_fonts()
        return asked

    yield install
    forget_fonts()


def ink(text, font=MONO):
    return pygame.surfarray.array_alpha(fonts.render(text, font, WHITE))


def test_a_font_of_the_system_draws_what_would_be_boxes(system_fonts):
    system_fonts()
    assert np.array_equal(ink("a λ"), ink("a ξ"))
    system_fonts(WITH_GREEK)
    assert not np.array_equal(ink("a λ"), ink("a ξ"))


def test_a_damaged_font_is_passed_over(system_fonts, tmp_path):
    (tmp_path / "damaged.ttf").write_text("not a font")
    system_fonts(str(tmp_path / "damaged.ttf"), str(tmp_path / "gone.ttf"), WITH_GREEK)
    assert not np.array_equal(ink("λ"), ink("ξ"))


def test_the_fonts_of_the_system_are_not_looked_up_for_a_usual_window(system_fonts, window):
    asked = system_fonts()
    window().keys("End", "?")
    ink("Привет, größe → …")
    assert not asked
    ink("路")
    assert asked


@pytest.mark.parametrize(
    ("text", "columns"), [("迷路", 4), ("미로", 4), ("\u3000", 2), ("λξ", 2), ("ที่", 1), ("باب", 3)]
)
@pytest.mark.parametrize("files", [[], [WITH_GREEK]], ids=["no font", "a font"])
def test_what_follows_such_characters_stays_in_its_column(system_fonts, files, text, columns):
    system_fonts(*files)
    assert fonts.columns(text) == columns
    last_ink, expected = (
        np.flatnonzero(ink(f"{before} |").any(axis=1))[-1] for before in (text, "x" * columns)
    )
    assert last_ink == expected


def test_arabic_and_hebrew_are_drawn_from_right_to_left_but_their_numbers_are_not():
    parts = mixed_text._parts("# אבּ גד 12 ١٢", fonts._load(MONO), 20)
    assert "".join(text for text, _ in parts) == "# דג בּא 12 ١٢"


def test_long_lines_of_wide_characters_are_wrapped_and_not_cut(window, tmp_path):
    def picture(last):
        file = tmp_path / last / "wide.py"
        file.parent.mkdir()
        source = f"def solve(maze, x, y):\n    print('{'路' * 70}{last}')\n"
        file.write_text(source, encoding="utf-8")
        view = window("classic", f"{file}:solve")
        view.keys("End")
        return pygame.surfarray.array3d(view.surface)

    one, other = picture("M"), picture("N")
    changed = (one != other).any(axis=2)
    for color in (DARK.string, DARK.text):  # The last letter is in the code, and was printed.
        assert (abs(one[changed].astype(int) - color).max(axis=1) < 30).any()


@given(st.text(max_size=12), st.sampled_from([MONO, fonts.Font("bold", 9)]))
def test_any_text_is_drawn_as_wide_as_it_was_measured(text, font):
    if width := fonts.width(text, font):
        assert abs(fonts.render(text, font, WHITE).get_width() - width) <= 1


def test_the_regular_chinese_font_of_windows_is_used_in_place_of_the_light_one(
    system_fonts, tmp_path
):
    (tmp_path / "msyh.ttc").write_bytes(Path(WITH_GREEK).read_bytes())
    system_fonts(str(tmp_path / "MSYHL.TTC"))  # Only the regular file exists.
    assert not np.array_equal(ink("a λ"), ink("a ξ"))
