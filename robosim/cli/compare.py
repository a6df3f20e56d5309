"""`robosim compare`."""

from collections.abc import Iterator
from pathlib import Path

import click

from robosim.cli import batches, options
from robosim.cli.tables import show_results
from robosim.cli.terminal import show
from robosim.core.judging.explain import count
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, RUN_FINISHED
from robosim.lab import commands, inputs, ranking, tables
from robosim.lab.batch import Batch
from robosim.lab.failures import Failure, worth_replaying
from robosim.lab.messages import BatchConfig
from robosim.lab.requirements import Requirements

_FAILURES_SHOWN = 3
"""For each strategy, on the page."""


@click.command(epilog=options.WORLDS)
@click.argument("worlds", metavar="WORLD...", nargs=-1, required=True)
@options.strategy(multiple=True, help=f"{options.STRATEGY} Repeat it for several (default: all).")
@options.batch_options
def command(
    worlds: tuple[str, ...],
    strategy: tuple[str, ...],
    csv: Path | None,
    html: Path | None,
    jobs: int | None,
    force: bool,
    reading: options.Reading,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Run strategies in many worlds, and rank them."""
    requirements = (Requirements(rules),)
    batches.check_outputs({"--csv": csv, "--html": html}, force)
    strategies = inputs.named_strategies(
        catalog, strategy or [p.name for p in catalog.offering(DRIVE)]
    )
    specs = inputs.world_specs(catalog, worlds)
    kept, observed = _FAILURES_SHOWN if html else 0, bool(catalog.offering(RUN_FINISHED))
    batch = Batch(
        strategies,
        list(specs),
        BatchConfig(requirements, catalog.folders, reading, failures_kept=kept, observed=observed),
    )

    def find_failures() -> list[Failure]:
        extra, named = options.as_arguments(catalog, reading), list(specs)
        failures = []
        for stats in ranking.rank(batch.records):
            entry = stats.record.entry
            failed = [(each, each.run) for each in stats.results if each.run and each.flaw]
            for result, run in failed[:kept]:
                command = commands.replay(named[result.world], entry.spec, run, extra)
                failures.append(Failure(entry, run, result.flaw, command))
        return failures

    def make_page(ending: list[str]) -> str:
        from robosim.lab.page import to_page
        from robosim.window.export import thumbnail

        all_stats, failures = ranking.rank(batch.records), find_failures()
        title = f"{len(strategies)} strateg{'y' if len(strategies) == 1 else 'ies'} compared"
        more = ", …" if len(worlds) > 12 else ""
        about = f"Worlds: {', '.join(worlds[:12])}{more}. Figures are means."
        remarks = [about, *ending, *batches.unreadable_worlds(batch)]
        if failures:
            remarks.append(f"The first {kept} failures of each strategy are shown below.")
        ranked = list(tables.ranked_tables(all_stats).values())
        return to_page(title, remarks, ranked, all_stats, failures, batch.replays, thumbnail)

    def files(ending: list[str]) -> Iterator[tuple[Path, str]]:
        rows = batches.rows_of(batch)
        if csv and rows:
            yield csv, tables.to_csv(rows)
        if html and rows:
            yield html, make_page(ending)

    end = batches.run_batch(
        batch, catalog, jobs, lambda: worth_replaying(find_failures()) if html else [], files
    )
    batches.mention_source(batch, end, html)
    all_stats = ranking.rank(batch.records)
    show_results(list(tables.ranked_tables(all_stats).values()))
    show(f"Figures are means over {count(len(specs) - len(batch.unreadable), 'world')}.")
    if footnote := tables.footnote(all_stats):
        show(footnote)
    return batches.exit_status(batch, end, specs.values())
