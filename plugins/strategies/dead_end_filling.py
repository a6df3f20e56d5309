"""Fill in dead ends on the map until none is left, then walk through what remains."""

from collections import deque

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    cells = (Cell(x, y) for y in range(world.height) for x in range(world.width))
    ways_out = {cell: len(world.neighbors(cell)) for cell in cells if world.is_open(cell)}
    dead_ends = deque(cell for cell, ways in ways_out.items() if ways <= 1)
    while dead_ends:
        current = dead_ends.popleft()
        if current in ways_out and current != world.start and current not in goals:
            del ways_out[current]
            robot.paint(current, "purple")
            for cell in world.neighbors(current):
                if cell in ways_out:
                    ways_out[cell] -= 1
                    if ways_out[cell] == 1:
                        dead_ends.append(cell)

    # Without loops, only the path is left. With them, a search must still choose.
    frontier = [world.start]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    for current in frontier:
        if current in goals:
            robot.follow(retrace(came_from, current))
            return
        onward = [c for c in world.neighbors(current) if c in ways_out and c not in came_from]
        came_from |= dict.fromkeys(onward, current)
        frontier += onward
