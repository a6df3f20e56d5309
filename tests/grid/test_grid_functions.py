"""Functions of coordinates over a table, as textbooks and students write them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from mazes import blocks, worlds

from robosim import load_world, simulate
from robosim.core.errors import InputError, PluginError
from robosim.testing import assert_solves

FIND_PATH = """
def find_path(maze, x, y):
    if x < 0 or y < 0 or y >= len(maze) or x >= len(maze[0]):
        return False
    if maze[y][x] == "G":
        return True
    if maze[y][x] != ".":
        return False
    maze[y][x] = "+"
    for dx, dy in (0, -1), (1, 0), (0, 1), (-1, 0):
        if find_path(maze, x + dx, y + dy):
            return True
    maze[y][x] = "x"
    return False
"""
ERASING = """
maze = [list("..G")]

def find_path(x, y):
    if not (0 <= x < len(maze) and 0 <= y < len(maze[0])):
        return False
    if maze[x][y] == "G":
        return True
    if maze[x][y] in "#+":
        return False
    maze[x][y] = "+"
    if find_path(x, y - 1) or find_path(x + 1, y) or find_path(x, y + 1) or find_path(x - 1, y):
        return True
    maze[x][y] = "."
    return False

print(find_path(0, 0))
"""
BREADTH_FIRST = """
from collections import deque

def find_path(grid, start, end):
    queue, seen = deque([[start]]), {start}
    while queue:
        path = queue.popleft()
        r, c = path[-1]
        if (r, c) == end:
            return path
        for nr, nc in (r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1):
            inside = 0 <= nr < len(grid) and 0 <= nc < len(grid[0])
            if inside and grid[nr][nc] == 0 and (nr, nc) not in seen:
                seen.add((nr, nc))
                queue.append([*path, (nr, nc)])
"""
BOUNDS = "    if x < 0 or y < 0 or y >= len(maze) or x >= len(maze[0]):\n        return False\n"
CLASSIC = load_world("classic")
WIDE = blocks("S..#.", ".#...", "...#G")
CLOSED = blocks("S.#G")


def run(source, world=CLASSIC, **options):
    Path("mine.py").write_text(source, "utf-8")
    return simulate(world, "mine.py:find_path", **options)


@given(worlds(thin=False))
def test_find_path_leaves_the_marks_and_the_path_of_backtracking(world):
    mine, bundled = run(FIND_PATH, world), simulate(world, "backtracking")
    assert (mine.outcome, mine.marked_text()) == (bundled.outcome, bundled.marked_text())
    assert mine.path_length == bundled.path_length or len(world.goals) > 1


@given(worlds(thin=False, largest=4))
def test_the_erasing_form_leaves_the_marks_of_backtracking_erase(world):
    mine, bundled = run(ERASING, world), simulate(world, "backtracking-erase")
    assert (mine.outcome, mine.marked_text()) == (bundled.outcome, bundled.marked_text())


@given(worlds())
def test_any_world_is_solved_by_marks_and_by_a_list(world):
    assert run(FIND_PATH, world).outcome.correct
    assert not run(BREADTH_FIRST, world, symbols="1,0").flaw(shortest=True)


@given(worlds())
def test_marks_that_branch_are_a_route(world):
    assert run(FIND_PATH.replace('"x"', '"+"'), world).outcome.correct


@pytest.mark.parametrize(
    "answer",
    [
        "path[::-1]",
        "path[1:-1]",
        "[[c, r] for r, c in path[:0:-1]]",
        "reversed(path)",
        "set(path)",
        "path, len(path)",
        "True, path",
        "[[int((r, c) in path) for c in range(5)] for r in range(3)]",
    ],
)
def test_a_route_may_be_returned_in_many_forms(answer):
    source = BREADTH_FIRST.replace("return path", f"return {answer}")
    assert run(source, WIDE, symbols="1,0").path_length == 6


@pytest.mark.parametrize("world", [CLASSIC, CLOSED, load_world("braid:4x4:1")], ids=str)
@pytest.mark.parametrize(
    "body",
    [
        "return True",
        "return [start, goal]",
        "return 'found'",
        "maze[start[0]][start[1]] = '+'; return True",
        "return [(start[0], c) for c in range(start[1], goal[1])]"
        " + [(r, goal[1]) for r in range(start[0], goal[0] + 1)]",
    ],
)
def test_a_claim_without_a_route_wins_nothing(world, body):
    assert run(f"def find_path(maze, start, goal): {body}", world).outcome in ("gave-up", "crashed")


EVERY_CELL = "for r in range(len(maze)) for c in range(len(maze[0]))"


@pytest.mark.parametrize("world", [CLASSIC, load_world("prim:4x4:1")], ids=str)
@pytest.mark.parametrize(
    "body",
    [
        "for row in maze: row[:] = '+' * len(row)\n    return True",
        "for r in range(len(maze) - 1, -1, -1): maze[r] = ['+' for _ in maze[r]]\n    return True",
        f"return {{(r, c) {EVERY_CELL} if maze[r][c] != '#'}}",
        "return [[cell != '#' for cell in row] for row in maze]",
    ],
)
def test_every_cell_without_a_search_is_no_route(world, body):
    result = run(f"def find_path(maze, start, goal):\n    {body}", world)
    assert result.outcome == "gave-up"
    assert "every open cell" in result.explanation


FLOOD = """
def find_path(maze, start, goal):
    {prepare}
    todo = [start]
    for r, c in todo:
        if 0 <= r < len(maze) and 0 <= c < len(maze[0]):
            if maze[r][c] in (".", "G"):
                todo += (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
                maze[r][c] = {mark}
            {at_a_wall}
    return goal in todo and maze[goal[0]][goal[1]] != "G"
"""
FILLS_DEAD_ENDS = f"""
def find_path(maze, start, goal):
    cells = {{(r, c) {EVERY_CELL} if maze[r][c] != "#"}}
    for _ in range(len(cells)):
        for r, c in cells - {{start, goal}}:
            if len(cells & {{(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}}) < 2:
                cells.remove((r, c))
    return cells
"""


@pytest.mark.parametrize("world", [CLASSIC, blocks("S..#..", ".#.#..", "..G###")], ids=str)
@pytest.mark.parametrize(
    "source",
    [
        FLOOD.format(prepare="", mark="'+'", at_a_wall=""),
        FLOOD.format(prepare="", mark="'#'", at_a_wall=""),
        FLOOD.format(prepare="", mark="'+'", at_a_wall="maze[r][c] = '+'"),
        FLOOD.format(
            prepare="maze[:] = [[1 if cell == '#' else cell for cell in row] for row in maze]",
            mark=1,
            at_a_wall="",
        ),
        FILLS_DEAD_ENDS,
    ],
)
def test_a_search_may_mark_every_cell_or_a_wall_or_a_cell_out_of_reach(source, world):
    assert run(source, world).outcome == "solved"


def test_a_second_table_may_mark_the_route_with_the_symbol_of_the_floor():
    world = blocks("S..", ".#.", "..G")
    source = "def find_path(maze): return [[1, 1, 1], [0, 0, 1], [0, 0, 1]]"
    assert run(source, world, symbols="0,1").path == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]
    copying = "def find_path(maze): return [row[:] for row in maze]"
    assert run(copying, world, symbols="0,1").outcome == "gave-up"


def test_it_is_ranked_with_map_users_because_it_walks_only_its_answer(cli, write):
    write("mine.py", FIND_PATH)
    done = cli("compare", "classic", "-s", "mine.py:find_path", "-s", "bfs", "--html", "a.html")
    assert done.returncode == 0
    assert "explorers" not in done.stdout
    assert done.stdout.index("bfs") < done.stdout.index("mine:find_path")


def test_overwriting_a_wall_wins_nothing():
    result = run("def find_path(maze, x, y): maze[0][:3] = '+++'; return True", CLOSED)
    assert result.outcome == "gave-up"
    assert "There is no route" in result.explanation


def test_a_function_with_no_position_finds_the_s_and_may_keep_it():
    wrapper = """
def solve(maze):
    y, x = next((y, row.index("S")) for y, row in enumerate(maze) if "S" in row)
    return find_path(maze, x + 1, y) or find_path(maze, x, y + 1)
"""
    Path("mine.py").write_text(FIND_PATH + wrapper)
    assert simulate(CLASSIC, "mine.py:solve").path_length == 11


@pytest.mark.parametrize(
    ("top", "rows", "columns"),
    [
        ("ROWS, COLS = 2, 3\nmaze = [list('...'), list('..G')]", "ROWS", "COLS"),
        ("N = 2\nmaze = [list('..'), list('.G')]", "N", "N"),
        ("N = int(input())\nM = int(input())\nmaze = [input() for _ in range(N)]", "N", "M"),
        (
            "maze = []\nfor s in open('no.txt'): maze.append(s)\nH = len(maze)\nW = len(maze[0])",
            "H",
            "W",
        ),
        ("import sys\nif len(sys.argv) < 2: sys.exit()\nHEIGHT = 9\nWIDTH = 9", "HEIGHT", "WIDTH"),
    ],
)
def test_the_rest_of_the_file_is_fitted_to_the_maze(top, rows, columns):
    function = FIND_PATH.replace("(maze, ", "(").replace("len(maze)", rows)
    function = function.replace("len(maze[0])", columns).replace('!= "."', '!= "." or seen[y][x]')
    main = f"""
if __name__ == "__main__":
    seen = [[False] * {columns} for _ in range({rows})]
    print(find_path(0, 0))
    input("Press Enter")
"""
    for world in (WIDE, CLASSIC):
        assert run(top + function + main, world).outcome == "solved"


def test_a_constant_for_the_goal_is_replaced_and_reported():
    source = "GOAL = (9, 9)" + FIND_PATH.replace('maze[y][x] == "G"', "(x, y) == GOAL")
    result = run(source, WIDE)
    assert result.outcome == "solved"
    assert "GOAL = (4, 2)" in result.summary()["called_as"]


@pytest.mark.parametrize(
    ("old", "new", "world", "explanation"),
    [
        ("x < 0 or y < 0 or ", "", blocks("S#G"), "maze[-1]"),
        (
            BOUNDS,
            '    if maze[y][x] == "#":\n        return False\n' + BOUNDS,
            WIDE,
            "line 5 comes too late",
        ),
        (
            "y >= len",
            "y > len",
            blocks("S", ".", "#", "G").with_ends((0, 3), [(0, 0)]),
            "length minus 1",
        ),
        ("y >= len(maze) or x", "x >= len(maze) or y", WIDE, "x with the number of rows"),
        ('maze[y][x] = "x"', 'maze[x][y] = "x"', CLOSED, "Are x and y swapped?"),
        ("x + dx, y + dy", "y + dy, x + dx", WIDE, "passes y as x"),
        (
            "if find_path(maze, x + dx, y + dy):\n            return True",
            "find_path(maze, x + dx, y + dy)",
            WIDE,
            "Line 11 calls find_path but does not return",
        ),
        ('maze[y][x] = "+"', "pass", WIDE, "mark each cell"),
        ('!= "."', "!= 0", WIDE, "--symbols"),
        ("len(maze[0])", "len(maze)", WIDE, "not square"),
        ('maze[y][x] == "G"', "x == y == 1", WIDE, "How does it know the goal?"),
    ],
)
def test_a_classic_mistake_is_explained(old, new, world, explanation):
    result = run(FIND_PATH.replace(old, new), world)
    assert not result.outcome.correct
    assert explanation in result.explanation


def test_a_sound_function_gets_no_advice():
    explanation = run(FIND_PATH.replace("(0, 1), ", "")).explanation
    assert explanation == "find_path returned False, but there is a route of 11 steps to the goal."


def walk(maze, row, col, seen=set()):  # noqa: B006
    if not (0 <= row < len(maze) and 0 <= col < len(maze[0])):
        return None
    if maze[row][col] == "#" or (row, col) in seen:
        return None
    seen.add((row, col))
    if maze[row][col] == "G":
        return [(row, col)]
    for r, c in (row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1):
        if rest := walk(maze, r, c):
            return [(row, col), *rest]
    return None


@pytest.mark.parametrize("strategy", [walk, f"{__file__}:walk"], ids=["object", "file"])
def test_each_run_is_fresh_and_a_mutable_default_is_pointed_out(strategy):
    for _ in range(2):
        assert "mutable default" in assert_solves(strategy, "classic").explanation


def test_a_function_may_steer_the_robot():
    source = "def find_path(robot): robot.follow(robot.map.shortest_path())"
    assert run(source).path_length == 11


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def find_path(maze, x, y, visited): pass", "no value for the parameter 'visited'"),
        ("def find_path(x, y): pass", "cannot be given a maze"),
        ("def find_path(:", "mine.py:1: SyntaxError"),
        (FIND_PATH.replace("find_path", "search"), "mine.py:search"),
    ],
)
def test_a_function_that_cannot_be_called_is_refused(source, message):
    with pytest.raises(PluginError, match=message):
        run(source)


@pytest.mark.parametrize("symbols", ["1", "1,1", "1,0,2", "1,"])
def test_wrong_symbols_are_refused(symbols):
    with pytest.raises(InputError, match="--symbols"):
        run(FIND_PATH, symbols=symbols)


def test_a_file_with_no_hook_is_not_run_and_its_functions_are_listed(cli, write):
    write("mine.py", ERASING + "open('ran', 'w')\ndef show(maze): print(maze)")
    done = cli("solve", "classic", "-s", "mine.py")
    assert done.returncode == 2
    assert "mine.py:find_path" in done.stderr
    assert "robosim run " in done.stderr
    assert ":show" not in done.stderr
    assert not Path("ran").exists()


@pytest.mark.usefixtures("quick_check")
def test_check_shrinks_a_failure_and_its_command_keeps_the_symbols(cli, write):
    write("mine.py", BREADTH_FIRST.replace(", (r, c - 1)", ""))
    done = cli("check", "mine.py:find_path", "--symbols", "1,0")
    assert done.returncode == 1
    assert "-s mine.py:find_path --symbols 1,0" in done.stdout.replace('"', "")
    assert len(load_world("mine-fails.txt").cells) <= 4
    again = cli("solve", "mine-fails.txt", "-s", "mine.py:find_path", "--symbols", "1,0", "--json")
    assert json.loads(again.stdout)["outcome"] == "gave-up"


def test_grade_uses_the_evident_function_and_says_so(cli, write):
    write("class/Ada.py", ERASING)
    write("class/Bo/main.py", FIND_PATH + "def main():\n    find_path([['G']], 0, 0)\nmain()")
    write("class/Bo/colours.py", "RED = 1")
    done = cli("grade", "class", "classic", "-j", 1, "--csv", "marks.csv")
    assert "Ada.py has no robosim_drive, so its function find_path was marked." in done.stdout
    assert "main.py has no robosim_drive, so its function find_path was marked." in done.stdout
    assert Path("marks.csv").read_text("utf-8").count(",solved,") == 2
