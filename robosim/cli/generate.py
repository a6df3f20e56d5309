"""`robosim generate`."""

from pathlib import Path

import click

from robosim.cli import options
from robosim.cli.terminal import prints_to_stderr, show
from robosim.core.world.text import to_text
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.files import check_output


@click.command(epilog="SPEC is GENERATOR:WxH[:SEED], such as prim:30x20:7.")
@click.argument("spec")
@options.file("--output", "-o", about="Save it as text, or as FILE.png.")
@options.force
@options.reading
@options.catalog
def command(
    spec: str, output: Path | None, force: bool, reading: options.Reading, catalog: Catalog
) -> None:
    """Make a maze, and print or save it. Given any other WORLD, it converts that."""
    check_output(output, force)
    with prints_to_stderr():
        world = open_world(catalog, spec, **reading)
    if output:
        from robosim.saving import save_world

        save_world(world, output)
    else:
        show(to_text(world), end="")
