"""A batch's results as one web page that needs no other file."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import jinja2

from robosim.core.judging.run import Run
from robosim.lab import charts
from robosim.lab.ranking import StrategyStats
from robosim.lab.tables import Table, footnote

_MOST_PICTURES = 200


class Failure(NamedTuple):
    name: str
    run: Run
    flaw: str
    command: str


def to_page(
    title: str,
    remarks: list[str],
    tables: list[Table],
    all_stats: list[StrategyStats],
    failures: list[Failure],
    draw: Callable[[Run], bytes],
) -> str:
    """`draw` makes a PNG of a run's end."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent / "templates")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    pictures = [
        ""
        if failure.run.ending.unusable or n >= _MOST_PICTURES
        else base64.b64encode(draw(failure.run)).decode()
        for n, failure in enumerate(failures)
    ]
    return environment.get_template("report.html").render(
        title=title,
        remarks=remarks,
        tables=tables,
        footnote=footnote(all_stats),
        bar_charts={
            "Mean moves": charts.bars(all_stats, "moves"),
            "Mean cells expanded": charts.bars([s for s in all_stats if s.used_map], "expanded"),
        },
        percent=lambda share: round(100 * share, 2),
        growth=charts.growth(all_stats),
        failures=list(zip(failures, pictures, strict=True)),
    )
