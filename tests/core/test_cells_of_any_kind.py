"""A cell or a colour may be a tuple, a list or a NumPy array, with any kind of integer in it."""

import numpy as np
import pytest

from robosim import Cell, Direction, World, simulate
from robosim.routes import retrace

pytestmark = pytest.mark.filterwarnings("error")

# It is large enough that the index of a cell does not fit in a byte.
WORLD = World.from_blocks(np.zeros((30, 30)), (20, 20), [(19, 19)])
ROUTE = [(20, 20), (19, 20), (19, 19)]
KINDS = {
    "list": list,
    "array": np.array,
    "array of bytes": lambda numbers: np.array(numbers, np.uint8),
    "tuple of int8": lambda numbers: tuple(np.array(numbers, np.int8)),
    "tuple of uint64": lambda numbers: tuple(np.array(numbers, np.uint64)),
}


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


def test_a_robot_follows_them(kind):
    cells = [kind(cell) for cell in ROUTE]
    for route in (cells, np.array(cells)):
        run = simulate(WORLD, lambda robot, route=route: robot.follow(route))
        assert (run.outcome, run.trail) == ("solved", ROUTE)


def test_a_robot_paints_and_labels_with_them(kind):
    def decorate(robot):
        robot.paint(kind((19, 20)), kind((127, 0, 16)))
        robot.label(kind((19, 20)), kind((7, 8))[0])

    trace = simulate(WORLD, decorate).trace
    events = trace.read(trace.beginning, 10)
    assert events.number.tolist() == [619, 619]
    assert [trace.texts[value] for value in events.value] == ["#7f0010", "7"]


def test_cells_and_worlds_take_them(kind):
    cell = kind((19, 20))
    assert Cell(20, 20).direction_to(cell) is Direction.WEST
    assert Cell(25, 25).distance_to(cell) == 11
    assert (cell in WORLD, WORLD.is_open(cell), WORLD.index(cell)) == (True, True, 619)
    assert repr(WORLD.neighbors(cell)) == repr(WORLD.neighbors((19, 20)))
    assert WORLD.with_ends(cell, [cell]).shortest_path() == [(19, 20)]


def test_a_route_is_retraced_through_them(kind):
    came_from = {ROUTE[0]: None, ROUTE[1]: kind(ROUTE[0]), ROUTE[2]: kind(ROUTE[1])}
    assert retrace(came_from, kind(ROUTE[2])) == ROUTE


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda robot: robot.follow((19, 20)), "takes a list of cells, and 19 is not a cell"),
        (lambda robot: robot.follow(np.array([[1, 2]])), "(1, 2) is not one step from (20, 20)"),
        (lambda robot: robot.move(np.array([19, 20])), "direction_to(cell)"),
        (lambda robot: robot.paint((0, 0), np.array([256, 0, 0])), "is not a colour"),
        (lambda robot: robot.paint((0, 0), np.array([0.5, 0, 0])), "is not a colour"),
        (lambda robot: robot.paint(np.array([0.5, 1]), "red"), "takes a cell first"),
    ],
)
def test_a_wrong_one_says_what_to_write(misuse, advice):
    assert advice in simulate(WORLD, misuse).explanation
