"""The table and the search of a program that has no robot are found from its recording."""

from pathlib import Path
from textwrap import indent
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from plain_programs import cells, followed, index_of, recorded

from robosim.core.recording.events import Kind
from robosim.core.recording.tracing import tracer, values
from robosim.replay.following import follow

PROGRAMS = Path(__file__).parent.parent / "programs"


def program(name):
    return (PROGRAMS / f"{name}.py").read_text(encoding="utf-8")


def pairs(text):
    return [tuple(map(int, pair.split(","))) for pair in text.split()]


# The name of the table, its first row, the row and column of each position, and the coordinates.
# A list that ends with "..." gives only the first positions.
ROW_FIRST, X_IS_ROW, COLUMN_FIRST = (True, False), (True, True), (False, False)
EXPECTED = {
    "find_path": ("maze", "S.#.", "0,0 -1,0 0,0 0,1 -1,1 0,1 0,2 0,1 1,1 ...", COLUMN_FIRST),
    "rat": ("maze", [1, 1, 1, 0], "0,0 0,1 0,2 0,1 1,1 2,1 2,2 3,2 3,3 3,2 ...", X_IS_ROW),
    "rebuilt_strings": ("rows", "#####", "1,1 2,1 3,1 4,1 3,1 3,2 3,1 2,1 ...", ROW_FIRST),
    "maze_class": ("self.grid", [False, False, True, False], "0,0 0,1 1,1 2,1 ...", ROW_FIRST),
    "carved_first": ("grid", "#######", "1,1 1,2 1,3 1,4 1,5 2,5 3,5 3,4 ...", ROW_FIRST),
    "graph_first": ("tiles", [0, 0, 0, 1], "1,0 2,0 3,0 3,1 3,0 2,0 1,0 0,0 ...", ROW_FIRST),
    "no_functions": ("board", "..#.", "1,0 0,0 2,0 1,1 0,1 3,0 1,2 3,1 1,3 0,3 2,3 3,3", X_IS_ROW),
    "queue_of_paths": ("grid", "..#.", "0,0 0,1 1,0 2,0 2,1 2,2 1,2 1,3 0,3", COLUMN_FIRST),
    "queue_of_letters": ("ROOM", "#####", "1,1 1,2 2,1 1,3 2,2 3,1 ...", COLUMN_FIRST),
    "set_of_cells": ("PICTURE", "..#.", "0,0 0,1 1,1 1,2 2,1 1,3 3,1 2,0 2,3 0,3", COLUMN_FIRST),
    "numpy_heap": ("walls", [0, 0, 1, 0], "0,0 0,1 1,1 1,2 2,1 1,3 2,0 0,3 2,3 3,0 3,3", ROW_FIRST),
    "nodes": ("area", [0, 0, 0, 0], "1,1 2,1 1,2 1,3 2,3 3,3", ROW_FIRST),
    "stack": ("cells", [1, 1, 1, 1], "1,1 1,2 1,3 2,2 2,3 3,2 3,3 4,2 3,1", ROW_FIRST),
    "walker": ("HOUSE", "#####", "1,1 2,1 3,1 2,1 1,1 1,2 1,3 2,3 3,3", COLUMN_FIRST),
    "wavefront": ("plan", [1, 1, 1, 1, 1], "1,1 1,2 2,1 1,3 3,1 2,3", ROW_FIRST),
}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.filterwarnings("error")
def test_a_program_shows_its_table_and_its_search(name):
    table_name, first_row, places, coordinates = EXPECTED[name]
    following = followed(program(name))
    assert (following.table.name, following.table.rows[0]) == (table_name, list(first_row))
    expected = pairs(places.removesuffix("..."))
    assert cells(following)[: len(expected) if places.endswith("...") else None] == expected
    assert following.coordinates[:2] == coordinates
    events = [position.event for position in following.positions]
    assert events == sorted(set(events))


LOGGING = """
maze, log = {maze}, []
seen = [[False] * 6 for _ in maze]
def is_free(r, c):
    return 0 <= r < 6 and 0 <= c < 6 and not seen[r][c] and maze[r][c] == 0
def loop():
    waiting = [(0, 0)]
    while waiting:
        r, c = waiting.pop({end})
        log.append((r, c))
        for dr, dc in {steps}:
            if is_free(r + dr, c + dc):
                seen[r + dr][c + dc] = True
                waiting.append((r + dr, c + dc))
def recursion(r=0, c=0):
    log.append((r, c))
    if is_free(r, c):
        seen[r][c] = True
        for dr, dc in {steps}:
            recursion(r + dr, c + dc)
            log.append((r, c))
seen[0][0] = {search} is loop
{search}()
"""
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    walls=st.sets(st.integers(2, 35), max_size=14),
    steps=st.permutations(STEPS) | st.permutations([*STEPS, (1, 1), (-1, 1), (1, -1), (-1, -1)]),
    end=st.sampled_from([0, -1]),
    search=st.sampled_from(["loop", "recursion"]),
)
def test_the_positions_are_those_that_the_search_itself_lists(walls, steps, end, search):
    maze = [[int(6 * row + column in walls) for column in range(6)] for row in range(6)]
    recording, names = recorded(LOGGING.format(maze=maze, steps=steps, end=end, search=search))
    following = follow(recording)
    assert (following.table.name, following.table.rows) == ("maze", maze)
    assert cells(following) == names["log"]


BEST_FIRST = """
maze, log = {maze}, []
class Node:
    def __init__(self, place, steps):
        self.place, self.steps, self.total = place, steps, 0
def search(goal):
    waiting, seen = [Node((0, 0), 0)], {{(0, 0)}}
    while waiting:
{take}
        log.append(best.place)
        if best.place == goal:
            return
        children = []
        for down, right in {steps}:
            place = best.place[0] + down, best.place[1] + right
            if min(place) < 0 or max(place) > 5 or maze[place[0]][place[1]] == 1:
                continue
            children.append(Node(place, best.steps + 1))
        for child in children:
            child.total = child.steps + (child.place[0] - 5) ** 2 + (child.place[1] - 5) ** 2
            child.total += {extra_cost}
            if child.place not in seen:
                seen.add(child.place)
                waiting.append(child)
search((5, 5))
"""
WAYS_TO_TAKE_THE_BEST = [
    """
best = waiting[0]
number = 0
for index, node in enumerate(waiting):
    if node.total < best.total:
        best = node
        number = index
waiting.pop(number)""",
    """
best = None
for node in waiting:
    if best is None or node.total < best.total:
        best = node
waiting.remove(best)""",
    "best = min(waiting, key=lambda node: node.total)\nwaiting.remove(best)",
    "waiting.sort(key=lambda node: node.total)\nbest = waiting[0]\ndel waiting[0]",
]


@pytest.mark.parametrize("take", WAYS_TO_TAKE_THE_BEST, ids=["index", "scan", "min", "sort"])
@settings(max_examples=10, derandomize=True, deadline=None)
@given(
    walls=st.sets(st.integers(7, 34), max_size=10),
    steps=st.permutations(STEPS) | st.permutations([*STEPS, (1, 1), (-1, 1), (1, -1), (-1, -1)]),
    extra_cost=st.sampled_from(["0", "maze[child.place[0]][child.place[1]]"]),
)
def test_a_best_first_search_is_shown_only_at_the_cells_that_it_takes(
    take, walls, steps, extra_cost
):
    maze = [[int(6 * row + column in walls) for column in range(6)] for row in range(6)]
    take = indent(take, " " * 8)
    source = BEST_FIRST.format(maze=maze, take=take, steps=steps, extra_cost=extra_cost)
    recording, names = recorded(source)
    # A search that is shut into the first rows can look just like a loop that prints them.
    assume(names["log"][-1] == (5, 5))
    assert cells(follow(recording)) == names["log"]


def test_a_dijkstra_that_scans_its_table_of_costs_is_shown_at_the_cells_that_it_settles():
    source = """
maze, log = [[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 0, 0], [1, 0, 1, 0]], []
cost = [[99] * 4 for _ in maze]
cost[0][0] = 0
while (3, 3) not in log:
    best = 99
    for i in range(4):
        for j in range(4):
            if (i, j) not in log and cost[i][j] < best:
                best, y, x = cost[i][j], i, j
    log.append((y, x))
    for row, column in (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1):
        if 0 <= row < 4 and 0 <= column < 4 and maze[row][column] == 0:
            cost[row][column] = min(cost[row][column], best + 1)
"""
    recording, names = recorded(source)
    assert cells(follow(recording)) == names["log"]


@pytest.mark.parametrize(
    "loop",
    [
        "for i in range(4):\n for j in range(4):\n  other[i][j] = maze[i][j]",
        "for i in range(3):\n for j in range(3):\n  print(maze[i][j + 1], maze[i + 1][j])",
        "i = 0\nwhile i < 4:\n j = 0\n while j < 4:\n  print(maze[i][j])\n  j += 1\n i += 1",
        "for row in maze:\n for j in range(4):\n  print(row[j])",
        "for i, j in (0, 0), (1, 0), (1, 1):\n if maze[i][j] == 0:\n  maze[i][j] = 2",
    ],
)
def test_a_loop_that_is_no_search_shows_the_table_and_no_positions(loop):
    tables = "maze = [[0, 1, 0, 0] for _ in range(4)]\nother = [[0] * 4 for _ in range(4)]\n"
    following = followed(tables + loop)
    assert (following.table.name, following.positions) == ("maze", [])


def test_a_table_can_be_chosen_by_any_of_its_names():
    assert followed(program("no_functions"), "distance").table.rows[1] == [0, -1, -1, -1]
    assert followed(program("rat"), "field").table.rows[0] == [1, 1, 1, 0]
    following = followed(program("maze_class"), "seen")
    assert following.table.rows[0] == [False] * 4
    assert cells(following)[:3] == pairs("0,0 0,1 1,1")


def test_cells_that_are_objects_are_told_apart_by_their_attributes():
    source = """
class Tile:
    def __init__(self, x, sign):
        self.x, self.is_wall = x, sign == "#"
tiles = [[Tile(x, sign) for x, sign in enumerate(row)] for row in ("..#", "#..")]
r = c = 1
print(tiles[r][c].is_wall)
"""
    floor, wall = "Tile(is_wall=False)", "Tile(is_wall=True)"
    assert followed(source).table.rows == [[floor, floor, wall], [wall, floor, floor]]


def test_a_table_is_found_even_if_its_subscripts_cannot_be_worked_out():
    following = followed("maze = ['.#', '..']\nprint(maze[int('1')][int('0')])")
    assert (following.table.rows, following.positions) == ([[".", "#"], [".", "."]], [])


def test_a_wrong_name_gives_the_names_that_exist():
    following = followed(program("no_functions"), "maze")
    assert following.table is None
    assert following.why_no_table.endswith("called maze. Its tables are: board, distance.")


@pytest.mark.parametrize(
    "source",
    [
        "",
        "def fib(n):\n return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(5)",
        "ways = [[0, 1], [1, 0], [0, -1], [-1, 0]]\nk = axis = 1\nprint(ways[k][axis])",
    ],
)
def test_a_program_without_a_table_says_so(source):
    following = followed(source)
    assert following.table is None
    assert "never uses a table" in following.why_no_table


def test_only_one_of_several_mazes_is_followed():
    more = "solve([[1, 1, 0, 0], [0] * 4, [0] * 4, [0] * 4], 0, 0, [[0] * 4 for _ in range(4)])"
    assert cells(followed(program("rat") + more)) == cells(followed(program("rat")))


def test_a_crash_ends_where_the_program_was():
    source = (
        "maze = ['...', '.#.']\ndef go(x, y):\n if maze[y][x] == '.':\n  go(x + 1, y)\ngo(0, 0)"
    )
    assert cells(followed(source, may_raise=[IndexError])) == pairs("0,0 0,1 0,2 0,3")


@pytest.mark.parametrize(
    ("module", "budget", "size"), [(tracer, "BUDGET", 200), (values, "WORK_BUDGET", 9_000)]
)
def test_a_recording_that_was_cut_off_gives_its_beginning(module, budget, size):
    source = LOGGING.format(maze=[[0] * 6] * 6, steps=STEPS, end=0, search="loop")
    with patch.object(module, budget, size):
        recording, names = recorded(source)
    found = cells(follow(recording))
    assert 2 < len(found) < len(names["log"])
    assert found == names["log"][: len(found)]


def test_recording_tables_runs_none_of_the_programs_code():
    source = """
calls = []
class Number:
    def __index__(self):
        calls.append("index")
        return 0
class Maze:
    rows = [[0, 1], [1, 0]]
    @property
    def grid(self):
        calls.append("property")
        return self.rows
    def __getitem__(self, row):
        calls.append("item")
        return self.rows[row]
maze, i, number = Maze(), 1, Number()
print(maze.grid[i][i], maze[i][i], maze.rows[number][i])
"""
    assert recorded(source)[1]["calls"] == ["property", "item", "index"]


def test_uses_of_tables_are_recorded_only_when_asked_for():
    assert recorded(program("rat"))[0].trace.has(Kind.TABLE_USE)
    assert not recorded(program("rat"), tables=False)[0].trace.has(Kind.TABLE_USE)


def test_top_level_code_is_a_call_whose_variables_are_the_globals():
    source = """
def grow():
    global total
    total += 10
total, gone = 1, 2
squares = [n * n for n in range(3)]
rows = [[], []]
[row.append(total) for row in rows]
grow()
del gone
pass
"""
    recording, _ = recorded(source)
    index, event = index_of(recording), len(recording.trace) - 1
    frame, line, _ = index.calls.at(event)
    shown = index.values.variables(frame.call, event)
    assert (frame.call.function.name, frame.depth, line) == ("<module>", 1, 11)
    assert {slot.label: index.values.describe(slot.value, event) for slot in shown} == {
        "total": "11",
        "squares": "[0, 1, 4]",
        "rows": "[[1], [1]]",
    }
