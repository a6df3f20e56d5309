"""A maze with more cells than the view has pixels."""

import numpy as np
import pygame
import pytest

from robosim.window.drawing import axes

pytestmark = pytest.mark.usefixtures("few_lines_recorded")


def open_stripes(window, folder, period, cells):
    """Each wall is one column, with a gap at the top."""
    y, x = np.mgrid[:31, :cells]
    table = np.where((x % period == period - 1) & (y > 0), "#", ".")
    table[0, 0], table[0, -1] = "S", "G"
    (folder / "stripes.txt").write_text("\n".join(map("".join, table)))
    return window(folder / "stripes.txt", "bfs", size=(860, 510))


def row_of_pixels(view, first, last, y):
    (left, top), (right, _) = view.pixel(first, y), view.pixel(last, y)
    strip = view.surface.subsurface(left, top, right - left, 1)
    return pygame.surfarray.array3d(strip)[:, 0].astype(int)


@pytest.mark.parametrize(("period", "cells"), [(2, 1001), (3, 601), (4, 1001), (5, 1001)])
def test_regular_walls_finer_than_the_pixels_are_one_even_shade(window, tmp_path, period, cells):
    view = open_stripes(window, tmp_path, period, cells)
    view.keys("Home")
    assert period < 2 / view.app.camera.scale
    assert np.ptp(row_of_pixels(view, 40, cells - 40, 15), axis=0).max() <= 3
    view.keys("End")  # The search's tint must have no false stripes either.
    assert np.ptp(row_of_pixels(view, 40, 400, 15), axis=0).max() <= 3


def test_the_numbers_of_a_large_maze_are_far_apart(window, tmp_path, monkeypatch):
    view, shown, numbers = open_stripes(window, tmp_path, 4, 1001), [], axes.shown_numbers
    monkeypatch.setattr(
        axes, "shown_numbers", lambda *given: shown.append(list(numbers(*given))) or shown[-1]
    )
    view.frame()
    assert shown[0] == [0, 200, 400, 600, 800, 1000]
