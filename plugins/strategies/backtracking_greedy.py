"""Backtracking that tries the way toward the goal first."""

import math

from robosim import Direction, Mark, Robot, hookimpl


def best_first(robot: Robot) -> list[Direction]:
    here = robot.position
    goal = min(robot.goals, key=here.distance_to)
    return sorted(Direction, key=lambda way: math.dist(here.step(way), goal))


def find_path(robot: Robot) -> bool:
    """Can the goal be reached from here?"""
    if robot.at_goal:
        return True
    robot.mark(Mark.PATH)
    for way in best_first(robot):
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
