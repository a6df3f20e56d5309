"""Trémaux's rule: tally each passage as you take it, and never take one a third time."""

from robosim import Cell, Direction, Mark, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    tally: dict[tuple[Cell, Direction], int] = {}  # a passage is tallied at both its ends
    here, back = robot.position, None
    while not robot.at_goal:
        if back and robot.mark_at() and tally[here, back] == 1:
            way = back  # a new passage led to an old cell: turn round
        else:
            times = {way: tally.get((here, way), 0) for way in Direction if robot.can_move(way)}
            fewest = min(times.values(), default=2)
            robot.mark(Mark.DEAD_END if fewest else Mark.PATH)
            if fewest == 2:
                return  # every passage has been walked both ways
            way = min(times, key=times.__getitem__)
        robot.move(way)
        there, back = here.step(way), way.opposite
        tally[here, way] = tally[there, back] = tally.get((here, way), 0) + 1
        here = there
