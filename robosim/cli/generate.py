"""`robosim generate`."""

from pathlib import Path
from typing import Annotated

import typer

from robosim.cli import options
from robosim.cli.terminal import prints_aside, show
from robosim.core.text import to_text
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.files import check_output


def generate(
    spec: Annotated[str, typer.Argument(help="GENERATOR:WxH[:SEED], such as prim:30x20:7.")],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Save it as text, or as FILE.png."),
    ] = None,
    force: options.Force = False,
    start: options.Start = None,
    goal: options.Goal = None,
    wall: options.Wall = None,
    plugins: options.Plugins = None,
) -> None:
    """Make a maze, and print or save it. Given any other WORLD, it converts that."""
    check_output(output, force)
    with prints_aside():
        world = open_world(Catalog(plugins or ()), spec, start=start, goal=goal, wall=wall)
    if output:
        from robosim.saving import save_world

        save_world(world, output)
    else:
        show(to_text(world), end="")
