"""What is drawn for a program that has no robot: its walls, its frontier and its path."""

import numpy as np
import pytest
from plain_programs import cells, followed, index_of, recorded

from robosim.replay import layers
from robosim.replay.following import follow
from robosim.replay.following.showing import shown_cells, shown_recording, table_world
from robosim.replay.overlays import overlays_of
from robosim.replay.replay import finished_replay
from robosim.replay.run_state import RunState
from robosim.replay.views import Views

FOUR_STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
EIGHT_STEPS = [*FOUR_STEPS, (1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHTS_MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def shown(source):
    """The recording that is shown, and the program's global variables."""
    recording, names = recorded(source)
    following = follow(recording)
    return shown_recording(recording, following, table_world(following)), names


def at_the_end(recording):
    state = RunState(index_of(recording))
    state.seek(10_000)
    return state


def cells_with_tint(state, tint):
    return set(map(tuple, np.argwhere(state.layer(layers.SEARCH) == tint).tolist()))


MARKING = """
maze = [[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0]]
stack = [(0, 0)]
maze[0][0] = {mark}
while stack:
    r, c = stack.pop()
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 3 and 0 <= b < 4 and maze[a][b] == 0:
            maze[a][b] = {mark}
            stack.append((a, b))
"""


@pytest.mark.parametrize("mark", [1, 2])
@pytest.mark.parametrize("wall", [None, "1"])
def test_walls_are_found_even_if_the_search_marks_cells_as_walls(mark, wall):
    world = table_world(followed(MARKING.format(mark=mark)), wall)
    assert world.blocks().tolist() == [[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0]]
    assert world.start == (0, 0)


@pytest.mark.parametrize(
    "pushing",
    [
        "for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):\n        queue.append((a, b))",
        "queue += [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]",
    ],
    ids=["in a loop", "in one line"],
)
def test_walls_are_found_even_if_the_search_takes_them_before_it_tests_them(pushing):
    recording, names = shown(f"""
maze = [[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 0], [0, 1, 1, 0]]
queue, seen = [(0, 0)], set()
while queue:
    r, c = queue.pop(0)
    if not (0 <= r < 4 and 0 <= c < 4) or maze[r][c] == 1 or (r, c) in seen:
        continue
    seen.add((r, c))
    {pushing}
""")
    assert recording.world.blocks().tolist() == names["maze"]
    assert {(row, column) for column, row in shown_cells(recording)} == names["seen"]


def test_expensive_ground_that_the_search_avoids_is_no_wall():
    recording, names = shown("""
import heapq
ground = [[0, 0, 0, 0, 0], [0, 1, 9, 1, 0], [0, 2, 9, 1, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]
heap, cost = [(0, (1, 1))], {(1, 1): 0}
while heap:
    so_far, (r, c) = heapq.heappop(heap)
    if (r, c) == (1, 3):
        break
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if ground[a][b] and (a, b) not in cost:
            cost[a, b] = so_far + ground[a][b]
            heapq.heappush(heap, (cost[a, b], (a, b)))
""")
    assert (recording.world.blocks() == (np.array(names["ground"]) == 0)).all()


QUEUE = """
maze = {maze}
queue, seen, log = [(0, 0)], {{(0, 0)}}, []
while queue:
    r, c = queue.pop(0)
    log.append((r, c))
    if (r, c) == {goal}:
        break
    for down, right in {steps}:
        a, b = r + down, c + right
        if 0 <= a < len(maze) and 0 <= b < len(maze[0]) and (a, b) not in seen and not maze[a][b]:
            seen.add((a, b))
            queue.append((a, b))
"""
ROOM = [[0, 0, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 0, 1], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]


@pytest.mark.parametrize("goal", [(0, 2), (3, 3), None])
@pytest.mark.parametrize(
    "steps",
    [FOUR_STEPS, FOUR_STEPS[:2], EIGHT_STEPS, KNIGHTS_MOVES],
    ids=["four", "down and right", "eight", "knight"],
)
def test_the_frontier_is_what_the_program_has_in_its_queue(goal, steps):
    recording, names = shown(QUEUE.format(maze=ROOM, goal=goal, steps=steps))
    state = at_the_end(recording)
    assert shown_cells(recording) == [[column, row] for row, column in names["log"]]
    assert cells_with_tint(state, layers.REACHED) == set(names["queue"])
    assert cells_with_tint(state, layers.REACHED | layers.EXPANDED) == set(names["log"])


def test_a_queue_in_a_corridor_with_one_branch_has_no_path():
    maze = [[0] * 30, [1] * 20 + [0] + [1] * 9]
    recording, names = shown(QUEUE.format(maze=maze, goal=(0, 29), steps=FOUR_STEPS))
    moment = at_the_end(recording).moment
    assert (moment.expanded, moment.path_length) == (len(names["log"]), 0)


def test_the_way_back_from_a_wave_is_a_path_and_is_not_counted_as_search():
    recording, names = shown("""
maze = [[-1] * 6, [-1, 1, 0, 0, 0, -1], [-1, 0, -1, -1, 0, -1], [-1, 0, 0, 0, 0, -1], [-1] * 6]
queue = [(1, 1)]
for y, x in queue:
    for a, b in (y + 1, x), (y, x + 1), (y - 1, x), (y, x - 1):
        if maze[a][b] == 0:
            maze[a][b] = maze[y][x] + 1
            queue.append((a, b))
row, column = 3, 4
while maze[row][column] > 1:
    for a, b in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if maze[a][b] == maze[row][column] - 1:
            row, column = a, b
            break
""")
    moment = at_the_end(recording).moment
    assert (moment.expanded, moment.path_length) == (len(names["queue"]), 5)


def test_a_program_that_counts_from_one_is_drawn_on_the_right_cells():
    recording, names = shown("""
maze = ["#######", "#...#.#", "#.#...#", "#...#.#", "#######"]
queue, seen, log = [(2, 2)], {(2, 2)}, []
while queue:
    y, x = queue.pop(0)
    log.append([x - 1, y - 1])
    for ny, nx in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
        if maze[ny - 1][nx - 1] != "#" and (ny, nx) not in seen:
            seen.add((ny, nx))
            queue.append((ny, nx))
""")
    assert shown_cells(recording) == names["log"]
    replay, views = finished_replay([recording]), Views()
    replay.seek_event(replay.runs[0], len(recording.trace) - 2)
    views.variables.pinned = {"seen": True, "x, y": True}
    drawn = {
        each.variable.name: sorted(np.column_stack((each.drawing.x, each.drawing.y)).tolist())
        for each in overlays_of(replay.runs[0]).pinned(replay.runs[0], views)
    }
    assert (drawn["seen"], drawn["x, y"]) == (sorted(names["log"]), names["log"][-1:])


def test_one_loop_may_search_from_both_ends():
    half = """
    r{n}, c{n} = queues[{n}].pop(0)
    log.append((r{n}, c{n}))
    for r, c in (r{n} + 1, c{n}), (r{n} - 1, c{n}), (r{n}, c{n} + 1), (r{n}, c{n} - 1):
        if maze[r][c] != "#" and (r, c) not in seen[{n}]:
            seen[{n}].add((r, c))
            queues[{n}].append((r, c))"""
    beginning = """
maze = ["#########", "#...#...#", "#.#...#.#", "#...#...#", "#########"]
queues, seen, log = [[(1, 1)], [(3, 7)]], [{(1, 1)}, {(3, 7)}], []
while not seen[0] & seen[1]:"""
    recording, names = recorded(beginning + half.format(n=0) + half.format(n=1))
    assert cells(follow(recording)) == names["log"]
