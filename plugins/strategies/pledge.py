"""Go straight; at a wall, follow it until the turns add up to zero. Escapes islands."""

from robosim import Direction, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    if not any(robot.can_move(way) for way in Direction):
        return
    start, goal = robot.position, min(robot.goals)
    ahead = min(Direction, key=lambda way: start.step(way).distance_to(goal))
    turns = 0  # right turns minus left turns
    while not robot.at_goal:
        if turns:  # the left hand is on a wall
            ahead, turns = ahead.left, turns - 1
        while not robot.can_move(ahead):
            ahead, turns = ahead.right, turns + 1
        robot.move(ahead)
        robot.label(robot.position, turns or None)
