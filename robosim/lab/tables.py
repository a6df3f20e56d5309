"""A batch's results as rows of text, for the terminal, the page and the spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable

from robosim.core.judging.run import KEYS
from robosim.lab.messages import Row
from robosim.lab.ranking import StrategyStats

Table = list[list[str]]
"""The headings, then the rows. The first column and the last are words; the rest are figures."""
_BEFORE_A_FORMULA = re.compile(r"(^|[;\t\r\n])(?=\s*[=+\-@])")
"""A spreadsheet runs a cell that starts like a formula. Some split at ; and tabs, too."""
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a CSV file in a legacy code page, and garbles names."""


def footnote(all_stats: list[StrategyStats]) -> str:
    """What the star on a figure means; nothing if no figure has one."""
    starred = any(0 < stats.share < 1 for stats in all_stats)
    return "* A failed run counts as the worst correct one in its world." if starred else ""


def ranked_tables(all_stats: list[StrategyStats]) -> dict[str, Table]:
    """A table each for explorers, map users and mice, because they cannot be compared."""
    mice = [stats for stats in all_stats if stats.score is not None]
    detour = "cost/cheapest" if any(stats.met_costs for stats in all_stats) else "path/shortest"
    tables = {}
    for title, used_map in (("explorers", False), ("map users", True)):
        work = "expanded" if used_map else "cells visited"
        headings = ["correct", "moves", detour, work, "time"]
        group = [stats for stats in all_stats if stats.used_map == used_map and stats not in mice]
        rows = [[f"{n}. {s.name}", *_figures(s), s.flaws] for n, s in enumerate(group, 1)]
        if rows:
            tables[title] = [[title, *headings, "failures"], *rows]
    if mice:
        headings = ["correct", "moves", detour, "best run", "mms score"]
        rows = [[f"{n}. {s.name}", *_figures(s), s.flaws] for n, s in enumerate(mice, 1)]
        tables["mice"] = [["mice", *headings, "failures"], *rows]
    return tables


def _figures(stats: StrategyStats) -> list[str]:
    star = "*" if stats.share < 1 else " "

    def mean(figure: str, form: str, scale: float = 1) -> str:
        value = stats.mean(figure)
        return "– " if value is None else form.format(value * scale) + star

    shared = [
        f"{stats.correct:,}/{len(stats.results):,}",
        mean("moves", "{:,.0f}"),
        mean("detour", "{:.2f}"),
    ]
    if stats.score is not None:
        return [*shared, mean("best_seconds", "{:,.2f} s"), f"{stats.score:,.1f} "]
    work = mean("expanded" if stats.used_map else "cells_visited", "{:,.0f}")
    return [*shared, work, mean("seconds", "{:,.2f} ms", 1000)]


def to_csv(rows: Iterable[Row]) -> str:
    """A column that only some kinds of run have is left out if no row has it."""
    rows = list(rows)
    usual = ["strategy", "world", *KEYS]
    at = usual.index("seconds") + 1
    possible = [*usual[:at], "score", *usual[at:], "best_seconds", "cut_off", "group", "flaw"]
    columns = [name for name in possible if name in usual or any(name in row for row in rows)]
    return spreadsheet_text([columns, *([row.get(c) for c in columns] for row in rows)])


def spreadsheet_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which Excel reads accents rightly, and runs no cell as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_field, row) for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _field(value: object) -> object:
    if isinstance(value, str):
        return _BEFORE_A_FORMULA.sub(r"\1'", value.replace("\0", ""))
    return json.dumps(value) if isinstance(value, bool | tuple) else value
