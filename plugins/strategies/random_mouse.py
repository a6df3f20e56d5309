"""Take any way at random, and turn back only in a dead end."""

from robosim import Direction, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    while not robot.at_goal:
        ways = [way for way in Direction if robot.can_move(way)]
        if not ways:
            return
        onward = [way for way in ways if way is not robot.heading.opposite]
        robot.move(robot.random.choice(onward or ways))
