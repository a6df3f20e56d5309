"""What to tell an author who hands the robot the wrong thing."""

from robosim.core.grid import DIRECTIONS, plain_value

_WORDS = {
    word: way
    for way, side in zip(DIRECTIONS, ("up", "right", "down", "left"), strict=True)
    for word in (str(way), str(way)[0], side)
}


def not_a_direction(method: str, given: object) -> TypeError:
    """The error for `robot.method(given)`."""
    match plain_value(given):
        case str(word) if word.lower() in _WORDS:
            advice = f"Write robot.{method}({_WORDS[word.lower()]!r})"
        case (int(), int()):
            advice = (
                f"For a cell next door, write robot.{method}(robot.position.direction_to(cell))"
            )
        case None:
            advice = "Did a function that should return a direction return nothing?"
        case _:
            advice = "Write Direction.NORTH, Direction.EAST, Direction.SOUTH or Direction.WEST"
    return TypeError(f"robot.{method}() takes a Direction, not {given!r:.60}. {advice}")


def not_a_mark(given: object) -> TypeError:
    return TypeError(
        f"robot.mark() takes a Mark, not {given!r:.60}. It chalks the cell that the robot is on:"
        " write robot.mark(Mark.PATH), robot.mark(Mark.DEAD_END), or robot.mark(None) to wipe"
    )


def not_a_route(item: object) -> TypeError:
    return TypeError(
        f"robot.follow() takes a list of cells, and {item!r:.60} is not a cell."
        " Write robot.follow([(x, y), ...])"
    )


def not_a_cell(method: str, given: object) -> TypeError:
    return TypeError(
        f"robot.{method}() takes a cell first, not {given!r:.60}."
        f" Write robot.{method}(robot.position, ...) or robot.{method}((x, y), ...)"
    )
