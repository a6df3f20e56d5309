"""For --all-goals: the cheapest tour of the goals, by A* over states of (cell, goals left)."""

from functools import cache
from heapq import heappop, heappush
from math import inf

from robosim import Cell, Robot, World, hookimpl
from robosim.routes import retrace

State = tuple[Cell, frozenset[Cell]]


def costs_to(world: World, goal: Cell) -> dict[Cell, int]:
    """The cost of reaching a goal from each cell, by Dijkstra's algorithm run backwards."""
    costs, frontier = {goal: 0}, [(0, goal)]
    while frontier:
        _, current = heappop(frontier)
        new_cost = costs[current] + world.cost(current)
        for neighbor in world.neighbors(current):
            if new_cost < costs.get(neighbor, inf):
                costs[neighbor] = new_cost
                heappush(frontier, (new_cost, neighbor))
    return costs


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world = robot.map
    cost_to = {goal: costs_to(world, goal) for goal in robot.goals}

    @cache
    def spanning_tree(goals: frozenset[Cell]) -> int:
        """The cheapest links that join all these goals. No tour of them can cost less."""
        joined, total = {min(goals)}, 0
        while others := goals - joined:
            links = ((min(cost_to[a][b], cost_to[b][a]), b) for a in joined for b in others)
            cost, goal = min(links)
            joined.add(goal)
            total += cost
        return total

    def heuristic(cell: Cell, goals: frozenset[Cell]) -> int:
        """The robot must reach one of the goals, and from there join up the rest."""
        return min(cost_to[goal][cell] for goal in goals) + spanning_tree(goals) if goals else 0

    reachable = frozenset(goal for goal in robot.goals if world.start in cost_to[goal])
    start = world.start, reachable - {world.start}
    frontier = [(0, 0, start)]
    came_from: dict[State, State | None] = {start: None}
    cost_so_far = {start: 0}
    while frontier:
        _, _, state = heappop(frontier)
        current, goals_left = state
        if not goals_left:
            robot.follow(cell for cell, _ in retrace(came_from, state))
            return
        for neighbor in world.neighbors(current):
            new_state = neighbor, goals_left - {neighbor}
            new_cost = cost_so_far[state] + world.cost(neighbor)
            if new_cost < cost_so_far.get(new_state, inf):
                cost_so_far[new_state] = new_cost
                came_from[new_state] = state
                guess = heuristic(*new_state)
                heappush(frontier, (new_cost + guess, guess, new_state))
