"""The advice after a grid function's failure names the real cause, and says nothing false."""

from pathlib import Path

import pytest
from mazes import blocks

from robosim import simulate

SEARCH = """
def search(maze, start, goal):
    routes, todo = {start: [start]}, [start]
    while todo:
        r, c = todo.pop(0)
        for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if not (0 <= nr < len(maze) and 0 <= nc < len(maze[0])) or (nr, nc) in routes:
                continue
            if maze[nr][nc] == "#":
                continue
            routes[nr, nc] = [*routes[r, c], (nr, nc)]
            todo.append((nr, nc))
    return routes.get(goal)
"""
COLUMN_FIRST = SEARCH.replace("maze[nr][nc]", "maze[nc][nr]").replace(
    "nr < len(maze) and 0 <= nc", "nc < len(maze) and 0 <= nr"
)
X_AND_Y = COLUMN_FIRST.replace("nr", "nx").replace("nc", "ny").replace("r, c =", "x, y =")
X_AND_Y = X_AND_Y.replace("(r", "(x").replace(", c", ", y").replace("[r,", "[x,")
RECURSIVE = """
def search(maze, x, y):
    if not (0 <= y < len(maze) and 0 <= x < len(maze[0])) or maze[y][x] in "#+":
        return False
    if maze[y][x] == "G":
        return True
    maze[y][x] = "+"
    return any(search(maze, x + a, y + b) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])
"""
WIDE = blocks("S..#.", ".#...", "...#G")


def run(source, world=WIDE, **options):
    Path("mine.py").write_text(source, "utf-8")
    return simulate(world, "mine.py:search", **options)


def advice(source, world=WIDE, **options):
    result = run(source, world, **options)
    assert not result.outcome.correct
    return result.ending.advice


def with_goal(test):
    source = RECURSIVE.replace('maze[y][x] == "G"', test)
    return source.replace("x, y):", "x, y, goal):").replace("y + b)", "y + b, goal)")


@pytest.mark.parametrize(
    "source",
    [
        X_AND_Y,
        COLUMN_FIRST,
        with_goal("(x, y) == goal"),
        with_goal("x == goal[0] and y == goal[1]"),
        "START = (0, 0)\nGOAL = (1, 1)"
        + X_AND_Y.replace(", start, goal", "").replace("start", "START").replace("goal", "GOAL"),
    ],
)
def test_pairs_with_the_column_first_are_named_as_the_cause(source):
    assert "as (row, column), but line" in advice(source)
    assert "`return`" not in advice(source)


@pytest.mark.parametrize(
    "source",
    [
        SEARCH,
        with_goal("(y, x) == goal"),
        X_AND_Y.replace(
            "    routes, todo", "    start, goal = start[::-1], goal[::-1]\n    routes, todo"
        ),
        with_goal("(x, y) == goal").replace("search", "walk")
        + "def search(maze, x, y, goal): return walk(maze, x, y, goal[::-1])",
    ],
)
def test_pairs_in_the_right_order_are_not_blamed(source):
    assert run(source).outcome == "solved"
    assert advice(source.replace("< len(maze[0])", "< len(maze[0]) - 1")) == ""


def test_the_order_is_not_blamed_where_it_makes_no_difference():
    assert advice(X_AND_Y.replace('== "#"', '!= "#"'), blocks("S.", ".G")) == ""


def test_the_table_that_is_too_small_is_named():
    source = "seen = [[0, 0], [0, 0]]" + RECURSIVE.replace('"#+":', '"#+" or seen[y][x]:')
    assert advice(source).startswith("seen[y][x] is outside the table when x = 0 and y = 2")
    assert "Make seen from len(maze)" in advice(source)


def test_a_fixed_size_is_not_called_one_too_many():
    text = advice("tall = 4" + SEARCH.replace("len(maze) ", "tall "))
    assert "compares nr with tall, which is 4" in text
    assert "minus 1" not in text


def test_an_index_error_of_another_list_is_not_blamed_on_the_maze():
    assert advice(RECURSIVE.replace('"#+":', '"#+" or [].pop():')) == ""


def test_an_index_error_is_explained_in_an_inner_function():
    def search(maze, row, col):
        return maze[row + 9][col] == "G"

    assert "maze has 3 rows of 5" in simulate(WIDE, search).explanation


def test_only_the_maze_wraps_round_and_only_after_a_step_back():
    source = """
def search(maze, start):
    trail = [start]
    return maze[trail[-1][0] - 1][trail[-1][1]] == "G"
""".replace("    return", "    top = trail[-1][0]\n    return")
    assert "maze[-1] is not an error" in advice(source)
    assert advice("def search(maze, x, y): return maze[y + 1][x] == 'G'") == ""


def test_one_size_for_both_sides_is_not_called_a_swap():
    text = advice(RECURSIVE.replace("len(maze[0])", "len(maze)"))
    assert "not square" in text
    assert "swapped" not in text


def test_a_return_is_called_missing_only_if_there_is_none():
    assert "no `return`" in advice(SEARCH.replace("return routes.get(goal)", "print(routes)"))
    assert advice(SEARCH.replace(", (r, c + 1)", "")) == ""


def test_a_search_that_keeps_its_route_in_a_variable_need_not_return_it():
    source = """
def search(maze, start):
    best = []
    def walk(depth):
        if depth > 0:
            walk(depth - 1)
    walk(1)
    return best or None
"""
    assert advice(source) == ""


@pytest.mark.parametrize(
    ("source", "symbols"),
    [
        (SEARCH.replace('== "#"', "== 1"), "1,0"),
        (SEARCH.replace('== "#"', "!= 1"), "0,1"),
        (SEARCH.replace(' == "#"', ""), "1,0"),
        (SEARCH.replace('maze[nr][nc] == "#"', "not maze[nr][nc]"), "0,1"),
        ("OPEN, WALL = 1, 0" + SEARCH.replace('"#"', "WALL"), "0,1"),
        (RECURSIVE.replace('"G"', '"E"'), "#,.,S,E"),
    ],
)
def test_the_symbols_that_are_suggested_work(source, symbols):
    text = advice(source, blocks("S#G", "..."))
    assert text.count("--symbols") == 1
    assert f'--symbols "{symbols}"' in text
    assert run(source, symbols=symbols).outcome == "solved"


def test_both_orders_of_the_digits_are_offered_if_the_source_does_not_show_which():
    source = "def is_one(cells, r, c): return cells[r][c] == 1"
    text = advice(source + SEARCH.replace('maze[nr][nc] == "#"', "not is_one(maze, nr, nc)"))
    assert '"1,0" if its walls are 1' in text
    assert '"0,1" if its walls are 0' in text


def test_digits_in_the_wrong_order_are_pointed_out():
    assert '--symbols "0,1"' in advice(SEARCH.replace('== "#"', "!= 1"), symbols="1,0")


def test_the_marks_file_gives_the_advice(cli, write):
    write("class/Ada.py", SEARCH.replace('== "#"', "!= 1"))
    cli("grade", "class", "classic", "-j", 1, "--marks", "marks.csv")
    assert '--symbols ""0,1""' in Path("marks.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "source",
    [
        "def search(maze): return maze.shape",
        "def search(maze, start): return maze[start]",
        "maze = None\nsize = maze.size\ndef search(start): return maze[size]",
    ],
)
def test_a_function_that_expects_an_array_is_told_what_it_got(source):
    assert "list of lists" in advice(source)


def test_a_text_for_no_route_is_told_to_be_none():
    result = run(SEARCH.replace("get(goal)", "get(goal, 'no way')"), blocks("S#G"))
    assert "If there is no route, return None." in result.explanation
