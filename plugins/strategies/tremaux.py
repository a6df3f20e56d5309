"""Trémaux's rule: tally each passage as you take it, and never take one a third time."""

from robosim import Cell, Direction, Mark, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    tallies: dict[Cell, dict[Direction, int]] = {}  # a passage is tallied at both its ends
    way = None
    while not robot.at_goal:
        here = robot.position
        been_here = here in tallies
        if not been_here:
            tallies[here] = {way: 0 for way in Direction if robot.can_move(way)}
        tally = tallies[here]
        if way:
            way = way.opposite
            tally[way] += 1
        if not (been_here and way and tally[way] == 1):  # a new passage to an old cell: turn round
            fewest = min(tally.values(), default=2)
            robot.mark(Mark.DEAD_END if fewest else Mark.PATH)
            if fewest == 2:
                return  # every passage has been walked both ways
            way = min(tally, key=tally.__getitem__)
        tally[way] += 1
        robot.move(way)
