"""The colours that a strategy may paint with."""

import re

from robosim.core.grid import plain_value

NAMED = {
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


def to_hex(color: object) -> str:
    """A colour as "#rrggbb", or "" for None."""
    match color := plain_value(color):
        case None:
            return ""
        case str() if color.lower() in NAMED:
            return NAMED[color.lower()]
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
