"""A*: go on from the cell whose steps so far plus guessed steps to go are fewest."""

from heapq import heappop, heappush

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = [(0, 0, world.start)]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    cost_so_far = {world.start: 0}
    while frontier:
        _, _, current = heappop(frontier)
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        robot.paint(current, "blue")
        cost = cost_so_far[current] + 1
        for cell in world.neighbors(current):
            if cell not in came_from or cost < cost_so_far[cell]:
                came_from[cell], cost_so_far[cell] = current, cost
                guess = min(map(cell.distance_to, goals))
                heappush(frontier, (cost + guess, guess, cell))  # of equals, the nearest first
                robot.paint(cell, "yellow")
                robot.label(cell, cost + guess)
