"""The micromouse way: number cells by distance, roll downhill, and renumber when stuck."""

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

    def basin(cell: Cell) -> set[Cell]:
        """The cells that water poured in here would cover before it ran into new ground."""
        covered, frontier = set(), [(0, 0, cell)]
        while frontier and frontier[0][2] in exits:
            _, steps, cell = heappop(frontier)
            if cell not in covered:
                covered.add(cell)
                for other in exits[cell]:
                    heappush(frontier, (steps + 1 + distance(other), steps + 1, other))
        return covered

    def renumber(cells: set[Cell]) -> bool:
        """Flood these cells from their rim inward. With no rim, there is no route."""
        rim = [
            (distance(out) + 1, cell) for cell in cells for out in exits[cell] if out not in cells
        ]
        heapify(rim)
        while rim:
            number, cell = heappop(rim)
            if cell in cells:
                cells.remove(cell)
                numbers[cell] = number
                robot.label(cell, number)
                for other in cells.intersection(exits[cell]):
                    heappush(rim, (number + 1, other))
        return not cells

    width, height = robot.size
    if width * height <= 32 * 32:  # few enough to number them all for show
        for x, y in product(range(width), range(height)):
            distance(Cell(x, y))
    while not robot.at_goal:
        here = robot.position
        if here not in exits:
            exits[here] = [here.step(way) for way in Direction if robot.can_move(way)]
        lowest = min(exits[here], key=distance, default=here)
        if distance(lowest) < distance(here):
            robot.move(here.direction_to(lowest))
        elif not renumber(basin(here)):
            return
