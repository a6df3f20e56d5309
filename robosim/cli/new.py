"""`robosim new`."""

import os
import shutil
from pathlib import Path

import click

from robosim.adapters import find_strategy
from robosim.cli import options
from robosim.cli.terminal import show
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import name_of
from robosim.files import replacing, reporting
from robosim.lab import commands, scaffold


@click.command()
@click.argument("name")
@click.option("--from", "model", metavar="STRATEGY", help="Start from a copy of this strategy.")
@click.option("--package", is_flag=True, help="Write an installable project, with a test.")
@options.catalog
def command(name: str, model: str | None, package: bool, catalog: Catalog) -> None:
    """Write a working strategy, NAME.py, for you to edit."""
    name = name.removesuffix(".py")
    if not Path(name).name.strip(". "):
        raise InputError(f"{name!r} is not a name for a file.")
    source = scaffold.strategy_source(find_strategy(catalog, model) if model else None)
    files = scaffold.package_files(name, source) if package else {Path(f"{name}.py"): source}
    if package and any(plugin.name == name_of(Path(name)) for plugin in catalog.plugins):
        raise InputError(f"there is a plugin named {name!r} already. Choose another name.")
    for path in [Path(name), *files] if package else files:
        if os.path.lexists(path):
            raise InputError(f"{path} exists. Choose another name.")
    try:
        for path, content in files.items():
            with reporting(path):
                path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
    except BaseException:
        if package:  # The folder is new, and half of a package would block the next attempt.
            shutil.rmtree(name, ignore_errors=True)
        raise

    strategy = commands.as_argument(next(iter(files)))
    show(f"Wrote {', '.join(map(str, files))}.\n")
    watch, check = commands.command("watch", "-s", strategy), commands.command("check", strategy)
    show(f"  {watch}\n      shows it, and reruns it each time you save")
    show(f"  {check}\n      searches for a maze that it gets wrong")
    if package:
        show(f"  pip install -e ./{name}\n      lets you call it by name: -s {name}")
        show(f"  pytest {name}\n      runs its test")
