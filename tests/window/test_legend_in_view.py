"""While the replay is paused, the legend lists only what can be seen."""

import pygame
import pytest

from robosim.replay.overlays import overlays_of
from robosim.replay.theme import variable_color
from robosim.window.drawing.pen import pen_for


def listed(view):
    names = (target.name for target in view.controls.targets)
    return {name.removeprefix("legend ") for name in names if name.startswith("legend ")}


def pixels(view, color):
    maze = view.surface.subsurface(view.box("maze"))
    return pygame.mask.from_threshold(maze, color, (12, 12, 12, 255)).count()


def corridor(folder, length):
    path = folder / "corridor.txt"
    path.write_text("\n".join(["#" * length, "S" + "." * (length - 2) + "G", "#" * length]))
    return path


@pytest.mark.parametrize(("length", "can_be_seen"), [(12, True), (50, False), (150, False)])
def test_a_direction_and_a_tested_wall_are_listed_only_when_seen(
    window, tmp_path, length, can_be_seen
):
    view = window(corridor(tmp_path, length), size=(860, 510))
    theme, ever_listed = pen_for(view.surface, view.app.views).theme, set()
    view.app.replay.clock.seek(4)
    for _ in range(14):
        view.keys(".")
        ever_listed |= listed(view)
        if "way" in listed(view):
            [way] = overlays_of(view.run_replay).shown(view.run_replay, view.app.views)
            assert pixels(view, variable_color(way.color, theme)) >= 10
        if "wall tested" in listed(view):
            assert pixels(view, theme.flash) >= 10
    assert ("way" in ever_listed, "wall tested" in ever_listed) == (can_be_seen, can_be_seen)


@pytest.mark.parametrize("strategy", ["backtracking", "bfs"])
def test_what_is_outside_the_view_is_not_listed(window, tmp_path, strategy):
    view = window(corridor(tmp_path, 30), strategy)
    view.app.replay.clock.seek(5)
    view.keys(".", ".", ".")
    assert len(listed(view)) >= 4
    view.app.camera.zoom(4)
    view.app.camera.pan(-10_000, 0)
    view.frame()
    assert listed(view) == {"goal"}


def test_pausing_removes_the_entries_that_were_kept_while_playing(window):
    view = window("demo")
    for move in range(10, 60, 7):
        view.app.replay.clock.seek(move)
        view.frame()
        paused = listed(view)
        view.app.replay.clock.seek(move - 5)
        view.keys("Space")
        while view.app.replay.clock.time < move - 0.3:
            view.frame(0.05)
        view.keys("Space")
        assert listed(view) == paused
