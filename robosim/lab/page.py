"""A batch's results as one web page that needs no other file."""

import base64
from collections.abc import Callable, Mapping
from pathlib import Path

import jinja2
from markupsafe import Markup

from robosim.core.judging.run import Run
from robosim.lab import charts
from robosim.lab.failures import MOST_REPLAYS, Failure
from robosim.lab.messages import ReplayReport
from robosim.lab.ranking import StrategyStats
from robosim.lab.tables import Table, footnote
from robosim.page import player_assets
from robosim.page.templating import load_template

_MOST_PICTURES = 200


def to_page(
    title: str,
    remarks: list[str],
    tables: list[Table],
    all_stats: list[StrategyStats],
    failures: list[Failure],
    replays: Mapping[Run, ReplayReport],
    draw: Callable[[Run], bytes],
) -> str:
    """`draw` makes a PNG of a run's end, for the failures that have no replay."""
    runs = [failure.run for failure in failures if not failure.run.ending.unusable]
    without_replay = [run for run in runs if run not in replays][:_MOST_PICTURES]
    pictures = {run: base64.b64encode(draw(run)).decode() for run in without_replay}
    return template("report.html").render(
        title=title,
        remarks=remarks,
        tables=tables,
        plots=plots(all_stats),
        failures=failures,
        replays=replays,
        pictures=pictures,
        most_replays=MOST_REPLAYS,
        player=player_assets() if replays else "",
    )


def plots(all_stats: list[StrategyStats]) -> Markup:
    """The charts that compare the work of a few strategies."""
    text = template("plots.html").render(
        footnote=footnote(all_stats),
        bar_charts={
            "Mean moves": charts.bars(all_stats, "moves"),
            "Mean cells expanded": charts.bars([s for s in all_stats if s.used_map], "expanded"),
        },
        percent=lambda share: round(100 * share, 2),
        growth=charts.growth(all_stats),
    )
    return Markup(text)


def template(name: str) -> jinja2.Template:
    return load_template(Path(__file__).parent / "templates" / name)
