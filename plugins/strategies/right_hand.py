"""Keep the right hand on the wall."""

from robosim import Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    while not robot.at_goal:
        ahead = robot.heading
        for way in (ahead.right, ahead, ahead.left, ahead.opposite):
            if robot.can_move(way):
                robot.move(way)
                break
        else:
            return  # walled in on all four sides
