"""Explain that a grid function expects other values than those that the table holds."""

from functools import lru_cache

from robosim.adapters.grid.cell_tests import CellTests, cell_tests_of
from robosim.adapters.grid.reading import FunctionSource
from robosim.core.judging.explain import sentences
from robosim.core.running.symbols import Symbol, TableSymbols

_NAME_ALL_FOUR = "Name its own values with --symbols WALL,FLOOR,START,GOAL."


@lru_cache(maxsize=16)
def symbol_advice(source: FunctionSource, symbols: TableSymbols, is_told: bool) -> str:
    """Sentences, or nothing. `is_told` is whether the function is given the goal's position."""
    if not source.maze_uses:
        return ""
    cells = cell_tests_of(source)
    other_values = _other_wall_and_floor(source, cells, symbols)
    return other_values or _goal_not_recognised(source, cells, symbols, is_told)


def _other_wall_and_floor(source: FunctionSource, cells: CellTests, symbols: TableSymbols) -> str:
    tested = list(dict.fromkeys(test.value for test in cells.tests))
    holds = f"a wall is {symbols.wall!r} and the floor is {symbols.floor!r}"
    floor = _digit_for_floor(cells)
    if floor is not None and (symbols.wall, symbols.floor) == (floor, 1 - floor):
        return f"In this table {holds}. {_which_digits(floor)}"
    missing = [value for value in tested if value not in symbols and value not in cells.written]
    knows_letters = any(_mentions(source, s) for s in symbols[:2] if isinstance(s, str))
    if knows_letters or set(tested) & set(symbols[:2]):
        other_floors = cells.values(is_entered=True) & set(missing)
        if not other_floors or _mentions(source, symbols.floor):
            return ""
    elif not set(tested) - set(symbols):
        return ""
    said = f"It tests cells for {_listed(tested)}, but {holds}."
    if {"0", "1"} & set(tested):
        return f'{said} Write its digits as numbers, such as 0 and not "0". {_NAME_ALL_FOUR}'
    if {0, 1}.isdisjoint(tested) or not set(tested) - cells.written <= {0, 1}:
        return f"{said} {_NAME_ALL_FOUR}"
    return f"{said} {_which_digits(floor)}"


def _digit_for_floor(cells: CellTests) -> int | None:
    """0 or 1, if every test that shows which of them is the floor agrees."""
    entered, avoided = cells.values(is_entered=True), cells.values(is_entered=False)
    floors = [digit for digit in (0, 1) if digit in entered or 1 - digit in avoided]
    return floors[0] if len(floors) == 1 else None


def _which_digits(floor: int | None) -> str:
    if floor is None:
        return 'Pass --symbols "1,0" if its walls are 1, or --symbols "0,1" if its walls are 0.'
    return f'It seems to take {floor} for the floor, so pass --symbols "{1 - floor},{floor}".'


def _goal_not_recognised(
    source: FunctionSource, cells: CellTests, symbols: TableSymbols, is_told: bool
) -> str:
    if _mentions(source, symbols.goal):
        return ""
    if is_told:
        tested = {test.value for test in cells.tests}
        if symbols.goal in (None, symbols.floor) or _mentions(source, symbols.wall):
            return ""
        question = f"The goal's cell holds {symbols.goal!r}. Does it take that for a wall?"
        return question if symbols.floor in tested else ""
    not_goals = {*symbols, "S", *cells.written, *cells.values(is_entered=False)}
    if missing := list(dict.fromkeys(t.value for t in cells.tests if t.value not in not_goals)):
        said = f"It tests cells for {_listed(missing)}, which the table does not hold."
        if len(missing) > 1 or symbols.floor in cells.written & cells.values(is_entered=False):
            return sentences(said, _NAME_ALL_FOUR)
        start = "S" if isinstance(symbols.floor, str) else symbols.floor
        option = f"{symbols.wall},{symbols.floor},{start},{missing[0]}"
        return f'{said} If that is its goal, pass --symbols "{option}".'
    marked = "" if symbols.goal is None else f"test for {symbols.goal!r} in the table, or "
    return (
        f"How does it know the goal? That may be anywhere, so {marked}add a parameter named"
        " goal, which is given (row, column)."
    )


def _listed(values: list[Symbol]) -> str:
    return " and ".join(map(repr, values))


def _mentions(source: FunctionSource, symbol: object) -> bool:
    """Whether the source has this value, by itself or in a short text such as ".G"."""
    texts = (text for text in source.constants if isinstance(text, str) and len(text) < 6)
    if isinstance(symbol, str):
        return any(symbol in text for text in texts)
    return symbol is not None and symbol in source.constants
