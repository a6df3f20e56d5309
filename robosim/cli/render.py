"""`robosim render`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from robosim.cli import options
from robosim.cli.terminal import prints_to_stderr, progress_bar, show
from robosim.cli.watch import find_strategies
from robosim.core.errors import InputError, PluginError
from robosim.core.recording.recording import Recording
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.files import check_output
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

if TYPE_CHECKING:
    from robosim.replay.views import Views

_VIEWS = ("heat", "fog", "shortest", "light", "large")


@click.command(short_help="Save a run as a web page, a PNG or a GIF.", epilog=options.WORLD)
@click.argument("world")
@options.strategies
@options.file("--output", "-o", about="An .html page, a .png of the end, or a .gif.", required=True)
@click.option(
    "--code/--no-code", default=None, help="Show the code and its variables (default: in a page)."
)
@click.option("--view", type=click.Choice(_VIEWS), multiple=True, help="A view of the window.")
@click.option("--size", metavar="WxH", help="The size in pixels.")
@options.force
@options.reading
@options.rules
@options.catalog
def command(
    world: str,
    strategy: tuple[str, ...],
    output: Path,
    code: bool | None,
    view: tuple[str, ...],
    size: str | None,
    force: bool,
    reading: options.Reading,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Save a run, or a race of several strategies, as a web page, a picture or a looping GIF.

    A page works offline. It includes the strategy's source and values, unless you give --no-code.
    """
    pixels = _pixels(size)
    check_replay_file(output, force)
    chosen = find_strategies(catalog, strategy)
    if code and len(chosen) > 1:
        raise InputError("--code shows one strategy. Give one -s, or drop --code.")
    if pixels and _is_page(output):
        raise InputError("A page fits any screen, so it has no size. Drop --size.")
    if code is None:
        code = _is_page(output) and len(chosen) == 1
    with prints_to_stderr():
        maze = open_world(catalog, world, **reading)
    live_runs = [LiveRun(Job(adapter, maze, rules, follow_code=code)) for adapter in chosen]

    from robosim.replay.views import Views

    runs = [live.wait() for live in live_runs]
    for run in runs:
        if run.ending.unusable:
            raise PluginError(run.explanation)
        with prints_to_stderr():
            catalog.hooks.run_finished(run)
    views = Views(code=code)
    for name in set(view):
        views.toggle(name)
    saved = save_replay([live.recording for live in live_runs], views, output, pixels)
    for run in runs:
        show(f"{run.strategy}: {run.outcome}. {run.explanation}")
    show(saved)
    return 0 if all(run.outcome.correct for run in runs) else 1


def check_replay_file(output: Path, force: bool) -> None:
    if output.suffix.lower() not in (".png", ".gif") and not _is_page(output):
        raise InputError(f"{output}: name an .html, a .png or a .gif.")
    check_output(output, force)


def save_replay(
    recordings: list[Recording], views: "Views", output: Path, pixels: tuple[int, int] | None = None
) -> str:
    """Save finished runs as a page, a PNG of their end, or a GIF. Returns what to tell the user."""
    from robosim.replay.replay import finished_replay

    replay = finished_replay(recordings)
    if _is_page(output):
        from robosim.page import PageFile

        page = PageFile(replay, views)
        _show_progress(page.save(output))
        return f"Saved {output}. {page.contents}"

    from robosim.window.export import Exporter

    exporter = Exporter(replay, views, pixels)
    if output.suffix.lower() == ".png":
        exporter.save_picture(output, replay.clock.end)
    else:
        _show_progress(exporter.save_gif(output))
    return f"Saved {output}."


def _is_page(output: Path) -> bool:
    return output.suffix.lower() in (".html", ".htm")


def _show_progress(shares_done: Iterator[float]) -> None:
    with progress_bar("Drawing", 1) as advance_to:
        for done in shares_done:
            advance_to(done)


def _pixels(size: str | None) -> tuple[int, int] | None:
    if size is None:
        return None
    match size.lower().replace("×", "x").split("x"):
        case [w, h] if all(n.isdecimal() and len(n) < 5 and 200 <= int(n) <= 8000 for n in (w, h)):
            return int(w), int(h)
    raise InputError(f"--size takes WxH, each from 200 to 8000, such as 1280x720; not {size!r}.")
