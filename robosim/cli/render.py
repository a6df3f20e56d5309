"""`robosim render`."""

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


@click.command(short_help="Save a run as a PNG or a GIF.", epilog=options.WORLD)
@click.argument("world")
@options.strategies
@options.file(
    "--output", "-o", about="A .png of the end, or a .gif of the whole run.", required=True
)
@click.option("--code", is_flag=True, help="Add the code and the call stack.")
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
    code: bool,
    view: tuple[str, ...],
    size: str | None,
    force: bool,
    reading: options.Reading,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Save a run, or a race of several strategies, as a picture or a looping GIF."""
    pixels = _pixels(size)
    check_picture(output, force)
    chosen = find_strategies(catalog, strategy)
    if code and len(chosen) > 1:
        raise InputError("--code shows one strategy. Give one -s, or drop --code.")
    with prints_to_stderr():
        maze = open_world(catalog, world, **reading)
    feeds = [LiveRun(Job(adapter, maze, rules, follow_code=code)) for adapter in chosen]

    from robosim.replay.views import Views

    runs = [feed.wait() for feed in feeds]
    for run in runs:
        if run.ending.unusable:
            raise PluginError(run.explanation)
        with prints_to_stderr():
            catalog.hooks.run_finished(run)
    views = Views(code=code)
    for name in set(view):
        views.toggle(name)
    save_replay([feed.recording for feed in feeds], views, output, pixels)
    for run in runs:
        show(f"{run.strategy}: {run.outcome}. {run.explanation}")
    show(f"Saved {output}.")
    return 0 if all(run.outcome.correct for run in runs) else 1


def check_picture(output: Path, force: bool) -> None:
    if output.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"{output}: name a .png or a .gif.")
    check_output(output, force)


def save_replay(
    recordings: list[Recording], views: "Views", output: Path, pixels: tuple[int, int] | None = None
) -> None:
    """Save finished runs: a PNG of their end, or a GIF."""
    from robosim.replay.replay import Replay
    from robosim.replay.run_replay import RunReplay
    from robosim.window.export import Exporter

    played = Replay(recordings[0].world, list(map(RunReplay, recordings)), speed=1)
    played.load_events()
    exporter = Exporter(played, views, pixels)
    if output.suffix.lower() == ".png":
        exporter.save_picture(output, played.clock.end)
    else:
        with progress_bar("Drawing", 1) as advance_to:
            for done in exporter.save_gif(output):
                advance_to(done)


def _pixels(size: str | None) -> tuple[int, int] | None:
    if size is None:
        return None
    match size.lower().replace("×", "x").split("x"):
        case [w, h] if all(n.isdecimal() and len(n) < 5 and 200 <= int(n) <= 8000 for n in (w, h)):
            return int(w), int(h)
    raise InputError(f"--size takes WxH, each from 200 to 8000, such as 1280x720; not {size!r}.")
