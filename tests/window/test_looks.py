"""The layout of the window, the gutter, the axes, the legend and the colours."""

from itertools import combinations

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim import Cell
from robosim.replay.theme import DARK, LIGHT, luminance, paint_color
from robosim.replay.views import Views
from robosim.window.display import first_size
from robosim.window.drawing import axes, fonts
from robosim.window.drawing.pen import Pen, pen_for
from robosim.window.keyboard import key_name
from robosim.window.state.actions import ACTIONS
from robosim.window.state.camera import Camera


@pytest.fixture
def written(monkeypatch):
    """Draws a frame, and returns each text that was written in full, with its font."""
    texts, write = {}, Pen.text

    def spy(pen, text, box, color, font=None, align="left"):
        if fonts.width(text, font or pen.font()) <= box.w:
            texts[text] = font
        return write(pen, text, box, color, font, align)

    def frame(view):
        texts.clear()
        view.frame()
        return dict(texts)

    monkeypatch.setattr(Pen, "text", spy)
    return frame


def named(view, prefix):
    targets = (target for target in view.controls.targets if target.name.startswith(prefix))
    return {target.name.removeprefix(prefix): target.box for target in targets}


def pixels(view, box, color):
    part = view.surface.subsurface(box)
    return pygame.mask.from_threshold(part, color, (1, 1, 1, 255)).count()


def overlap(one, other):
    return pygame.Rect(one).colliderect(other)


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize(
    ("strategy", "keys", "smallest_fonts"),
    [
        ("backtracking", "L", {(1280, 720): 15, (1920, 1080): 22, (1024, 768): 13}),
        ("backtracking", "", {(1280, 720): 12, (1920, 1080): 16}),
        ("bfs", "", {(1280, 720): 11}),
        ("astar", "", {(1280, 720): 11}),
    ],
)
def test_the_whole_strategy_is_shown_unwrapped(window, written, strategy, keys, smallest_fonts):
    view = window("classic", strategy)
    view.keys(*keys)
    lines = view.run_replay.source_of(view.run_replay.recording.main_file).splitlines()
    for size, smallest in smallest_fonts.items():
        view.resize(size)
        font, gutter = written(view)[str(len(lines))], named(view, "gutter ")
        assert list(gutter) == [str(n) for n, line in enumerate(lines, 1) if line]
        assert font.pixels >= smallest
        assert fonts.width(max(lines, key=len), font) <= view.box("code").right - gutter["1"].right


def test_a_long_file_scrolls_to_the_current_line(window, strategy_file):
    view = window("classic", strategy_file("\n".join(["step = 1"] * 200 + ["1 / 0"])))
    view.keys("End")
    shown = list(map(int, named(view, "gutter ")))
    assert shown[0] > 100
    assert view.run_replay.run.ending.line in shown


def test_dividers_resize_the_panes_within_limits_and_snap_back(window):
    view = window()
    usual, (x, y) = view.box("code"), view.box("divider left of code").center
    view.drag((x, y), (x - 100, y))
    assert view.box("code").w == usual.w + 100
    view.drag((x - 100, y), (-500, y))
    assert view.box("maze").w > 200
    view.drag(view.box("divider left of code").center, (x + 3, y))
    assert (view.box("code"), view.app.views.pane_sizes) == (usual, {})
    x, y = view.box("divider below code").center
    view.drag((x, y), (x, y - 120))
    assert view.box("code").h == usual.h - 120


def test_a_click_in_the_gutter_sets_and_clears_a_breakpoint(window):
    view = window()
    gutter, lines = view.box("gutter 15"), view.app.views.breakpoints.lines
    view.click("gutter 15")
    assert view.app.views.breakpoints.lines == {(view.run_replay.recording.main_file, 15)}
    assert pixels(view, gutter, DARK.breakpoint) > 30
    view.click("gutter 15")
    assert view.app.views.breakpoints.lines == lines == set()
    assert not pixels(view, gutter, DARK.breakpoint)


def test_a_breakpoint_on_a_cell_is_marked_in_that_cell(window):
    view = window()
    view.app.views.breakpoints.toggle_cell(Cell(3, 1))
    view.frame()
    size = view.app.camera.scale
    in_cell = pixels(view, (*view.pixel(3, 1), size, size), DARK.breakpoint)
    assert in_cell == pixels(view, view.box("maze"), DARK.breakpoint) > 30


@pytest.mark.parametrize("body", ["robot.move(S)", "raise ValueError('a long story ' * 20)"])
def test_the_result_neither_covers_nor_moves_the_maze(window, strategy_file, body):
    view = window("classic", strategy_file("robot.move(S)\nrobot.move(N)\n" + body))
    view.keys("Home")
    before = view.box("maze")
    assert not named(view, "result")
    view.keys("End")
    assert view.box("maze") == before
    assert not overlap(view.box("result"), before)


def test_the_maze_stays_still_while_it_is_edited(window):
    view = window()
    view.keys("E", "End")
    before = view.box("maze")
    view.drag(view.pixel(0.5, 1.5))
    assert view.box("maze") == before
    view.ready().keys("End")
    assert view.run_replay.run.moves == 0
    assert view.box("maze") == before


def test_the_cell_under_the_pointer_is_named(window, written):
    view = window()
    view.controls.move(view.pixel(4.5, 1.5))
    assert "x=4, y=1" in written(view)
    view.controls.move(view.pixel(-0.05, 1.5))
    assert not [text for text in written(view) if text.startswith("x=")]


@given(st.integers(1, 3000), st.integers(0, 20), st.integers(-9999, 9999))
def test_the_numbers_of_an_axis_are_in_view_and_apart_at_every_zoom(cells, zoom, shift):
    camera = Camera(cells, cells)
    camera.resize(600, 600)
    camera.zoom(zoom)
    camera.pan(shift, 0)
    numbers = list(axes.shown_numbers(camera, 0, 30))
    places = [camera.origin[0] + (number + 0.5) * camera.scale for number in numbers]
    assert len(numbers) >= min(cells, 3)
    assert all(0 <= place <= 600 for place in places)
    assert all(right - left >= 29.99 for left, right in combinations(places, 2))


def test_the_legend_lists_only_what_is_shown(window):
    view = window()
    view.keys("Home")
    assert list(named(view, "legend "))[:2] == ["start", "goal"]
    assert not {"path", "trail", "dead end", "explored"} & set(named(view, "legend "))
    view.keys("End")
    assert {"path", "trail", "dead end"} <= set(named(view, "legend "))


def test_the_legend_does_not_flicker_while_playing(window):
    view = window()
    view.keys("Home", "Space")
    listed = []
    while view.app.replay.clock.direction:
        listed.append("wall tested" in named(view, "legend "))
        view.frame(0.1)
    assert listed[-1]
    assert listed == sorted(listed)


def test_a_full_legend_fits_in_a_narrow_pane(window, written):
    view = window(size=(1024, 768))
    view.keys("L", "H", "O", "P", "End")
    texts, entries = written(view), named(view, "legend ")
    assert {"shortest", "unseen", "65+", "dead end"} <= set(entries) <= set(texts)
    assert not any(overlap(box, view.box("result")) for box in entries.values())


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_racers_have_large_mazes_that_do_not_overlap(window, count):
    names = ["bfs", "astar", "greedy", "left-hand", "right-hand", "backtracking"]
    view = window("demo", *names[:count])
    view.keys("End")
    boxes = [target.box for target in view.controls.targets if target.name in ("maze", "result")]
    assert len(boxes) == 2 * count
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert view.app.camera.scale >= {2: 40, 3: 26, 4: 22, 6: 17}[count]


def test_the_goal_leaves_its_label_visible(window, write, strategy_file):
    view = window(write("maze.txt", "S..G\n"), strategy_file("robot.label((3, 0), 88)"))
    view.keys("End")
    size = view.app.camera.scale
    assert pixels(view, (*view.pixel(3, 0), size, size), DARK.text) > 50


@pytest.mark.parametrize(("size", "keys"), [((1280, 720), "?"), ((1024, 600), "L?")])
def test_the_help_shows_every_action_in_full(window, written, size, keys):
    view = window(size=size)
    view.keys(*keys)
    assert {action.title for action in ACTIONS.values()} <= set(written(view))


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_a_search_stands_out_from_walls_and_labels(theme):
    assert contrast(theme.explored, theme.block) > 2.5
    for ground in (theme.explored, theme.frontier):
        assert contrast(ground, theme.wall) > 2
        assert contrast(ground, theme.text) > 4


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_a_search_in_tiny_cells_stands_out_from_the_floor(theme):
    assert contrast(theme.far_explored, theme.floor) > 2.2
    assert contrast(theme.far_frontier, theme.far_explored) > 2.2


@given(st.binary(min_size=3, max_size=3), st.sampled_from([DARK, LIGHT]))
def test_a_label_can_be_read_on_any_paint(color, theme):
    assert contrast(paint_color(f"#{color.hex()}", theme), theme.text) > 3.5


def test_a_dense_screen_gets_a_larger_window_and_larger_text():
    units = [
        pen_for(pygame.Surface(first_size((2560, 1440), density)), Views(), density).unit
        for density in (1, 1.5)
    ]
    assert units[0] < 1.2
    assert units[1] == 1.5


@pytest.mark.parametrize(
    ("key", "mod", "name"),
    [
        (pygame.K_F11, 0, "F11"),
        (pygame.K_F7, pygame.KMOD_LSHIFT, "Shift+F7"),
        (pygame.K_SPACE, pygame.KMOD_LSHIFT, "Space"),
    ],
)
def test_function_keys_are_named_with_shift(key, mod, name):
    event = pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod, unicode="", scancode=0)
    assert key_name(event) == name


def test_the_real_window_has_dividers_and_a_gutter(real_window, window):
    real, twin = real_window("watch", "classic"), window("classic")
    real.keys("End")
    real.shows("solved at move 17")
    twin.keys("End")
    (x, y), gutter = twin.box("divider left of code").center, twin.box("gutter 15")
    real.click(*gutter.center)
    left, right = (x - 300, 0, x, 720), (x, 0, 1280, 720)
    real.until(lambda: real.pixels(DARK.breakpoint, right), "a red dot in the gutter")
    real.drag((x, y), (x - 200, y))
    real.until(lambda: real.pixels(DARK.breakpoint, left), "the gutter to move with the divider")


def test_the_maze_has_the_whole_height_when_the_panes_fit_under_the_code(window):
    view = window("demo")
    assert view.app.camera.scale >= 38
