"""Breadth-first search: spread out evenly over the map, then walk a shortest path."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = deque([world.start])
    came_from: dict[Cell, Cell | None] = {world.start: None}
    cost_so_far = {world.start: 0}
    while frontier:
        current = frontier.popleft()
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        robot.paint(current, "blue")
        cost = cost_so_far[current] + 1
        for cell in world.neighbors(current):
            if cell not in came_from:
                came_from[cell], cost_so_far[cell] = current, cost
                frontier.append(cell)
                robot.paint(cell, "yellow")
                robot.label(cell, cost)
