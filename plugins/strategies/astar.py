"""A*: go on from the cell whose steps so far plus guessed steps to go are fewest."""

from heapq import heappop, heappush
from math import inf

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = [(0, 0, world.start)]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    cost_so_far = {world.start: 0}
    while frontier:
        total, guess, current = heappop(frontier)
        cost = total - guess + 1
        if cost > cost_so_far[current] + 1:
            continue  # it has been reached by a shorter way since
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        robot.paint(current, "blue")
        for cell in world.neighbors(current):
            if cost < cost_so_far.get(cell, inf):
                came_from[cell], cost_so_far[cell] = current, cost
                guess = min(map(cell.distance_to, goals))
                heappush(frontier, (cost + guess, guess, cell))  # of equals, the nearest first
                robot.paint(cell, "yellow")
                robot.label(cell, cost + guess)
