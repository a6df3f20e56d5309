"""The window for a very large maze, and for a run that is too long for its code to be followed."""

import pytest

from robosim.replay.theme import DARK


def go_to_share(view, share):
    clock = view.app.replay.clock
    clock.seek(int(clock.end * share))
    view.frame()


@pytest.mark.usefixtures("few_lines_recorded")
def test_a_large_maze_has_a_pixel_for_each_cell_and_stays_still_when_the_code_ends(window):
    view = window("binary-tree:500x500:3", "bfs", size=(1280, 760))
    go_to_share(view, 0.001)
    maze = view.box("maze")
    assert view.app.camera.scale == 1
    assert view.has("variables")
    go_to_share(view, 0.5)
    assert view.box("maze") == maze
    assert not view.has("stack tab")
    assert view.surface.get_at(view.pixel(5, 5))[:3] == DARK.far_explored
    go_to_share(view, 0.001)
    assert view.has("stack tab")
