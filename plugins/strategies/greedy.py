"""Greedy best-first search: always go on from the cell that looks nearest to the goal."""

from heapq import heappop, heappush

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = [(0, world.start)]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    while frontier:
        _, current = heappop(frontier)
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        for neighbor in world.neighbors(current):
            if neighbor not in came_from:
                came_from[neighbor] = current
                heuristic = min(map(neighbor.distance_to, goals))
                heappush(frontier, (heuristic, neighbor))
