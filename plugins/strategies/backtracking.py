"""Recursive backtracking: try each way in turn, and back out of dead ends."""

from robosim import Direction, Mark, Robot, hookimpl

WAYS = (Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST)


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
    robot.mark(Mark.DEAD_END)
    return False


@hookimpl
def robosim_drive(robot: Robot) -> None:
    find_path(robot)
