"""Backtracking that tries the four ways in a new random order at each cell."""

from robosim import Direction, Mark, Robot, hookimpl


def shuffled(robot: Robot) -> list[Direction]:
    return robot.random.sample(list(Direction), 4)


def find_path(robot: Robot) -> bool:
    """Can the goal be reached from here?"""
    if robot.at_goal:
        return True
    robot.mark(Mark.PATH)
    for way in shuffled(robot):
        if robot.can_move(way) and not robot.mark_at(way):
            robot.move(way)
            if find_path(robot):
                return True
            robot.move(way.opposite)  # step back
    robot.mark(Mark.DEAD_END)
    return False


@hookimpl
def robosim_drive(robot: Robot) -> None:
    find_path(robot)
