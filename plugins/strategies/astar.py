"""A*: go on from the cell whose cost so far plus guessed cost to the goal is lowest."""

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
        priority, heuristic, current = heappop(frontier)
        if priority > cost_so_far[current] + heuristic:
            continue  # A cheaper way to it was found later.
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        for neighbor in world.neighbors(current):
            new_cost = cost_so_far[current] + world.cost(neighbor)
            if new_cost < cost_so_far.get(neighbor, inf):
                cost_so_far[neighbor] = new_cost
                came_from[neighbor] = current
                heuristic = min(map(neighbor.distance_to, goals))
                priority = new_cost + heuristic
                # In a tie, the cell nearest to the goal goes first.
                heappush(frontier, (priority, heuristic, neighbor))
