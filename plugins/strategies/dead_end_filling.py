"""Fill in dead ends on the map until none is left, then walk through what remains."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    cells = (Cell(x, y) for y in range(world.height) for x in range(world.width))
    exits = {cell: world.neighbors(cell) for cell in cells if world.is_open(cell)}
    dead_ends = deque(cell for cell in exits if len(exits[cell]) <= 1)
    while dead_ends:
        current = dead_ends.popleft()
        if current != world.start and current not in goals:
            robot.paint(current, "purple")
            for neighbor in exits.pop(current):
                exits[neighbor].remove(current)
                if len(exits[neighbor]) == 1:
                    dead_ends.append(neighbor)

    # Without loops, only the path is left. With them, a search must still choose.
    frontier = deque([world.start])
    came_from: dict[Cell, Cell | None] = {world.start: None}
    while frontier:
        current = frontier.popleft()
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        for neighbor in exits[current]:
            if neighbor not in came_from:
                came_from[neighbor] = current
                frontier.append(neighbor)
