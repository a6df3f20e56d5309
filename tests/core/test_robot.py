import pytest
from mazes import blocks

from robosim import Crash, Direction, Mark, simulate
from robosim.core.recording.events import Kind
from robosim.routes import retrace

N, E, S, W = Direction
WORLD = blocks("S.#", "#.G")


def observe(strategy):
    """What a strategy returns, which the referee ignores."""
    seen = []
    run = simulate(WORLD, lambda robot: seen.append(strategy(robot)))
    assert seen, run.traceback
    return seen[0]


def test_a_robot_starts_facing_north_and_turns_as_it_moves():
    def look(robot):
        before = robot.position, robot.heading, robot.at_goal
        for way in (E, S, E):
            robot.move(way)
        return before, (robot.position, robot.heading, robot.at_goal)

    assert observe(look) == (((0, 0), N, False), ((2, 1), E, True))


def test_walls_and_the_edge_of_the_world_both_block():
    assert observe(lambda robot: [robot.can_move(way) for way in Direction]) == [0, 1, 0, 0]


def test_a_crash_can_be_caught_and_leaves_the_robot_in_place():
    def bump(robot):
        with pytest.raises(Crash):
            robot.move(S)
        return robot.position

    assert observe(bump) == (0, 0)


def test_chalk_is_read_here_and_next_door_but_not_through_a_wall():
    def chalk(robot):
        robot.mark(Mark.PATH)
        robot.move(E)
        robot.mark(Mark.DEAD_END)
        seen = [robot.mark_at(), robot.mark_at(W), robot.mark_at(E), robot.mark_at(N)]
        robot.mark(None)
        return [*seen, robot.mark_at()]

    assert observe(chalk) == [Mark.DEAD_END, Mark.PATH, None, None, None]


def test_only_touching_the_map_counts_as_using_it():
    assert not simulate(WORLD, lambda robot: (robot.goals, robot.size, repr(robot))).used_map
    assert simulate(WORLD, lambda robot: robot.map).used_map


def test_paint_and_labels_are_recorded_and_cells_outside_are_ignored():
    def decorate(robot):
        robot.paint((1, 1), (255, 0, 16))
        robot.paint((9, 9), "red")
        robot.label((2, 0), 12)
        robot.paint((1, 1), None)

    trace = simulate(WORLD, decorate).trace
    events = trace.read(trace.beginning, 10)
    assert events.kind.tolist() == [Kind.PAINT, Kind.LABEL, Kind.PAINT]
    assert events.number.tolist() == [4, 2, 4]
    assert [trace.texts[value] for value in events.value] == ["#ff0010", "12", ""]


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda robot: robot.move("north"), "robot.move(Direction.NORTH)"),
        (lambda robot: robot.can_move("e"), "robot.can_move(Direction.EAST)"),
        (lambda robot: robot.move((1, 0)), "direction_to(cell)"),
        (lambda robot: robot.mark_at(robot.position), "direction_to(cell)"),
        (lambda robot: robot.move(None), "return nothing"),
        (lambda robot: robot.move(2), "Direction.SOUTH"),
        (lambda robot: robot.mark("+"), "robot.mark(Mark.PATH)"),
        (lambda robot: robot.paint("red", (0, 0)), "is not a colour"),
        (lambda robot: robot.label(E, 1), "takes a cell first"),
    ],
)
def test_a_wrong_argument_says_what_to_write(misuse, advice):
    run = simulate(WORLD, misuse)
    assert run.outcome == "error"
    assert advice in run.explanation


def test_retrace_names_a_circle_in_came_from_and_does_not_hang():
    with pytest.raises(ValueError, match="goes round in a circle"):
        retrace({(0, 0): (1, 0), (1, 0): (0, 0)}, (0, 0))
