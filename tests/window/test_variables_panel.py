"""The variables panel and the variables on the maze, as a user meets them."""

import heapq
from itertools import pairwise

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim.replay import variable_rows
from robosim.replay.changes import RecentChanges
from robosim.replay.history import HistoryIndex
from robosim.replay.overlays import overlays_of
from robosim.replay.scopes import Scopes
from robosim.replay.theme import DARK, variable_color

FIRST_LINE = 6
ROOM = "S......\n.......\n...#...\n.......\n......G\n"
"""Seven cells wide and five high."""


@pytest.fixture
def debug(window, strategy_file, write):
    """Open a strategy with this body in the room, paused before its last line."""

    def open_strategy(body, world=None):
        view = window(world or write("room.txt", ROOM), strategy_file(body), size=(1500, 1000))
        pause_at(view, max(view.run_replay.index.calls.lines))
        return view

    return open_strategy


def pause_at(view, line, time=0):
    calls = view.run_replay.index.calls
    events = [event for event, at in zip(calls.events, calls.lines, strict=True) if at == line]
    view.app.replay.seek_event(view.run_replay, events[time] + 1)
    view.frame()
    view.frame()


def point(view, name):
    view.controls.move(view.box(name).center)
    view.frame()


def go(view, word, name):
    point(view, f"variable {name}")
    view.click(f"{word} change {name}")
    return view.run_replay.code_moment().line - FIRST_LINE + 1


def named(view, prefix):
    names = (target.name for target in view.controls.targets)
    return [name.removeprefix(prefix) for name in names if name.startswith(prefix)]


def drawn(view):
    shown = overlays_of(view.run_replay).shown(view.run_replay, view.app.views)
    return {overlay.variable.name: overlay for overlay in shown}


def cells_of(drawing):
    return list(zip(drawing.x.tolist(), drawing.y.tolist(), strict=True))


def summary(view, name):
    """A variable's shape, and what it shows in each cell."""
    view.app.views.variables.pinned = {name: True}
    view.frame()
    if name not in drawn(view):
        return None
    drawing = drawn(view)[name].drawing
    if drawing.order:
        shown = drawing.order().tolist()
    elif drawing.steps:
        shown = list(zip(*(step.tolist() for step in drawing.steps), strict=True))
    elif drawing.labels is not None:
        text = overlays_of(view.run_replay).drawings.label_text
        shown = [text(label) if label else "" for label in drawing.labels.tolist()]
    else:
        return drawing.shape, set(cells_of(drawing))
    return drawing.shape, dict(zip(cells_of(drawing), shown, strict=True))


def changed(view):
    index, event = view.run_replay.index, view.run_replay.state.moment.event
    changes = RecentChanges(index.values, index.calls, event)
    variables = Scopes(index.values).variables(view.run_replay.selected_frame(), event)
    return {variable.name for variable in variables if changes.include(variable.slot)}


def cell_picture(view, x, y):
    size = int(view.app.camera.scale)
    return pygame.image.tobytes(view.surface.subsurface(*view.pixel(x, y), size, size), "RGB")


def test_each_shape_of_variable_is_drawn_in_its_way(debug):
    view = debug("""
        import collections, heapq, queue, numpy
        class Node:
            def __init__(self, position, f, parent=None):
                self.parent, self.position, self.f = parent, position, f
        class Point:
            def __init__(self, x, y):
                self.x, self.y = x, y
        cell, outside, way, x, y, row, col = Cell(1, 2), (9, 9), E, 4, 1, 3, 0
        node, point = Node((2, 1), 0), Point(5, 3)
        cells, points = {(0, 1), (2, 3), (-1, 0), (7, 0)}, {Point(1, 1), Point(2, 0)}
        line = collections.deque([(1, 1), (9, 1), (2, 1)])
        with_paths, triples = [((3, 1), [1]), ((3, 0), [])], [(1, 2, 50), (2, 2, 51)]
        steps = collections.deque(triples)
        lists = [[1, 2], [3, 4]]
        heap = [(1, (0, 0)), (5, (1, 0)), (2, (3, 0)), (5, (0, 4)), (6, (4, 0))]
        waiting = queue.PriorityQueue()
        for entry in [(3, 0, Point(1, 1)), (3, 1, Point(2, 2)), (1, 2, Point(3, 3))]:
            waiting.put(entry)
        nodes = [Node((0, 0), 1), Node((1, 0), 9), Node((2, 0), 4)]
        costs = {(0, 0): 0, (1, 0): 1 / 3, (2, 0): float("inf")}
        parents = {(0, 0): None, (1, 0): (0, 0), (4, 4): (1, 0)}
        policy, seen, graph = {(1, 1): N}, {(0, 0): True, (1, 0): False}, {(1, 1): [(1, 2)]}
        words, numbers, color, nothing = {"a": 1}, [1, 2, 3], (1, 2, 3), None
        pass
    """)
    expected = {
        "cell": ("cell", {(1, 2)}),
        "outside": ("cell", set()),
        "way": ("direction", {(0, 0): (1, 0)}),
        "x, y": ("cell", {(4, 1)}),
        "row, col": ("cell", {(0, 3)}),
        "node": ("cell", {(2, 1)}),
        "node.position": ("cell", {(2, 1)}),
        "point": ("cell", {(5, 3)}),
        "cells": ("set", {(0, 1), (2, 3)}),
        "points": ("set", {(1, 1), (2, 0)}),
        "line": ("sequence", {(1, 1): 1, (2, 1): 3}),
        "with_paths": ("sequence", {(3, 1): 1, (3, 0): 2}),
        "steps": ("sequence", {(1, 2): 1, (2, 2): 2}),
        "lists": ("sequence", {(1, 2): 1, (3, 4): 2}),
        "heap": ("heap", {(0, 0): 1, (3, 0): 2, (0, 4): 3, (1, 0): 4, (4, 0): 5}),
        "waiting": ("heap", {(3, 3): 1, (1, 1): 2, (2, 2): 3}),
        "nodes": ("heap", {(0, 0): 1, (2, 0): 2, (1, 0): 3}),
        "costs": ("values", {(0, 0): "0", (1, 0): "0.333", (2, 0): ""}),
        "parents": ("arrows", {(0, 0): (0, 0), (1, 0): (-1, 0), (4, 4): (-3, -4)}),
        "policy": ("arrows", {(1, 1): (0, -1)}),
        "seen": ("set", {(0, 0)}),
        "graph": ("keys", {(1, 1)}),
        **dict.fromkeys(["words", "numbers", "color", "nothing"]),
    }
    assert {name: summary(view, name) for name in expected} == expected


def test_a_pair_of_variables_is_written_in_the_order_of_its_names(debug):
    view = debug("x, y, row, col, c, r = 4, 1, 3, 0, 2, 4\npass")
    values, event = view.run_replay.index.values, view.run_replay.state.moment.event
    variables = Scopes(values).variables(view.run_replay.selected_frame(), event)
    texts = {each.name: variable_rows.value_text(values, each, event, 40) for each in variables}
    assert texts["x, y"] == "cell (4, 1)"
    assert texts["row, col"] == "cell (3, 0)"
    assert texts["r, c"] == "cell (4, 2)"


def test_a_table_is_read_by_rows_or_by_columns_when_only_that_fits(debug):
    view = debug("""
        import numpy
        rows = [[(x + 2 * y) % 10 for x in range(7)] for y in range(5)]
        columns = [list(column) for column in zip(*rows)]
        strings = ["".join(map(str, row)) for row in rows]
        tuples, array, turned = tuple(map(tuple, rows)), numpy.array(rows), numpy.array(columns)
        too_small = rows[1:]
        pass
    """)
    table = {(x, y): str((x + 2 * y) % 10) for x in range(7) for y in range(5)}
    for name in ("rows", "columns", "strings", "tuples", "array", "turned"):
        assert summary(view, name) == ("values", table), name
    assert summary(view, "too_small") is None


def test_pointing_draws_a_variable_and_a_click_pins_it(debug):
    view = debug("cells = {(4, 1), (5, 3)}\npass")
    plain, other = cell_picture(view, 4, 1), cell_picture(view, 1, 4)
    point(view, "variable cells")
    assert cell_picture(view, 4, 1) != plain
    assert cell_picture(view, 1, 4) == other
    point(view, "maze")
    assert cell_picture(view, 4, 1) == plain
    for is_pinned in (True, False):
        view.click("pin cells")
        point(view, "maze")
        assert (cell_picture(view, 4, 1) != plain) == is_pinned
        assert bool(drawn(view)) == is_pinned
        if is_pinned:
            assert "cells" in named(view, "legend ")


CHANGES = """
    def fill(target):
        target[1].append(5)
        return None
    data = [[], []]
    gone = data[0]
    data[0] = 0
    gone.append(1)
    fill(data)
    count = 1
    data = None
    count = 2
"""


def test_the_arrows_go_through_the_changes_of_a_variable(debug):
    view = debug(CHANGES)
    pause_at(view, FIRST_LINE + 4)
    assert [go(view, "next", "data") for _ in range(4)] == [7, 3, 11, 11]
    assert [go(view, "previous", "data") for _ in range(4)] == [3, 7, 5, 5]


def test_a_change_by_the_last_line_of_a_call_is_shown_in_that_call(debug):
    view = debug(CHANGES)
    go(view, "next", "count")
    assert view.run_replay.selected_frame() is not None
    index, event = view.run_replay.index, view.run_replay.state.moment.event
    slots = index.values.variables(view.run_replay.selected_frame().call, event)
    assert {s.label: index.values.value(s.value).plain for s in slots}["count"] == 2


def test_only_what_the_last_line_changed_is_highlighted(debug):
    view = debug(CHANGES)
    found = []
    for line in (6, 7, 8, 3, 10):
        pause_at(view, FIRST_LINE + line - 1)
        found.append(changed(view))
    assert found == [{"gone"}, {"data"}, {"gone"}, {"target"}, {"count"}]
    grounds = [
        view.surface.get_at(view.box(f"variable {n}").inset(2, 8)[:2]) for n in ("count", "gone")
    ]
    assert [ground[:3] == DARK.card for ground in grounds] == [False, True]


def test_a_long_container_opens_scrolls_and_turns_its_pages(debug):
    view = debug("items = [[n] for n in range(120)]\npass")
    view.click("open items")
    view.click("open items[0]")
    assert named(view, "variable ")[:4] == ["items", "items[0]", "items[0][0]", "items[1]"]
    view.click("previous page items")
    assert named(view, "variable ")[1] == "items[100]"
    view.click("next page items")
    view.controls.scroll(-100)
    view.frame()
    assert "items[49]" in named(view, "variable ")
    assert "items" not in named(view, "variable ")


@pytest.mark.parametrize(
    ("strategy", "names"),
    [
        ("backtracking", {"way"}),
        ("bfs", {"frontier", "came_from", "current"}),
        ("astar", {"frontier", "came_from", "cost_so_far", "current"}),
    ],
)
def test_bundled_strategies_have_sensible_pins_until_paint_is_off(window, strategy, names):
    view = window("scatter:16x12", strategy)
    events = view.run_replay.index.calls.events
    view.app.replay.seek_event(view.run_replay, events[len(events) // 2] + 1)
    view.frame()
    assert set(drawn(view)) == names
    assert len({overlay.color for overlay in drawn(view).values()}) == len(names)
    view.app.views.paint = False
    assert not drawn(view)


OWN_SEARCH = """
    import heapq
    def search(world, goal):
        offsets = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (0, 0)]
        heap, g = [(0, world.start)], {world.start: 0}
        parent = {}
        while (cell := heapq.heappop(heap)[1]) != goal:
            for n in world.neighbors(cell):
                if n not in g:
                    g[n], parent[n] = g[cell] + 1, cell
                    heapq.heappush(heap, (g[n] + 5 * n.distance_to(goal), n))
        path = [goal]
        while path[-1] in parent:
            path.append(parent[path[-1]])
        return path[::-1]
    robot.follow(search(robot.map, min(robot.goals)))
"""


def test_a_finished_search_shows_its_final_values_and_leaves_the_path_clear(debug):
    view = debug(OWN_SEARCH)
    view.keys("End")
    assert {"g (final)", "parent (final)", "heap (final)"} <= set(named(view, "legend "))
    assert "offsets" not in drawn(view)
    heap = drawn(view)["heap"].drawing
    assert view.run_replay.index.values.table.numbers(heap.labels).max() > view.moves
    path = view.run_replay.run.path
    for (x, y), (next_x, next_y) in pairwise(path[1:-1]):
        between = view.pixel(0.5 + x + 0.4 * (next_x - x), 0.5 + y + 0.4 * (next_y - y))
        assert view.surface.get_at(between)[:3] == DARK.path


def test_a_heap_is_numbered_as_it_is_popped_at_every_line(debug):
    view = debug(OWN_SEARCH)
    values = view.run_replay.index.values
    for time in range(10):
        pause_at(view, FIRST_LINE + 6, -1 - time)
        overlay, event = drawn(view)["heap"], view.run_replay.state.moment.event
        heap = eval(values.describe(overlay.variable.slot.value, event, 2000))
        by_order = sorted(zip(overlay.drawing.order(), cells_of(overlay.drawing), strict=True))
        assert [cell for _, cell in by_order] == [cell for _, cell in heapq.nsmallest(99, heap)]


def test_a_pin_stays_deep_inside_helpers_and_keeps_its_color(debug):
    view = debug("""
        def descend(depth):
            if depth:
                return descend(depth - 1)
            return 0
        def outer():
            target = (5, 1)
            descend(400)
        outer()
    """)
    pause_at(view, FIRST_LINE + 6)
    view.click("pin target")
    point(view, "maze")
    before, color = cell_picture(view, 5, 1), drawn(view)["target"].color
    assert bytes(variable_color(color, DARK)) in before
    pause_at(view, FIRST_LINE + 3)
    assert cell_picture(view, 5, 1) == before
    assert "target" in named(view, "pin ")


def test_swapped_coordinates_show_as_a_mirror_image_of_the_trail(debug):
    body = """
        seen = [[False] * 6 for _ in range(6)]
        for way in (S, E, E, E):
            robot.move(way)
            x, y = robot.position
            seen[x][y] = True
        pass
    """
    view = debug(body, "classic")
    assert set(cells_of(drawn(view)["seen"].drawing)) == {(1, 0), (1, 1), (1, 2), (1, 3)}


def test_nothing_is_shown_after_variables_have_stopped_being_recorded(debug):
    view = debug("cells = {(1, 1)}\nfirst = 1\nsecond = 2\npass")
    view.click("pin cells")
    view.run_replay.index.values.stopped_at = view.run_replay.state.moment.event - 4
    view.frame()
    assert not drawn(view)
    assert not named(view, "variable ")
    assert variable_rows.why_no_variables(view.run_replay) == variable_rows.NOT_RECORDED


def test_far_away_a_variable_is_a_tint(debug):
    view = debug("cells = {(x, y) for x in range(40) for y in range(40)}\npass", "caves:900x900")
    view.app.views.paint = False
    view.frame()
    corner = view.surface.subsurface(view.box("maze"))
    plain = pygame.image.tobytes(corner, "RGB")
    view.click("pin cells")
    assert view.app.camera.scale < 1
    assert pygame.image.tobytes(corner, "RGB") != plain


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 3)), min_size=1), st.data())
def test_the_index_of_a_history_gives_what_a_dictionary_holds(changes, data):
    version, expected = data.draw(st.integers(0, len(changes))), {}
    for key, value in changes[:version]:
        if value:
            expected[key] = value
        else:
            expected.pop(key, None)
    index = HistoryIndex(np.array([(0, *change) for change in changes], np.int32))
    for sort_keys, items in ((False, list(expected.items())), (True, sorted(expected.items()))):
        assert [changes[row] for row in index.rows(version, sort_keys)] == items
