"""Any moment, reached in any order, is what a plain replay of the run gives."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import worlds

from robosim import Direction, Mark, load_world, simulate
from robosim.core.recording.recording import Recording
from robosim.replay import layers, reel
from robosim.replay.lane import Lane
from robosim.replay.show import Show


def show_of(*runs):
    lanes = [Lane(Recording.of(r)) for r in runs]
    show = Show(runs[0].world, lanes, speed=1)
    show.take_in()
    return show


def cells(array):
    return {(int(x), int(y)): int(array[y, x]) for y, x in zip(*np.nonzero(array), strict=True)}


@given(worlds(), st.integers(0, 999), st.sampled_from([3, 17, 1 << 15]), st.data())
def test_seeking_equals_replaying(monkeypatch, world, seed, stretch, data):
    monkeypatch.setattr(reel, "STRETCH", stretch)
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

    show = show_of(simulate(world, doodle, seed=seed))
    playhead = show.lanes[0].playhead
    for move in data.draw(st.lists(st.sampled_from(list(snapshots)))) if snapshots else ():
        show.transport.seek(show.start_line + move)
        show.settle()
        here, heading, chalk, labels, visits, path = snapshots[move]
        moment, ink = playhead.moment, playhead.layer(layers.INK)
        assert (moment.moves, world.cell_at(moment.robot), moment.heading) == (move, here, heading)
        assert (moment.path_length, moment.visited) == (len(path) - 1, len({*visits, world.start}))
        assert cells(playhead.layer(layers.VISITS)) == visits
        assert set(cells(ink & layers.ON_PATH)) == set(path[1:])
        assert cells((ink & layers.CHALK) >> layers.CHALK_SHIFT) == chalk
        texts = playhead.reel.trace.texts
        assert {c: texts[n] for c, n in cells(playhead.layer(layers.LABEL)).items()} == labels


def test_a_speed_is_moves_a_second():
    show = show_of(simulate(load_world("classic"), "backtracking"))
    show.transport.clock, show.transport.speed = show.start_line, 4
    for _ in range(20):
        show.transport.tick(0.1)
    show.settle()
    assert show.lanes[0].playhead.moment.moves == 8


def test_the_robot_glides_between_cells_and_tests_walls_first():
    show = show_of(simulate(load_world("classic"), "backtracking"))
    show.transport.seek(show.start_line + 2.75)
    show.settle()
    assert show.lanes[0].robot_at(smooth=False) == pytest.approx((2, 1.5))
    assert Direction.NORTH in show.lanes[0].playhead.moment.tested
