"""The values in the table that a grid function is given: `--symbols`."""

import re
from typing import NamedTuple

from robosim.core.errors import InputError

Symbol = str | int


class TableSymbols(NamedTuple):
    wall: Symbol
    floor: Symbol
    start: Symbol | None = None
    goal: Symbol | None = None
    """None if the user named only the wall and the floor."""


def parse_symbols(text: str | None) -> TableSymbols:
    if text is None:
        return TableSymbols("#", ".", "S", "G")
    values = [_value(part) for part in text.split(",")]
    if len(values) not in (2, 4) or "" in values:
        raise InputError(
            "--symbols takes WALL,FLOOR or WALL,FLOOR,START,GOAL, such as"
            f' "1,0" or "#,.,S,G", not {text!r:.60}.'
        )
    if values[0] in values[1:]:
        raise InputError(f"--symbols {text!r:.60}: the wall must differ from the other symbols.")
    return TableSymbols(*values)


def _value(part: str) -> Symbol:
    word = part.strip() or part
    if re.fullmatch(r"-?[0-9]{1,18}", word):
        return int(word)
    return {"True": True, "False": False}.get(word, word)
