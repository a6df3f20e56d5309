"""Dijkstra's algorithm: always go on from the cell that is cheapest to reach."""

from heapq import heappop, heappush
from math import inf

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = [(0, world.start)]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    cost_so_far = {world.start: 0}
    while frontier:
        _, current = heappop(frontier)
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        for neighbor in world.neighbors(current):
            new_cost = cost_so_far[current] + world.cost(neighbor)
            if new_cost < cost_so_far.get(neighbor, inf):
                cost_so_far[neighbor] = new_cost
                came_from[neighbor] = current
                heappush(frontier, (new_cost, neighbor))
