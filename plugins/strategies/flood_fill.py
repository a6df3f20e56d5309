"""The micromouse way: number cells by distance, step to a lower one, and renumber when stuck."""

from heapq import heapify, heappop, heappush
from itertools import product

from robosim import Cell, Direction, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    exits: dict[Cell, list[Cell]] = {}  # for each cell that the robot has stood on
    numbers: dict[Cell, int] = {}

    def distance(cell: Cell) -> int:
        """Steps to the goal, hoping that there are no walls but those seen."""
        if cell not in numbers:
            numbers[cell] = min(map(cell.distance_to, robot.goals))
            robot.label(cell, numbers[cell])
        return numbers[cell]

    def cells_to_renumber(cell: Cell) -> set[Cell]:
        """The visited cells that a search from here reaches before it meets a new cell."""
        covered, frontier = set(), [(0, 0, cell)]
        while frontier and frontier[0][2] in exits:
            _, steps, cell = heappop(frontier)
            if cell not in covered:
                covered.add(cell)
                for other in exits[cell]:
                    heappush(frontier, (steps + 1 + distance(other), steps + 1, other))
        return covered

    def renumber(cells: set[Cell]) -> bool:
        """Number these cells from their edge inward. If they have no way out, return False."""
        edge = [
            (distance(out) + 1, cell) for cell in cells for out in exits[cell] if out not in cells
        ]
        heapify(edge)
        while edge:
            number, cell = heappop(edge)
            if cell in cells:
                cells.remove(cell)
                numbers[cell] = number
                robot.label(cell, number)
                for other in cells.intersection(exits[cell]):
                    heappush(edge, (number + 1, other))
        return not cells

    width, height = robot.size
    if width * height <= 32 * 32:  # few enough to show all their numbers
        for x, y in product(range(width), range(height)):
            distance(Cell(x, y))
    while not robot.at_goal:
        here = robot.position
        if here not in exits:
            exits[here] = [here.step(way) for way in Direction if robot.can_move(way)]
        lowest = min(exits[here], key=distance, default=here)
        if distance(lowest) < distance(here):
            robot.move(here.direction_to(lowest))
        elif not renumber(cells_to_renumber(here)):
            return
