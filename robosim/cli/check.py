"""`robosim check`."""

from pathlib import Path
from textwrap import indent

import click

from robosim.adapters import find_strategy
from robosim.cli import options
from robosim.cli.tables import show_table
from robosim.cli.terminal import show, tell
from robosim.core.errors import InputError, PluginError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.text import to_text
from robosim.discovery.catalog import Catalog
from robosim.files import keep_text
from robosim.lab.commands import replay
from robosim.lab.suite import suite_for
from robosim.lab.tester import Requirements, StrategyTester, simplest_failure
from robosim.worker.runner import Runner


@click.command(
    short_help="Search for a maze that a strategy gets wrong.",
    epilog=f"STRATEGY: {options.STRATEGY}",
)
@click.argument("strategy")
@options.shortest
@options.perfect
@click.option(
    "--terrain/--no-terrain",
    default=None,
    help="Also use mazes with costs (default: if the strategy reads costs).",
)
@options.tight_rules
@options.catalog
def command(
    strategy: str,
    shortest: bool,
    perfect: bool,
    terrain: bool | None,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Search for a maze that a strategy gets wrong, and make that maze as small as possible."""
    with Runner() as runner:
        adapter = find_strategy(catalog, strategy)
        tester = StrategyTester(
            runner, adapter, Requirements(rules, shortest, perfect, tight_limits=True)
        )
        terrain = adapter.reads_costs if terrain is None else terrain
        suite = suite_for(catalog, adapter, perfect, terrain, rules.all_goals)
        failures: list[Run] = []
        for kind, worlds in suite.items():
            runs = list(map(tester.run, worlds))
            if runs[0].ending.unusable:
                raise PluginError(runs[0].explanation)
            failed = [run for run in runs if run.flaw(shortest)]
            flaws = ", ".join(dict.fromkeys(run.flaw(shortest) for run in failed)) or "ok"
            passed = f"{len(runs) - len(failed)} of {len(runs):<3}"
            # Each row is printed as soon as it is known, so the widths are fixed.
            show_table([[kind, passed, flaws]], min_widths=[14, 10], indented=True)
            failures += failed
        total = sum(map(len, suite.values()))
        if not failures:
            show(f"\n{adapter.name} passed all {total} mazes.")
            return 0
        tried = [run for run in failures if run.outcome is not Outcome.SKIPPED]
        failure = tester.shrunk(simplest_failure(tried))
    small = ", made small" if adapter.can_be_shrunk else ""
    counts = f"{adapter.name} failed {len(tried)} of {total} mazes"
    if skipped := len(failures) - len(tried):
        counts = (
            f"Of {total} mazes, {adapter.name} passed {total - len(failures)} and failed"
            f" {len(tried)}. The other {skipped} were skipped after its third timeout"
        )
    show(f"\n{counts}. Here is one failure{small}:\n")
    _show_failure(failure, shortest)
    try:
        saved = keep_text(Path(f"{adapter.file_stem}-fails.txt"), to_text(failure.world))
    except InputError as error:
        tell(f"robosim: the maze could not be saved: {error}")
    else:
        show(f"\nSaved as {saved}. To see it happen:\n")
        show(f"  {replay(saved, strategy, failure, options.as_arguments(catalog, {}))}")
    return 1


def _show_failure(run: Run, shortest: bool) -> None:
    lines = to_text(run.world).splitlines()
    costs = lines.pop() if run.world.costs else ""
    for maze, marked in zip(lines, run.marked_text().splitlines(), strict=False):
        show(f"  {maze}     {marked}" if len(maze) < 37 else f"  {marked}")
    if costs:
        show(f"  {costs}")
    if run.ending.called_as:
        show(f"\nIt was called as {run.ending.called_as}.")
    show(f"\n{run.flaw(shortest)}: {run.explanation}")
    if run.outcome is Outcome.ERROR and run.traceback:
        show(f"\n{indent(run.traceback, '  ')}", end="")
