"""A grid of characters or tokens, one to a cell. The rules are in docs/formats.md."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import (
    USUAL_WALLS,
    CostKey,
    Ends,
    OptionNeededError,
    Symbols,
    Table,
    advice_for,
    block_gaps,
    fault,
    is_enclosed,
    marker_pair,
    passed_over,
    split_cells,
)
from robosim.reading.costs import (
    NUMBER,
    check_costs_option,
    cost_symbols,
    costs_clause,
    costs_of_cells,
)
from robosim.regions import main_region

WIDE_WALLS = set("█▓▒")
"""These are often doubled, to make cells square."""
FLOORS = {".", " "}
PACMAN_FLOORS = set(" .oG1234")
"""Food, capsules and ghosts stand on the floor."""


class Alphabet(NamedTuple):
    walls: set[str]
    floors: list[str]
    """The commonest first."""
    start: set[str]
    goal: set[str]


class DigitsAmongWallsError(OptionNeededError):
    """The unknown symbols are several different numbers, so they are costs."""


@hookimpl(trylast=True)
def robosim_read_world(source: Source) -> World | None:
    if "\0" in source.text:
        return None
    whole = split_cells(source)
    try:
        return read_grid(source, whole)
    except DigitsAmongWallsError:
        return robosim_read_world(replace(source, costs=CostKey(digits=True)))
    except OptionNeededError as error:
        advice = advice_for(error, source, whole, read_grid)
        raise WorldError(advice + advice_on_costs(source, whole)) from None


def advice_on_costs(source: Source, table: Table) -> str:
    """A sentence that suggests `--costs`, if the file opens with it."""
    examples = tuple((s, cost) for s, cost in (("~", 5), ("^", 9)) if s in table.counts)
    has_numbers = sum(bool(NUMBER.fullmatch(symbol)) for symbol in table.counts) > 1
    if source.cost_key or not (examples or has_numbers):
        return ""
    tried = replace(source, costs=CostKey(digits=has_numbers, named=examples))
    try:
        read_grid(tried, split_cells(tried))
    except WorldError:
        return ""
    if not examples:
        return " If the numbers are costs, pass --costs digits instead."
    option = ",".join(f"{symbol}={cost}" for symbol, cost in examples)
    option = f"digits,{option}" if has_numbers else option
    return f' If the symbols stand for costs, give them instead, as in --costs "{option}".'


def read_grid(source: Source, whole: Table) -> World:
    trimmed = without_spacing(whole.trimmed())
    alphabet = read_alphabet(source, trimmed)
    table = without_doubling(with_margins(source, whole, trimmed, alphabet), alphabet)
    walls = table.where(alphabet.walls)
    costs = None
    if key := source.cost_key:
        other_symbols = alphabet.walls | alphabet.start | alphabet.goal
        costs = np.maximum(costs_of_cells(source, key, table, other_symbols), 1)

    try:
        ends = find_ends(source, table, alphabet, walls)
    except OptionNeededError as error:
        error.open_cells = partial(open_cells, walls)
        raise
    walled = f"walls {' '.join(map(repr, sorted(alphabet.walls)))}" if walls.any() else "no walls"
    layout = f"a grid {table.layout}".rstrip()
    reading = f"{layout}; {walled}, {ends.reading}{costs_clause(key)}"
    return World.from_blocks(
        walls,
        ends.start,
        ends.goals,
        costs=costs,
        reading=f"{reading}{passed_over(source, whole.line_numbers)}",
        symbols=replace(symbols_of(table, alphabet), costs=key.named if key else None),
    )


def find_ends(source: Source, table: Table, alphabet: Alphabet, walls: NDArray[np.bool_]) -> Ends:
    ends = Ends(source)
    ends.from_markers(table, alphabet.start, alphabet.goal)
    ends.from_gaps(block_gaps(walls))
    height, width = walls.shape
    if alphabet.walls == {"@"} and alphabet.floors == ["-"]:
        ends.offer("in the corner", Cell(0, 0), [Cell(width - 1, height - 1)])
    for role, (x, y) in (("start", ends.start), *(("goal", goal) for goal in ends.goals)):
        if not (0 <= x < width and 0 <= y < height):
            raise OptionNeededError(f"the {role} ({x}, {y}) is outside the {width}×{height} world.")
        if walls[y, x]:
            message = f"the {role} ({x}, {y}) is on a wall."
            raise OptionNeededError(fault(source, *table.locate(x, y), message))
    return ends


def open_cells(walls: NDArray[np.bool_]) -> list[Cell]:
    """Two cells to suggest as ends: the first and the last of the main region."""
    if np.count_nonzero(~walls) < 2:
        return []
    region = main_region(walls)
    places = np.flatnonzero(region if np.count_nonzero(region) > 1 else ~walls)[[0, -1]]
    rows, columns = np.divmod(places, walls.shape[1])
    return list(map(Cell, columns.tolist(), rows.tolist()))


def read_alphabet(source: Source, table: Table) -> Alphabet:
    counts = table.counts
    given = [end for end in (source.start, *source.goals) if isinstance(end, str)]
    walls = given_walls(source.wall, table) if source.wall is not None else set()
    costly = cost_symbols(source, table)
    # A letter that is everywhere is a wall or the floor (E for empty), not a marker.
    rare = [
        s
        for rank, (s, n) in enumerate(counts.items())
        if (n <= 4 or rank > 1 or (s in "Gg" and ("." in counts or source.cost_key)))
        and (n == 1 or s not in costly)
    ]
    start, goal = marker_pair([s for s in rare if s not in walls and s not in given])
    rest = [s for s in counts if s not in {*walls, *start, *goal, *given}]
    if source.cost_key:
        ends = (
            {source.start} if isinstance(source.start, str) else start,
            source.goal_symbols or goal,
        )
        return alphabet_with_costs(source, table, Alphabet(walls, rest, *ends))
    if source.wall is None:
        walls = inferred_walls(table, rest)

    allowed = set(FLOORS)
    if start & set("Pp") and (walls == {"%"} or " " in rest or not goal):
        allowed |= PACMAN_FLOORS
        goal = {"."} if "." in rest else goal
    if walls or "+" in rest:  # The marks that robosim itself writes.
        allowed |= set("+xX" if walls and goal & set("Ff") else "+x")
    start = {source.start} if isinstance(source.start, str) else start
    goal = source.goal_symbols or goal

    rest = [s for s in rest if s not in walls | goal]
    floors = [s for s in rest if s in FLOORS or s not in allowed]
    unknown = [s for s in floors if s not in FLOORS]
    spaced_out = " " in floors and not has_inner_blanks(table)
    spaced_out &= bool(walls) or floors[:1] != [" "]  # Else the other symbol may be the wall.
    if spaced_out and len(floors) > 1 and goal != {"."}:
        floors.remove(" ")
    if source.wall is None and unknown and (len(floors) > 1 or unknown[0] in USUAL_WALLS):
        are_numbers = all(map(NUMBER.fullmatch, unknown)) and "0" not in unknown
        if walls == {"#"} and len(unknown) > 1 and are_numbers:
            raise DigitsAmongWallsError(unclear(source, table, walls, floors))
        raise unclear(source, table, walls, floors)
    return Alphabet(walls, floors, start, goal)


def alphabet_with_costs(source: Source, table: Table, known: Alphabet) -> Alphabet:
    """Finish an alphabet whose `floors` are all the symbols that have no meaning yet."""
    walls, rest, start, goal = known
    costly = cost_symbols(source, table)
    plain = [s for s in rest if s not in costly and s not in ("+", "x")]
    if source.wall is None:
        walls = inferred_walls(table, [*plain, "."])
        walls = walls or set([s for s in rest if s in USUAL_WALLS][:1])
    check_costs_option(source, table, walls)
    if start & set("Pp") and not goal and "." in plain:
        goal = {"."}
    floors = [s for s in plain if s not in walls | goal]
    if " " in floors and not has_inner_blanks(table):
        floors.remove(" ")
    unknown = [s for s in floors if s not in FLOORS]
    has_lone_floor = walls and len(floors) == 1 and floors[0] not in USUAL_WALLS
    is_by_digits = source.cost_key and source.cost_key.digits
    if source.wall is None and unknown and (is_by_digits or not has_lone_floor):
        message = (
            f"unknown symbol {unknown[0]!r}. Give it a cost with --costs, or name the walls"
            " with --wall; every other symbol then costs 1."
        )
        raise fault(source, *table.locate(*table.cells(unknown[:1], 1)[0]), message)
    # The floor is never empty, so that rows of different lengths are refused.
    return Alphabet(walls, floors or [" " if " " in costly else "."], start, goal)


def given_walls(wall: str, table: Table) -> set[str]:
    tokens = {wall} if wall in table.counts else set(wall.replace(",", " ").split())
    if wall not in table.counts and (len(tokens) < 2 or not tokens <= table.counts.keys()):
        tokens |= set(wall)
    if found := tokens.intersection(table.counts) or tokens & USUAL_WALLS:
        return found
    present = " ".join(map(repr, list(table.counts)[:8]))
    raise OptionNeededError(f"--wall {wall!r} is not in this file, whose symbols are {present}.")


def inferred_walls(table: Table, symbols: list[str]) -> set[str]:
    """A symbol that is always a wall, or else the one that fills the border."""
    if known := [s for s in symbols if s in USUAL_WALLS]:
        is_wall = table.where(known[0])
        others = [s for s in symbols[:3] if s not in {*known, *FLOORS, *"+xX"}]
        is_only_inside = not (
            is_wall[[0, -1]].any() or is_wall[:, [0, -1]].any()
        ) and not FLOORS & set(symbols)
        # Inside a border of something else, with no other floor, it may be the floor itself.
        if is_only_inside and any(is_enclosed(table.where([s])) for s in others):
            return set()
        return {known[0]}
    never = set(FLOORS)
    if "+" in symbols:  # In a solved maze, + marks the path and x marks a dead end.
        never.add("x")
    if " " not in symbols:
        never.add("+")
    candidates = [s for s in symbols[:4] if s not in never] if len(symbols) > 1 else []
    return {s for s in candidates if is_enclosed(table.where(s.split()))}


def unclear(source: Source, table: Table, walls: set[str], floors: list[str]) -> WorldError:
    unknown = [s for s in floors if s not in FLOORS]
    if not walls:
        suspect = "1" if "1" in unknown else unknown[0]
        message = f"it cannot be told which of {', '.join(map(repr, floors[:6]))} is the wall."
    else:
        suspect = unknown[-1]
        others = ", ".join([repr(s) for s in floors[1:] if s in unknown[:-1]][:5])
        message = f"unknown symbol {suspect!r}{f' (also {others})' if others else ''}."
    place = table.locate(*table.cells([suspect], 1)[0])
    return OptionNeededError(fault(source, *place, message))


def has_inner_blanks(table: Table) -> bool:
    """Whether any row has a blank between two symbols."""
    filled = table.codes != 0
    pieces_in_row = np.count_nonzero(filled[:, 1:] & ~filled[:, :-1], axis=1) + filled[:, 0]
    return bool((pieces_in_row > 1).any())


def without_spacing(table: Table) -> Table:
    """`# # #`, with spaces both between the cells and for the floor."""
    height, width = table.codes.shape
    if table.separator or width < 5 or table.codes[:, 1::2].any():
        return table
    cells = replace(table.part(range(height), range(0, width, 2)), separator=" ")
    return replace(cells, layout="separated by spaces") if is_enclosed(cells.codes != 0) else table


def with_margins(source: Source, whole: Table, trimmed: Table, alphabet: Alphabet) -> Table:
    """Blanks around a maze are cells only if blanks are its floor and it has no closed border."""
    if alphabet.floors and " " not in alphabet.floors:
        return aligned(source, trimmed)
    if is_enclosed(trimmed.where(alphabet.walls)) or trimmed.separator != whole.separator:
        return trimmed
    filled = np.flatnonzero(whole.codes.any(axis=1))
    if not len(filled) or (not alphabet.floors and has_only_empty_margins(source, whole)):
        return trimmed
    lines = source.text.split("\n")
    narrowest = trimmed.codes.shape[1]

    def is_row(y: int) -> bool:
        if whole.codes[y].any() or whole.layout == "written as a list":
            return True
        spaces = len(lines[whole.locate(0, y)[0] - 1])
        double_spaced = len(filled) > 2 and bool((np.diff(filled) > 1).all())
        return spaces >= narrowest or (filled[0] < y < filled[-1] and not double_spaced)

    rows = list(filter(is_row, range(len(whole.codes))))
    return whole.part(rows, range(whole.codes.shape[1]))


def has_only_empty_margins(source: Source, table: Table) -> bool:
    """A spreadsheet pads a table with empty fields. A field that holds a space is a cell."""
    if table.separator in ("", " "):
        return bool(table.separator)
    return not re.search(f"^ +{table.separator}|{table.separator} +$", source.text, re.M)


def aligned(source: Source, table: Table) -> Table:
    """Rows that are indented differently, but must all be the same length."""
    filled = table.codes != 0
    if filled.all():
        return table
    lengths, indents = filled.sum(axis=1), filled.argmax(axis=1)
    usual = int(np.bincount(lengths).argmax())
    if len(odd := np.flatnonzero(lengths != usual)):
        y = int(odd[0])
        x = min(int(indents[y]) + min(usual, int(lengths[y])), filled.shape[1] - 1)
        message = f"this row has {lengths[y]} cells, but most have {usual}. Make them all equal."
        raise fault(source, *table.locate(x, y), message)
    codes = table.codes[filled].reshape(-1, usual)
    return replace(table, codes=codes, locate=lambda x, y: table.locate(x + int(indents[y]), y))


def without_doubling(table: Table, alphabet: Alphabet) -> Table:
    """Two characters to a cell: every wall is a pair, and no pair holds two different things."""
    height, width = table.codes.shape
    if table.separator or width < 6:
        return table
    walls = np.pad(table.where(alphabet.walls), ((0, 0), (0, width % 2)))
    if not walls.any() or (walls[:, ::2] != walls[:, 1::2]).any():
        return table
    codes = np.pad(table.codes, ((0, 0), (0, width % 2)))
    left, right = codes[:, ::2], codes[:, 1::2]
    if ((left != right) & (left != 0) & (right != 0)).any():
        return table
    if not (alphabet.walls <= WIDE_WALLS or is_enclosed(walls[:, ::2])):
        return table
    halved = table.part(range(height), range(0, width, 2))
    return replace(halved, codes=np.maximum(left, right), layout="of two characters a cell")


def symbols_of(table: Table, alphabet: Alphabet) -> Symbols:
    wall = next((s for s in table.counts if s in alphabet.walls), "#")
    return Symbols(
        wall * 2 if "two characters" in table.layout else wall,
        next(iter(alphabet.floors), " " if alphabet.goal & set(".Ff") else "."),
        min(alphabet.start, default="A" if alphabet.goal & set("Bb") else "S"),
        min(alphabet.goal, default="B" if alphabet.start & set("Aa") else "G"),
        table.separator,
    )
