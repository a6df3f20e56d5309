"""The arguments of the robot's methods: colours, labels, and the errors for wrong arguments."""

import re
from numbers import Rational, Real

from robosim.core.world.grid import DIRECTIONS, plain_value

NAMED_COLORS = {
    "red": "#e5484d",
    "orange": "#f76b15",
    "yellow": "#f5c400",
    "green": "#30a46c",
    "teal": "#12a594",
    "cyan": "#00b5d8",
    "blue": "#3e7bfa",
    "purple": "#8e4ec6",
    "magenta": "#d6409f",
    "pink": "#f48fb1",
    "brown": "#ad7f58",
    "white": "#ffffff",
    "gray": "#8b8d98",
    "grey": "#8b8d98",
    "black": "#000000",
}

Color = str | tuple[int, int, int] | None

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
                f"To reach a neighbour, write robot.{method}(robot.position.direction_to(cell))"
            )
        case None:
            advice = "Did a function that should return a direction return nothing?"
        case _:
            advice = "Write Direction.NORTH, Direction.EAST, Direction.SOUTH or Direction.WEST"
    return TypeError(f"robot.{method}() takes a Direction, not {given!r:.60}. {advice}")


def not_a_mark(given: object) -> TypeError:
    return TypeError(
        f"robot.mark() takes a Mark, not {given!r:.60}. It marks the cell that the robot is on:"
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


def label_text(value: object) -> str:
    """What a label shows. A float is rounded to three digits, or else to a whole number."""
    if type(value) in (int, str) or not isinstance(value, Real) or isinstance(value, Rational):
        return str(value)
    number = float(value) or 0.0  # Negative zero is shown as zero.
    return f"{number:.0f}" if 100 <= abs(number) < 1e9 else f"{number:.3g}"


def to_hex(color: object) -> str:
    """A colour as "#rrggbb", or "" for None."""
    match color := plain_value(color):
        case None:
            return ""
        case str() if color.lower() in NAMED_COLORS:
            return NAMED_COLORS[color.lower()]
        case str() if re.fullmatch("#[0-9a-fA-F]{6}", color):
            return color.lower()
        case str() if re.fullmatch("#[0-9a-fA-F]{3}", color):
            return "#" + "".join(2 * digit for digit in color[1:].lower())
        case (int(red), int(green), int(blue)) if all(0 <= n < 256 for n in (red, green, blue)):
            return f"#{red:02x}{green:02x}{blue:02x}"
        case str():
            from PIL.ImageColor import colormap, getrgb

            if color.lower() in colormap:
                return to_hex(getrgb(color)[:3])
    raise ValueError(
        f'{color!r} is not a colour. Write a name such as "orange", "#ff8800", (255, 136, 0),'
        " or None to wipe."
    )
