"""Backtracking that erases its marks as it retreats: exponential in open rooms."""

from robosim import Direction, Mark, Robot, hookimpl

WAYS = (Direction.WEST, Direction.SOUTH, Direction.EAST, Direction.NORTH)


def find_path(robot: Robot) -> bool:
    """Can the goal be reached from here?"""
    if robot.at_goal:
        return True
    robot.mark(Mark.PATH)
    for way in WAYS:
        if robot.can_move(way) and not robot.mark_at(way):
            robot.move(way)
            if find_path(robot):
                return True
            robot.move(way.opposite)  # step back
    robot.mark(None)  # open again, for another route
    return False


@hookimpl
def robosim_drive(robot: Robot) -> None:
    find_path(robot)
