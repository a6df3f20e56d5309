"""Any moment, reached in any order, is what a plain replay of the run gives."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import worlds
from replays import cells, replay_of

from robosim import Direction, Mark, load_world, simulate
from robosim.core.recording.recording import Recording
from robosim.replay import index, layers
from robosim.replay.replay import finished_replay
from robosim.replay.robot import RobotView


@settings(max_examples=20)
@given(worlds(), st.integers(0, 999), st.sampled_from([3, 17, 1 << 15]), st.data())
def test_seeking_equals_replaying(monkeypatch, world, seed, chunk_size, data):
    monkeypatch.setattr(index, "CHUNK_SIZE", chunk_size)
    snapshots = {}

    def doodle(robot):
        marks, labels, trail, path = {}, {}, [], [robot.position]
        for move in range(1, 60):
            ways = [way for way in Direction if robot.can_move(way)]
            if not ways:
                return
            mark = robot.random.choice([None, *Mark])
            robot.mark(mark)
            marks[robot.position] = mark and mark.code
            cell = (robot.random.randrange(world.width), robot.random.randrange(world.height))
            robot.label(cell, move)
            labels[cell] = str(move)
            robot.move(robot.random.choice(ways))
            here = robot.position
            trail.append(here)
            path = path[: path.index(here) + 1] if here in path else [*path, here]
            chalk = {cell: code for cell, code in marks.items() if code}
            snapshots[move] = here, robot.heading, chalk, dict(labels), Counter(trail), path

    replay = replay_of(simulate(world, doodle, seed=seed))
    state = replay.runs[0].state
    for move in data.draw(st.lists(st.sampled_from(list(snapshots)))) if snapshots else ():
        replay.clock.seek(replay.planning_end + move)
        replay.sync_to_clock()
        here, heading, chalk, labels, visits, path = snapshots[move]
        moment, flags = state.moment, state.layer(layers.FLAGS)
        assert (moment.moves, world.cell_at(moment.robot), moment.heading) == (move, here, heading)
        assert (moment.path_length, moment.visited) == (len(path) - 1, len({*visits, world.start}))
        assert cells(state.layer(layers.VISITS)) == visits
        assert set(cells(flags & layers.ON_PATH)) == set(path[1:])
        assert cells((flags & layers.MARK) >> layers.MARK_SHIFT) == chalk
        texts = state.index.trace.texts
        assert {c: texts[n] for c, n in cells(state.layer(layers.LABEL)).items()} == labels


def test_a_speed_is_moves_a_second():
    replay = replay_of(simulate(load_world("classic"), "backtracking"))
    replay.clock.time, replay.clock.speed = replay.planning_end, 4
    for _ in range(20):
        replay.clock.tick(0.1)
    replay.sync_to_clock()
    assert replay.runs[0].state.moment.moves == 8


def test_the_robot_glides_between_cells_and_tests_walls_first():
    replay = replay_of(simulate(load_world("classic"), "backtracking"))
    replay.clock.seek(replay.planning_end + 2.75)
    replay.sync_to_clock()
    assert RobotView(replay.runs[0].state, smooth=False).center == pytest.approx((2, 1.5))
    assert Direction.NORTH in replay.runs[0].state.moment.tested


def test_learning_is_played_in_about_a_minute_and_a_plain_search_at_the_usual_speed():
    def replay(strategy):
        return finished_replay([Recording.of(simulate(load_world("demo"), strategy))])

    learning = replay("q-learning").clock
    assert 20 < learning.end / learning.speed < 70
    assert replay("bfs").clock.speed == replay("backtracking").clock.speed
