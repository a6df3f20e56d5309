"""Backtracking without recursion: a list does the call stack's job, move for move."""

from robosim import Direction, Mark, Robot, hookimpl


@hookimpl
def robosim_drive(robot: Robot) -> None:
    way_back: list[Direction] = []
    while not robot.at_goal:
        robot.mark(Mark.PATH)
        for way in Direction:
            if robot.can_move(way) and not robot.mark_at(way):
                robot.move(way)
                way_back.append(way.opposite)
                break
        else:
            robot.mark(Mark.DEAD_END)
            if not way_back:
                return  # back at the start, with nothing left to try
            robot.move(way_back.pop())
