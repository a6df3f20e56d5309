"""Backtrack to a depth of 1, then 2, then 3: the first route found is a shortest one."""

from robosim import Cell, Direction, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    depth_of = {robot.position: 0}  # kept from round to round, so no cell is entered by a detour

    def search(here: Cell, limit: int, entered: set[Cell]) -> bool:
        if robot.at_goal:
            return True
        depth = depth_of[here] + 1
        for way in Direction if depth <= limit else ():
            cell = here.step(way)
            if cell not in entered and depth_of.get(cell, limit) == depth and robot.can_move(way):
                entered.add(cell)
                depth_of[cell] = depth
                robot.label(cell, depth)
                robot.move(way)
                if search(cell, limit, entered):
                    return True
                robot.move(way.opposite)
        return False

    limit = known = 0
    while len(depth_of) > known:  # a round that finds no new cell shows that there is no route
        limit, known = limit + 1, len(depth_of)
        if search(robot.position, limit, set()):
            return
