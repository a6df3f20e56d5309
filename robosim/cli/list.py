"""`robosim list`."""

import click

from robosim.cli import options
from robosim.cli.tables import show_table
from robosim.cli.terminal import show, tell
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, GENERATE, READ_WORLD, RUN_FINISHED
from robosim.discovery.worlds import describe_worlds

_HEADINGS = {
    DRIVE: "Strategies (-s NAME)",
    GENERATE: "Generators (NAME:WxH[:SEED])",
    READ_WORLD: "Formats",
    RUN_FINISHED: "Observers",
}


@click.command()
@options.catalog
def command(catalog: Catalog) -> None:
    """Describe the worlds, strategies, generators and formats."""
    sections = {"Worlds": sorted(describe_worlds().items())}
    for hook, heading in _HEADINGS.items():
        sections[heading] = sorted((p.name, p.description) for p in catalog.offering(hook))
    width = min(28, max(len(name) for rows in sections.values() for name, _ in rows))
    for number, (heading, rows) in enumerate(sections.items()):
        if rows:
            show(f"\n{heading}" if number else heading)
            show_table(rows, min_widths=[width], indented=True)
    for hook in (DRIVE, GENERATE):
        for problem in catalog.clashes(hook):
            tell(f"robosim: {problem}")
