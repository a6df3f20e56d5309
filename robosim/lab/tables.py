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
_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads a CSV file in a legacy code page, and garbles names."""


def footnote(all_stats: list[StrategyStats]) -> str:
    """What the star on a figure means; nothing if no figure has one."""
    starred = any(0 < stats.share < 1 for stats in all_stats)
    return "* A failed run counts as the worst correct one in its world." if starred else ""


def ranked_tables(all_stats: list[StrategyStats]) -> dict[str, Table]:
    """One table for explorers and one for map users, because their moves cannot be compared."""
    has_scores = any(stats.figures["score"] for stats in all_stats)
    detour = "cost/cheapest" if any(stats.met_costs for stats in all_stats) else "path/shortest"
    tables = {}
    for title, used_map in (("explorers", False), ("map users", True)):
        work = "expanded" if used_map else "cells visited"
        headings = ["correct", "moves", detour, work, "time"]
        if has_scores:
            headings.append("mms score")
        group = [stats for stats in all_stats if stats.used_map == used_map]
        rows = [
            [f"{n}. {s.name}", *_figures(s)[: len(headings)], s.flaws]
            for n, s in enumerate(group, 1)
        ]
        if rows:
            tables[title] = [[title, *headings, "failures"], *rows]
    return tables


def grade_table(all_stats: list[StrategyStats]) -> Table:
    rows = [
        [
            s.name,
            f"{int(100 * s.share)}%",
            f"{s.correct:,}/{len(s.results):,}",
            "yes" if s.used_map else "",
            s.flaws,
        ]
        for s in all_stats
    ]
    return [["student", "score", "correct", "used the map", "failures"], *rows]


def _figures(stats: StrategyStats) -> list[str]:
    star = "*" if stats.share < 1 else " "

    def mean(figure: str, form: str, scale: float = 1) -> str:
        value = stats.mean(figure)
        return "– " if value is None else form.format(value * scale) + star

    return [
        f"{stats.correct:,}/{len(stats.results):,}",
        mean("moves", "{:,.0f}"),
        mean("detour", "{:.2f}"),
        mean("expanded" if stats.used_map else "cells_visited", "{:,.0f}"),
        mean("seconds", "{:,.2f} ms", 1000),
        mean("score", "{:,.1f}"),
    ]


def to_csv(rows: Iterable[Row]) -> str:
    rows = list(rows)
    columns = ["strategy", "world", *KEYS]
    if any("score" in row for row in rows):
        columns.insert(columns.index("seconds") + 1, "score")
    return spreadsheet_text([columns, *([row.get(c) for c in columns] for row in rows)])


def spreadsheet_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which Excel reads accents rightly, and runs no cell as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_field, row) for row in rows)
    return _BYTE_ORDER_MARK + text.getvalue()


def _field(value: object) -> object:
    if isinstance(value, str):
        # A spreadsheet runs a cell that starts like a formula. Some split at ; and tabs, too.
        return re.sub(r"(^|[;\t\r\n])(?=\s*[=+\-@])", r"\1'", value.replace("\0", ""))
    return json.dumps(value) if isinstance(value, bool | tuple) else value
