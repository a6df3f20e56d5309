"""Breadth-first search: spread out evenly over the map, then walk a shortest path."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = deque([(0, world.start)])
    came_from: dict[Cell, Cell | None] = {world.start: None}
    while frontier:
        cost_so_far, current = frontier.popleft()
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        robot.paint(current, "blue")
        cost = cost_so_far + 1
        for cell in world.neighbors(current):
            if cell not in came_from:
                came_from[cell] = current
                frontier.append((cost, cell))
                robot.paint(cell, "yellow")
                robot.label(cell, cost)
