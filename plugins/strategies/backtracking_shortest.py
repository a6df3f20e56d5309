"""Backtracking with a bound: search on for better routes, then walk the best."""

from robosim import Cell, Direction, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    goals = robot.goals
    route: list[Cell] = []
    best: list[Cell] = []
    fewest = {robot.position: 0}  # the fewest steps in which each cell was reached

    def at_least(cell: Cell) -> int:
        return min(map(cell.distance_to, goals))

    def explore(here: Cell) -> None:
        if robot.at_goal:
            best[:] = route
            return
        steps = len(route) + 1
        for way in sorted(Direction, key=lambda way: at_least(here.step(way))):
            cell = here.step(way)
            # Without this test, an open room would take exponential time.
            sooner = steps < fewest.get(cell, steps + 1)
            could_win = not best or steps + at_least(cell) < len(best)
            if sooner and could_win and robot.can_move(way):
                fewest[cell] = steps
                robot.label(cell, steps)
                robot.move(way)
                route.append(cell)
                explore(cell)
                route.pop()
                robot.move(way.opposite)

    explore(robot.position)
    robot.follow(best)
