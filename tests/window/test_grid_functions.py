"""In the window, the robot follows a grid function, and its variables land on the right cells."""

import re

import numpy as np
import pytest

from robosim.core.recording.events import Kind
from robosim.replay import layers
from robosim.replay.following.showing import shown_cells
from robosim.replay.overlays import overlays_of

FIND_PATH = """
    def find_path(maze, x, y):
        if not (0 <= {row} < len(maze) and 0 <= {column} < len(maze[0])):
            return False
        if maze[{row}][{column}] == "G":
            return True
        if maze[{row}][{column}] != ".":
            return False
        maze[{row}][{column}] = "+"
        for dx, dy in {ways}:
            if find_path(maze, x + dx, y + dy):
                return True
        maze[{row}][{column}] = "x"
        return False
"""
X_IS_COLUMN = FIND_PATH.format(row="y", column="x", ways="((0, -1), (1, 0), (0, 1), (-1, 0))")
X_IS_ROW = FIND_PATH.format(row="x", column="y", ways="((-1, 0), (0, 1), (1, 0), (0, -1))")
BREADTH_FIRST = """
    from collections import deque
    def search(maze, start, goal):
        queue, came_from = deque([start]), {start: None}
        while queue:
            current = queue.popleft()
            if current == goal:
                path = []
                while current:
                    path.append(current)
                    current = came_from[current]
                return path[::-1]
            row, col = current
            for r, c in ((row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)):
                inside = 0 <= r < len(maze) and 0 <= c < len(maze[0])
                if inside and maze[r][c] != "#" and (r, c) not in came_from:
                    came_from[r, c] = current
                    queue.append((r, c))
"""


def drawn(view, name):
    overlays = overlays_of(view.run_replay)
    [drawing] = [
        each.drawing
        for each in overlays.pinned(view.run_replay, view.app.views)
        if each.variable.name == name
    ]
    return drawing, overlays.drawings.label_text


def labels(view, name):
    drawing, text = drawn(view, name)
    return {(x, y): text(n) for x, y, n in zip(drawing.x, drawing.y, drawing.labels, strict=True)}


@pytest.mark.parametrize("source", [X_IS_COLUMN, X_IS_ROW])
def test_the_robot_stands_at_each_call_bumps_and_walks_back(window, write, source):
    write("mine.py", source)
    view = window("maze:S../.##/.G#", "mine.py:find_path")
    recording = view.run_replay.recording
    assert shown_cells(recording)[:9] == [
        *([0, 0], [1, 0], [2, 0], [1, 0], [2, 0]),  # The call for (1, 0) finds it marked.
        *([1, 0], [0, 0], [1, 0], [0, 0]),
    ]
    assert recording.trace.count(Kind.BUMP) == 7
    view.keys("End")
    moment = view.run_replay.state.moment
    assert (recording.world.cell_at(moment.robot), moment.path_length) == ((1, 2), 3)
    assert (view.run_replay.result.outcome, view.run_replay.result.moves) == ("solved", 3)
    assert labels(view, "maze") == {
        **{(0, 0): "+", (1, 0): "x", (2, 0): "x"},
        **{(0, 1): "+", (0, 2): "+", (1, 2): "G"},
    }
    for frame in view.run_replay.index.calls.frames:
        if frame.result == "True":  # Each call is listed at its own cell.
            numbers = {int(n) for n in re.findall(r"[xy]=(\d)", frame.call.text)}
            assert numbers == set(recording.world.cell_at(frame.call.cell))
    view.keys("Home", "→")
    assert labels(view, "maze")[2, 0] == "."


def test_a_table_that_was_made_square_is_drawn_and_named_briefly_in_the_stack(window, write):
    source = X_IS_ROW.replace("len(maze[0])", "N").replace("len(maze)", "N")
    write("mine.py", "\n    N = 4" + source)
    view = window("maze:S../#.G", "mine.py:find_path")
    view.keys("Home", "→")
    assert view.stack()[-1] == "find_path(maze, x=0, y=0)"
    view.keys("End")
    assert labels(view, "maze") == {(0, 0): "+", (1, 0): "+", (2, 0): "+", (1, 1): ".", (2, 1): "G"}


def test_among_thin_walls_the_robot_and_the_marks_are_in_the_worlds_own_cells(window, write):
    write("mine.py", X_IS_COLUMN)
    view = window("prim:5x4:2", "mine.py:find_path")
    view.keys("End")
    world, run = view.run_replay.recording.world, view.run_replay.result
    assert world.cell_at(view.run_replay.state.moment.robot) in world.goals
    assert view.run_replay.recording.trace.has(Kind.BUMP)
    marked = {cell for cell, text in labels(view, "maze").items() if text == "+"}
    assert marked == set(run.path[:-1])


@pytest.mark.parametrize("spec", ["maze:S...#/.#..G/.....", "prim:5x3:1"])
def test_an_iterative_search_shows_its_cells_and_containers_and_then_its_path(window, write, spec):
    write("mine.py", BREADTH_FIRST)
    view = window(spec, "mine.py:search")
    world = view.run_replay.recording.world
    view.keys("End")
    assert view.run_replay.state.moment.path_length == len(world.shortest_path()) - 1
    assert view.run_replay.state.moment.expanded > len(world.shortest_path())
    arrows, _ = drawn(view, "came_from")
    reached = np.argwhere(view.run_replay.state.layer(layers.SEARCH).T).tolist()
    assert reached == sorted(np.column_stack((arrows.x, arrows.y)).tolist())
    assert (arrows.outside, arrows.x.max()) == (0, 4)
    for x, y, dx, dy in zip(arrows.x, arrows.y, *arrows.steps, strict=True):
        assert (x + dx, y + dy) in world.neighbors((x, y)) or (x, y) == world.start
