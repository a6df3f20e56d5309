"""Advice for a grid that was refused. It names only options that have been tried."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from robosim.core.errors import WorldError
from robosim.core.world.grid import Cell
from robosim.core.world.model import World
from robosim.core.world.source import Source
from robosim.reading.ends import is_enclosed, marker_pair
from robosim.reading.lines import OptionNeededError
from robosim.reading.notes import USUAL_WALLS
from robosim.reading.splitting import split_cells
from robosim.reading.table import Table

Read = Callable[[Source, Table], World]
Trial = tuple[Source, World]
"""Options, and the world that they gave."""

_MOST_SYMBOLS = 10
"""A file with more kinds of cell than this is probably in some other format."""


def advice_for(error: OptionNeededError, source: Source, table: Table, read: Read) -> str:
    """The whole message for `error`, which `read` raised for this source and its table."""
    if source.wall is None and _looks_like_drawing(table):
        return (
            f"{source.name}:{table.locate(0, 0)[0]}:1: this looks like a drawing of thin walls,"
            " but in a style that cannot be read. Draw it with +--+ and |, or as blocks of #."
        )
    try:
        trials = _trials(source, table.trimmed(), lambda tried: read(tried, split_cells(tried)))
    except WorldError as other:  # No option would mend this, so it is the fault to report.
        return str(other)
    if not trials:
        return f"{error.cause} Write the maze with # for walls, S for the start and G for the goal."
    choices = ", or ".join(_options(source, tried) for tried, _ in trials)
    advice = f"Pass {choices}{', whichever names the walls' if len(trials) > 1 else ''}."
    if any(isinstance(end, Cell) for tried, _ in trials for end in _new_ends(source, tried)):
        advice += " The cells are examples: X,Y is the column, then the row, both from 0."
    if trials[0][1].shortest_route is None:
        advice += " The maze then has no path."
    return f"{error.cause} {advice}"


def _looks_like_drawing(table: Table) -> bool:
    """Whether most symbols are lines, both vertical and horizontal, with room between them."""
    drawn = {s: n for s, n in table.counts.items() if s not in " ."}
    lines = {s for s in drawn if s in set("|_-+=:/\\¯‾") or "─" <= s <= "╿"}
    has_room = len(drawn) < len(table.counts) or len(lines) > 2 or "_" in lines
    return len(lines) > 1 and has_room and 2 * sum(drawn[s] for s in lines) > sum(drawn.values())


def _trials(source: Source, table: Table, read: Callable[[Source], World]) -> list[Trial]:
    """The ways in which the file opens: those with a path, if there are any."""
    given = {source.start, *source.goals}
    start, goal = marker_pair([s for s, n in table.counts.items() if n <= 4 and s not in given])
    others = [s for s in table.counts if s not in {*given, *start, *goal, *" ."}]
    single = sorted(s for s in others if table.counts[s] == 1 and s.isprintable() and s != "#")
    unmarked = [not (start or source.start), not (goal or source.goals)]
    named = source
    if len(single) == sum(unmarked):  # Symbols that occur once each are taken to be the ends.
        named = replace(
            source,
            start=single[0] if unmarked[0] else source.start,
            goal=single[-1] if unmarked[1] else source.goal,
        )
    if any(unmarked) or len(others) > len(single) + 1:
        others = [s for s in others if s not in single]

    def attempt(wall: str | None) -> Trial | None:
        return _with_ends(replace(named, wall=wall), read)

    if trial := attempt(source.wall):
        return [trial]
    if len(table.counts) > _MOST_SYMBOLS and USUAL_WALLS.isdisjoint(others[:2]):
        return []
    trials = list(filter(None, map(attempt, _wall_choices(table, others))))
    return [trial for trial in trials if trial[1].shortest_route is not None] or trials


def _wall_choices(table: Table, symbols: list[str]) -> list[str]:
    """The usual wall or the border, alone and with one more symbol; else each common symbol."""
    common = [s for s in symbols[:3] if s.isprintable()]
    likely_wall = [s for s in common if is_enclosed(table.where([s]))]
    likely_wall = (likely_wall or [s for s in common if s in USUAL_WALLS])[:1]
    if not likely_wall:
        return sorted(common, key=lambda s: s != "1")
    more = [s for s in common if s not in likely_wall and table.counts[s] > 2]
    if len(more) == 1 and table.counts.keys().isdisjoint(" ."):
        return likely_wall  # The other symbol is needed for the floor.
    separator = "," if any(len(s) > 1 for s in table.counts) else ""
    return [*likely_wall, *(separator.join([*likely_wall, s]) for s in more)]


def _with_ends(source: Source, read: Callable[[Source], World]) -> Trial | None:
    """Open the file with these options, and with cells for whichever ends it still needs."""
    try:
        return source, read(source)
    except OptionNeededError as error:
        cells = error.open_cells() if error.open_cells else []
    if not cells:
        return None
    without_path = None
    for tried in _example_ends(source, *cells):
        try:
            world = read(tried)
        except OptionNeededError:
            continue
        if world.start not in world.goals:
            if world.shortest_route is not None:
                return tried, world
            without_path = without_path or (tried, world)
    return without_path


def _example_ends(source: Source, first: Cell, last: Cell) -> Iterator[Source]:
    """These cells in place of one end, and then of both."""
    yield from (replace(source, start=cell) for cell in (first, last))
    yield from (replace(source, goal=cell, more_goals=()) for cell in (last, first))
    yield replace(source, start=first, goal=last, more_goals=())


def _new_ends(source: Source, tried: Source) -> set[Cell | str | None]:
    return {tried.start, tried.goal} - {source.start, *source.goals}


def _options(source: Source, tried: Source) -> str:
    """The options of `tried` that differ from the user's, as they are typed."""
    changes = {
        "wall": (source.wall, tried.wall),
        "start": (source.start, tried.start),
        "goal": (source.goals, tried.goals),
    }
    values = {"wall": tried.wall, "start": tried.start, "goal": tried.goal}
    changed = [name for name, (old, new) in changes.items() if old != new]
    typed = " ".join(_typed(name, values[name]) for name in changed)
    replaced = [f"--{name}" for name in changed if changes[name][0]]
    return f"{typed} in place of your {' and '.join(replaced)}" if replaced else typed


def _typed(option: str, value: Cell | str | None) -> str:
    """Double quotes work in every shell, unless the value holds a character that they expand."""
    if isinstance(value, Cell):
        return f"--{option} {value.x},{value.y}"
    text = str(value)
    if text.isalnum():
        quote = ""
    elif set(text) & set('$`"\\!'):
        quote = "'"
    else:
        quote = '"'
    return f"--{option}{'=' if text.startswith('-') else ' '}{quote}{text}{quote}"
