"""The maze gets its room first, in a window of any size."""

from itertools import combinations

import pygame
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

LONG_FAILURE = "print('hello')\nrobot.move(S)\nraise ValueError('a long story ' * 40)"


@pytest.mark.parametrize("fails", [False, True])
def test_the_maze_is_large_in_a_window_of_any_size(window, strategy_file, fails):
    view = window("demo", strategy_file(LONG_FAILURE) if fails else "backtracking")
    view.keys("End")

    @settings(max_examples=20, deadline=None)
    @given(st.integers(640, 1920), st.integers(400, 1080), st.booleans(), st.booleans())
    @example(640, 400, False, False)
    @example(640, 400, True, True)
    @example(860, 510, False, False)
    @example(860, 510, True, False)
    def check(w, h, large, tree):
        view.app.views.large, view.app.views.tree = large, tree
        view.resize((w, h))
        view.frame()
        cell = view.app.camera.scale
        assert cell >= (22 if w >= 860 and h >= 510 else 16)
        assert (cell + 1) * 14 >= 0.28 * w or (cell + 1) * 10 >= 0.33 * h
        boxes = [pygame.Rect(view.box(name)) for name in ("maze", "result", "code", "stack tab")]
        assert all(view.surface.get_rect().contains(box) for box in boxes)
        assert not any(one.colliderect(other) for one, other in combinations(boxes, 2))

    check()


def test_a_small_window_still_shows_the_current_line_and_some_calls(window):
    view = window("demo", size=(640, 400))
    view.app.replay.clock.seek(30)
    view.frame()
    names = [target.name for target in view.controls.targets]
    assert sum(name.startswith("gutter ") for name in names) >= 8
    assert sum(name.startswith("frame ") for name in names) >= 3
    assert view.has("gutter 15")
