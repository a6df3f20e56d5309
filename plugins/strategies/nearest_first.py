"""For --all-goals: walk to the nearest goal that is left, again and again. It may be a detour."""

from heapq import heappop, heappush

from robosim import Cell, Robot, World, hookimpl
from robosim.routes import retrace


def route_to_nearest(world: World, start: Cell, goals: frozenset[Cell]) -> list[Cell] | None:
    """Dijkstra's algorithm. A cell costs the same from every side, so the first way in is best."""
    frontier = [(0, start)]
    came_from: dict[Cell, Cell | None] = {start: None}
    while frontier:
        cost, current = heappop(frontier)
        if current in goals:
            return retrace(came_from, current)
        for neighbor in world.neighbors(current):
            if neighbor not in came_from:
                came_from[neighbor] = current
                heappush(frontier, (cost + world.cost(neighbor), neighbor))
    return None


@hookimpl
def robosim_drive(robot: Robot) -> None:
    while not robot.at_goal:
        route = route_to_nearest(robot.map, robot.position, robot.goals)
        if route is None:
            return
        robot.follow(route)
