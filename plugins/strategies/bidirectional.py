"""Breadth-first search from the start and from the goal in turn, until the two meet."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, sorted(robot.goals)
    frontier, goal_frontier = deque([world.start]), deque(goals)
    came_from: dict[Cell, Cell | None] = {world.start: None}
    goes_to: dict[Cell, Cell | None] = dict.fromkeys(goals)
    sides = deque([(frontier, came_from), (goal_frontier, goes_to)])
    while frontier and goal_frontier and not robot.at_goal:
        queue, tree = sides[0]
        for _ in range(len(queue)):  # One turn goes one step further.
            current = queue.popleft()
            for neighbor in world.neighbors(current):
                if neighbor not in tree:
                    tree[neighbor] = current
                    queue.append(neighbor)
                if neighbor in came_from and neighbor in goes_to:
                    robot.follow(retrace(came_from, neighbor))
                    robot.follow(reversed(retrace(goes_to, neighbor)))
                    return
        sides.reverse()
