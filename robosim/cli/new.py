"""`robosim new`."""

from pathlib import Path
from typing import Annotated

import typer

from robosim.cli import options
from robosim.cli.terminal import show
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import name_of
from robosim.files import reporting
from robosim.lab import scaffold
from robosim.lab.commands import as_argument, command


def new(
    name: Annotated[str, typer.Argument(help="What to call it.")],
    model: Annotated[
        str | None, typer.Option("--from", metavar="STRATEGY", help="Start from a copy of this.")
    ] = None,
    package: Annotated[
        bool, typer.Option("--package", help="Write an installable project, with a test.")
    ] = False,
    plugins: options.Plugins = None,
) -> None:
    """Write a working strategy, NAME.py, to make your own."""
    catalog = Catalog(plugins or ())
    name = name.removesuffix(".py")
    if not Path(name).name.strip(". "):
        raise InputError(f"{name!r} is not a name for a file.")
    source = scaffold.strategy_source(catalog.strategy(model) if model else None)
    files = scaffold.package_files(name, source) if package else {Path(f"{name}.py"): source}
    if package and any(plugin.name == name_of(Path(name)) for plugin in catalog.plugins):
        raise InputError(f"there is a plugin named {name!r} already. Choose another name.")
    for path in [Path(name), *files] if package else files:
        with reporting(path):
            if path.exists():
                raise InputError(f"{path} exists. Choose another name.")
    for path, content in files.items():
        with reporting(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)

    strategy = as_argument(next(iter(files)))
    show(f"Wrote {', '.join(map(str, files))}.\n")
    show(f"  {command('watch', '-s', strategy)}\n      shows it, and reruns it each time you save")
    show(f"  {command('check', strategy)}\n      hunts for a maze that it gets wrong")
    if package:
        show(f"  pip install -e ./{name}\n      lets you call it by name: -s {name}")
        show(f"  pytest {name}\n      runs its test")
