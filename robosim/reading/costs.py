"""Turn the numbers and named symbols in a table into costs."""

import re
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.cost_key import COVERING_SYMBOLS, RULE, CostKey, as_cost
from robosim.core.world.costs import MAX_COST
from robosim.core.world.source import Source
from robosim.reading.lines import fault
from robosim.reading.table import Table

NUMBER = re.compile(r"[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
"""What was meant as a cost, whether or not it is a valid one."""


def cost_symbols(source: Source, table: Table) -> set[str]:
    """The symbols of this table that are meant as costs."""
    key = source.cost_key
    if key is None:
        return set()
    named = dict(key.named)
    return {s for s in table.counts if s in named or (key.digits and NUMBER.fullmatch(s))}


def check_costs_option(source: Source, table: Table, walls: Collection[str]) -> None:
    """Refuse a `--costs` that names a wall, or something that is not in the file."""
    if source.costs is None:
        return
    present = f"whose symbols are {' '.join(map(repr, list(table.counts)[:12]))}"
    for symbol, _ in source.costs.named:
        if symbol not in table.counts:
            raise WorldError(f"--costs names {symbol!r}, which is not in this file, {present}.")
        if symbol in walls:
            message = f"{symbol!r} is the wall, so it cannot have a cost. Take it out of --costs,"
            place = table.locate(*table.cells([symbol], 1)[0])
            raise fault(source, *place, f"{message} or name another wall with --wall.")
    has_line = source.cost_key is not None and source.cost_key.line is not None
    if source.costs.digits and not has_line and not any(map(NUMBER.fullmatch, table.counts)):
        raise WorldError(f"--costs digits finds no digit in this file, {present}. Drop --costs.")


def costs_of_cells(
    source: Source, key: CostKey, table: Table, not_numbers: Collection[str]
) -> NDArray[np.uint8]:
    """The cost at each place of the table, or 0 where none is written.

    `not_numbers` are symbols that have another meaning, even if they are digits.
    """
    costs = dict(key.named)
    for symbol in sorted(cost_symbols(source, table) - {*costs, *not_numbers}):
        cost = as_cost(symbol)
        if cost is None:
            advice = f" If it is the wall, pass --wall={symbol}." if float(symbol) <= 0 else ""
            place = table.locate(*table.cells([symbol], 1)[0])
            raise fault(source, *place, f"{symbol:.40} is not a cost. {RULE}{advice}")
        costs[symbol] = cost
    cost_of_code = np.array([costs.get(symbol, 0) for symbol in table.symbols], np.uint8)
    written: NDArray[np.uint8] = cost_of_code[table.codes]
    if key.covered is not None:
        walls = set(not_numbers) & {"+"}  # It may be the post of a drawing.
        covered = table.where(COVERING_SYMBOLS - walls)
        if (count := np.count_nonzero(covered)) != len(key.covered):
            message = (
                f"this line has {len(key.covered)} costs under the marks, but {count} cells hold"
                " S, G, + or x. Give one for each, in reading order, or remove the brackets."
            )
            raise fault(source, key.line or 1, 1, message)
        written[covered] = key.covered
    return written


def costs_of_drawing(
    source: Source, key: CostKey, table: Table, walls: Collection[str]
) -> NDArray[np.uint8]:
    """Like `costs_of_cells`, but digits that stand side by side are one number."""
    digits = set("0123456789") - dict(key.named).keys() if key.digits else set()
    written = costs_of_cells(source, key, table, {*walls, *digits})
    is_digit = table.where(digits)
    edges = np.diff(is_digit.astype(np.int8), prepend=0, append=0)
    (rows, firsts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    values = np.array([int(s) if s in digits else 0 for s in table.symbols])
    numbers = np.zeros(len(rows), int)
    for place in range(3):
        has_place = ends - place > firsts
        codes = table.codes[rows[has_place], ends[has_place] - place - 1]
        numbers[has_place] += values[codes] * 10**place
    has_sign_or_point = table.where("-.")[rows, np.maximum(firsts - 1, 0)]
    is_bad = (numbers < 1) | (numbers > MAX_COST) | (ends - firsts > 3) | has_sign_or_point
    if is_bad.any():
        at = is_bad.argmax()
        place_in_file = table.locate(int(firsts[at]), int(rows[at]))
        raise fault(source, *place_in_file, f"this number is not a cost. {RULE}")
    written[rows, firsts] = numbers
    return written


def costs_clause(key: CostKey | None) -> str:
    """A clause for `World.reading`."""
    if key is None:
        return ""
    parts = ["numbers are costs"] if key.digits else []
    parts += [f"{symbol!r} costs {cost}" for symbol, cost in key.named]
    return f"; {', '.join(parts)}{f' (line {key.line})' if key.line else ''}"
