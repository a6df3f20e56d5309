"""`robosim compare`."""

from pathlib import Path

import click

from robosim.cli import batches, options
from robosim.cli.terminal import show
from robosim.core.judging.explain import count
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, RUN_FINISHED
from robosim.lab import commands, entrants, ranking, tables
from robosim.lab.batch import Batch
from robosim.lab.examiner import Standard
from robosim.lab.orders import Brief

_FAILURES_SHOWN = 3
"""For each strategy, on the page."""


@click.command(epilog=options.WORLDS)
@click.argument("worlds", metavar="WORLD...", nargs=-1, required=True)
@options.strategy(multiple=True, help=f"{options.STRATEGY} Once for each; without it, all.")
@options.of_a_batch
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
    standard = Standard(rules)
    batches.check_outputs(csv, html, force)
    field = entrants.named_entrants(catalog, strategy or [p.name for p in catalog.offering(DRIVE)])
    specs = entrants.world_specs(catalog, worlds)
    kept, observed = _FAILURES_SHOWN if html else 0, bool(catalog.offering(RUN_FINISHED))
    batch = Batch(
        field, list(specs), Brief(standard, catalog.folders, reading, False, kept, observed)
    )

    def make_page(ending: list[str]) -> str:
        from robosim.lab.page import Failure, to_page
        from robosim.window.export import thumbnail

        standings = ranking.rank(batch.records)
        extra = options.words(catalog, reading)
        named = list(specs)
        failures = [
            Failure(s.name, run, flaw, commands.replay(named[n], s.record.entrant.spec, run, extra))
            for s in standings
            for n, _, flaw, run in [r for r in s.results if r.run and r.flaw][:kept]
            if run
        ]
        title = f"{len(field)} strateg{'y' if len(field) == 1 else 'ies'} compared"
        about = f"Worlds: {', '.join(worlds[:12])}{', …' * (len(worlds) > 12)}. Figures are means."
        shown = [f"The first {kept} failures of each strategy are shown below."] * bool(failures)
        remarks = [about, *ending, *batches.unread(batch), *shown]
        ranked = list(tables.ranked_tables(standings).values())
        return to_page(title, remarks, ranked, standings, failures, thumbnail)

    end = batches.run_batch(batch, catalog, jobs, csv, html, make_page)
    standings = ranking.rank(batch.records)
    batches.show_tables(list(tables.ranked_tables(standings).values()))
    show(f"Figures are means over {count(len(specs) - len(batch.unreadable), 'world')}.")
    if footnote := tables.footnote(standings):
        show(footnote)
    return batches.exit_status(batch, end, specs.values())
