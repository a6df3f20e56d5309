"""Breadth-first search: spread out evenly over the map, then walk a shortest path."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = deque([world.start])
    came_from: dict[Cell, Cell | None] = {world.start: None}
    while frontier:
        current = frontier.popleft()
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        for neighbor in world.neighbors(current):
            if neighbor not in came_from:
                came_from[neighbor] = current
                frontier.append(neighbor)
