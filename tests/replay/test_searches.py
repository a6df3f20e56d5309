"""A search on the map is counted, drawn and stepped through from its calls of `neighbors`."""

import copy
import dataclasses
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import worlds
from replays import cells, replay_of

from robosim import Direction, World, load_world, simulate
from robosim.core.recording import trace
from robosim.core.recording.events import Kind
from robosim.core.running.robot import RobotControls
from robosim.replay import captions, index, stepping, timeline
from robosim.replay.cells import EXPLORED_TINT, FRONTIER_TINT, Area, CellView
from robosim.replay.timing import TOLERANCE
from robosim.replay.views import Views

ROOM = World.from_blocks(np.zeros((7, 7)), (1, 3), [(5, 3)])


def view_of(replay):
    replay.sync_to_clock()
    area = Area(0, 0, replay.world.width, replay.world.height)
    return CellView(replay.runs[0].state, Views(), area)


def at_the_end(*runs):
    replay = replay_of(*runs)
    replay.clock.seek_end()
    replay.sync_to_clock()
    return replay


def test_every_call_of_neighbors_counts_and_nothing_else_does():
    def ask(robot):
        for cell in [(0, 0), [0, 0], np.array([1, 1], np.uint8), (-1, 99)]:
            assert robot.map.neighbors(cell) == ROOM.neighbors(cell)

    assert simulate(ROOM, ask).expanded == 4
    assert simulate(ROOM, lambda robot: robot.map.shortest_path()).expanded == 0
    assert simulate(ROOM, "backtracking").expanded is None


def test_the_map_is_a_world_like_any_other():
    maps = []
    simulate(ROOM, lambda robot: maps.append(robot.map))
    [world] = maps
    pickled = pickle.loads(pickle.dumps(world))
    for other in (world, pickled, copy.deepcopy(world), dataclasses.replace(world, name="other")):
        assert (type(other), other, hash(other)) == (World, ROOM, hash(ROOM))
        assert other.neighbors((0, 0)) == [(1, 0), (0, 1)]


def test_the_count_is_right_past_the_budget_of_the_trace(monkeypatch):
    expected = simulate(ROOM, "bfs").expanded
    monkeypatch.setattr(trace, "BUDGET", 0)
    run = simulate(ROOM, "bfs")
    assert (run.trace.abridged_at, run.expanded) == (0, expected)
    assert at_the_end(run).runs[0].state.moment.expanded == expected


@settings(max_examples=20)
@given(worlds(), st.integers(0, 999), st.sampled_from([3, 17, 1 << 15]))
def test_each_step_shows_one_more_expansion_or_move(monkeypatch, world, seed, chunk_size):
    monkeypatch.setattr(index, "CHUNK_SIZE", chunk_size)
    expected = []

    def search_and_walk(robot):
        tints, expanded, moves = {}, 0, 0
        for _ in range(25):
            ways = [way for way in Direction if robot.can_move(way)]
            if ways and robot.random.random() < 0.2:
                robot.move(robot.random.choice(ways))
                moves += 1
            else:
                cell = robot.random.randint(0, world.width), robot.random.randrange(world.height)
                tints = dict.fromkeys(robot.map.neighbors(cell), FRONTIER_TINT) | tints
                tints |= {cell: EXPLORED_TINT} if world.is_open(cell) else {}
                expanded += 1
            frontier = list(tints.values()).count(FRONTIER_TINT)
            expected.append((expanded, moves, frontier, tints))

    replay = replay_of(simulate(world, search_and_walk, seed=seed))

    def walk(direction):
        seen = []
        while replay.clock.time != (replay.clock.end if direction > 0 else 0):
            stepping.step(replay, direction)
            replay.clock.tick(1)
            view = view_of(replay)
            moment, tints = view.state.moment, view.tints()
            shown = {} if tints is None else cells(tints)
            if moment.expanded + moment.moves and seen[-1:] != [
                now := (moment.expanded, moment.moves, moment.frontier, shown)
            ]:
                seen.append(now)
        return seen

    assert walk(1) == expected
    assert walk(-1)[::-1][:24] == expected[:24]


def test_racers_expand_at_the_same_rate_and_the_least_work_wins_a_tie():
    runs = [simulate(ROOM, name) for name in ("bfs", "astar", "backtracking")]
    replay = replay_of(*runs)
    replay.clock.seek(3)
    replay.sync_to_clock()
    assert [captions.counts(racer).get("expanded") for racer in replay.runs] == [3, 3, None]
    replay = at_the_end(*runs)
    lines = [captions.race_line(replay, racer) for racer in replay.runs]
    assert [line.word for line in lines] == ["2nd", "1st", "3rd"]
    assert lines[1].sentence == "path 4, shortest 4, expanded 4"


def test_the_scrubber_plots_the_frontier():
    replay = replay_of(simulate(load_world("demo"), "bfs"))
    sizes = []
    for time in range(int(replay.clock.end) + 1):
        replay.clock.seek(time)
        sizes.append(view_of(replay).state.moment.frontier)
    assert timeline.curve_name(replay) == "frontier size"
    assert timeline.curves(replay, len(sizes))[0] * max(sizes) == pytest.approx(sizes)


def test_paint_covers_the_search_until_it_is_wiped():
    def paint(robot):
        robot.paint((0, 0), "#123456")
        robot.paint((1, 0), "red")
        robot.map.neighbors((0, 0))
        robot.paint((1, 0), None)

    view = view_of(at_the_end(simulate(ROOM, paint)))
    assert (view.paint(view.tints()[0, 0]), view.tints()[0, 1]) == ("#123456", FRONTIER_TINT)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2**0.5, "1.41"),
        (np.float32(0.1), "0.1"),
        (np.float64(12.345), "12.3"),
        (3.0, "3"),
        (-0.0, "0"),
        (12345.6, "12346"),
        (float("inf"), "inf"),
        (np.int64(12345), "12345"),
        ("1.23456", "1.23456"),
    ],
)
def test_float_labels_are_rounded(value, text):
    assert simulate(ROOM, lambda robot: robot.label((0, 0), value)).trace.texts[-1] == text


@pytest.mark.parametrize("chunk_size", [4, 5, 1 << 15])
def test_what_a_line_changes_appears_with_the_next_line(monkeypatch, chunk_size):
    monkeypatch.setattr(index, "CHUNK_SIZE", chunk_size)

    def think(robot):
        writer = RobotControls(robot).writer
        for act in (robot.map.neighbors, lambda cell: robot.move(Direction.EAST)) * 2:
            for kind in (Kind.OWNER, Kind.SET, Kind.LINE) * 7:
                writer.recorder(kind)(1, 0)
            act((0, 0))

    run_replay = replay_of(simulate(ROOM, think)).runs[0]
    kinds = run_replay.index.trace.kinds(0, 1000)
    time, last_events = 0, []
    while time < run_replay.index.end:
        time = run_replay.index.next_stop(time, 1)
        run_replay.state.seek(time)
        last_events.append(kinds[run_replay.state.moment.event - 1])
    assert last_events.count(Kind.LINE) == 28


def test_every_line_has_its_own_time_however_many_come_between_steps():
    def think(robot):
        writer = RobotControls(robot).writer
        record_line = writer.recorder(Kind.LINE)
        for act in (robot.map.neighbors, lambda cell: robot.move(Direction.EAST)) * 2:
            for _ in range(40_000):
                record_line(1, 0)
                writer.record(Kind.VARIABLES_STOPPED)
            act((0, 0))

    replay_index = replay_of(simulate(ROOM, think)).runs[0].index
    decoded = [replay_index.decode(chunk) for chunk in replay_index.chunks]
    lines = np.concatenate([part.ends[part.events.are(Kind.LINE)] for part in decoded])
    assert len(lines) == 160_000
    assert np.diff(lines).min() > TOLERANCE
    assert replay_index.end == replay_index.planning + 2
