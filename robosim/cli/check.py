"""`robosim check`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from robosim.cli import options
from robosim.cli.terminal import show, tell
from robosim.core.drive import Rules
from robosim.core.ending import Outcome
from robosim.core.errors import InputError, PluginError
from robosim.core.run import Run
from robosim.core.text import to_text
from robosim.discovery.catalog import Catalog
from robosim.files import keep_text
from robosim.lab.commands import replay
from robosim.worker.runner import Runner


def check(
    strategy: Annotated[str, typer.Argument(help="A name, a .py file, or mms:COMMAND.")],
    shortest: options.Shortest = False,
    perfect: options.Perfect = False,
    seed: options.Seed = 0,
    max_moves: options.TightMoves = None,
    timeout: options.TightTimeout = None,
    no_map: options.NoMap = False,
    plugins: options.Plugins = None,
) -> None:
    """Hunt for a maze that a strategy gets wrong, and shrink it to the smallest that shows why."""
    rules = Rules(seed, max_moves, timeout, not no_map)
    with Runner() as runner:
        from robosim.lab.examiner import Examiner, Standard, plainest
        from robosim.lab.suite import contest_suite, standard_suite

        catalog = Catalog(plugins or ())
        plugin = catalog.strategy(strategy)
        examiner = Examiner(runner, plugin, Standard(rules, shortest, perfect, brisk=True))
        suite = contest_suite(catalog) if plugin.command else standard_suite(catalog, perfect)
        failures: list[Run] = []
        for kind, worlds in suite.items():
            runs = list(map(examiner.run, worlds))
            if runs[0].ending.unusable:
                raise PluginError(runs[0].explanation)
            failed = [run for run in runs if run.flaw(shortest)]
            flaws = ", ".join(dict.fromkeys(run.flaw(shortest) for run in failed)) or "ok"
            show(f"  {kind:15} {len(runs) - len(failed):3} of {len(runs):<3}  {flaws}")
            failures += failed
        total = sum(map(len, suite.values()))
        if not failures:
            show(f"\n{plugin.name} passed all {total} mazes.")
            return
        tried = [run for run in failures if run.outcome is not Outcome.SKIPPED]
        failure = examiner.shrunk(plainest(tried))
    small = "" if plugin.command else ", made small"
    show(f"\n{plugin.name} failed {len(tried)} of {total} mazes. Here is one{small}:\n")
    _show_failure(failure, shortest)
    try:
        saved = keep_text(
            Path(f"{'mouse' if plugin.command else plugin.name}-fails.txt"), to_text(failure.world)
        )
    except InputError as error:
        tell(f"robosim: the maze could not be saved: {error}")
    else:
        show(f"\nSaved as {saved}. To see it happen:\n")
        show(f"  {replay(saved, strategy, failure, options.words(plugins, {}))}")
    raise typer.Exit(1)


def _show_failure(run: Run, shortest: bool) -> None:
    pairs = zip(to_text(run.world).splitlines(), run.marked_text().splitlines(), strict=True)
    show(
        "\n".join(
            f"  {maze}     {marked}" if len(maze) < 37 else f"  {marked}" for maze, marked in pairs
        )
    )
    show(f"\n{run.flaw(shortest)}: {run.explanation}")
    if run.outcome is Outcome.ERROR and run.traceback:
        show(f"\n{indent(run.traceback, '  ')}", end="")
