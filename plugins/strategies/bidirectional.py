"""Breadth-first search from the start and from the goal in turn, until the two meet."""

from robosim import Cell, Robot, hookimpl
from robosim.routes import retrace


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    came_from: dict[Cell, Cell | None] = {world.start: None}
    goes_to: dict[Cell, Cell | None] = dict.fromkeys(sorted(goals))
    sides = [
        ([world.start], came_from, goes_to, "blue"),
        (list(goes_to), goes_to, came_from, "green"),
    ]
    turn = 0
    while not robot.at_goal and all(frontier for frontier, *_ in sides):
        frontier, ours, theirs, color = sides[turn % 2]
        ring, frontier[:] = frontier[:], []
        for current in ring:
            robot.paint(current, color)
            for cell in world.neighbors(current):
                if cell not in ours:
                    ours[cell] = current
                    frontier.append(cell)
                    robot.paint(cell, "yellow")
                    robot.label(cell, turn // 2 + 1)
                    if cell in theirs:
                        robot.follow(retrace(came_from, cell) + retrace(goes_to, cell)[::-1])
                        return
        turn += 1
