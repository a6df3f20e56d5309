"""Read the words of a line as mms does."""

import re

_INTEGER = re.compile(r"\s*([+-]?)0*([0-9]{1,10})\s*")
SMALLEST_INTEGER, LARGEST_INTEGER = -(2**31), 2**31 - 1


def words_of(line: str) -> list[str]:
    return [word for word in line.replace("\r", "").split(" ") if word]


def integer(word: str) -> int | None:
    """None for anything but a whole number that fits in 32 bits."""
    match = _INTEGER.fullmatch(word)
    if match is None:
        return None
    number = int(match[1] + match[2])
    return number if SMALLEST_INTEGER <= number <= LARGEST_INTEGER else None
