"""`robosim new`."""

import os
import shutil
from pathlib import Path

import click

from robosim.adapters import find_strategy
from robosim.cli import options
from robosim.cli.terminal import show
from robosim.core import shell
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import name_of
from robosim.files import replacing, reporting
from robosim.lab import scaffold


@click.command()
@click.argument("name")
@click.option("--from", "model", metavar="STRATEGY", help="Start from a copy of this strategy.")
@click.option("--package", is_flag=True, help="Write an installable project, with a test.")
@click.option("--grid", is_flag=True, help="Write a function of a table, with no robot.")
@click.option("--rubric", is_flag=True, help="Write NAME.toml, a copy of the default rubric.")
@options.catalog
def command(
    name: str, model: str | None, package: bool, grid: bool, rubric: bool, catalog: Catalog
) -> None:
    """Write a working strategy, NAME.py, for you to edit."""
    name = name.removesuffix(".py")
    if not Path(name).name.strip(". "):
        raise InputError(f"{name!r} is not a name for a file.")
    if rubric and (model or package or grid):
        raise InputError("--rubric cannot be used with --from, --package or --grid.")
    if rubric:
        _write_rubric(Path(name.removesuffix(".toml") + ".toml"))
        return
    if grid and (model or package):
        raise InputError("--grid cannot be used with --from or --package.")
    adapter = find_strategy(catalog, model) if model else None
    function = scaffold.GRID_FUNCTION if grid else adapter and adapter.function_name
    if function and package:
        raise InputError("a package needs a strategy with a hook, and not FILE.py:FUNCTION.")
    source = scaffold.grid_source() if grid else scaffold.strategy_source(adapter)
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

    strategy = shell.as_argument(next(iter(files))) + (f":{function}" if function else "")
    show(f"Wrote {', '.join(map(str, files))}.\n")
    watch, check = shell.command("watch", "-s", strategy), shell.command("check", strategy)
    show(f"  {watch}\n      shows it, and reruns it each time you save")
    show(f"  {check}\n      searches for a maze that it gets wrong")
    if package:
        show(f"  pip install -e ./{name}\n      lets you call it by name: -s {name}")
        show(f"  pytest {name}\n      runs its test")


def _write_rubric(path: Path) -> None:
    from robosim.lab.marking.rubric_file import DEFAULT_RUBRIC

    if os.path.lexists(path):
        raise InputError(f"{path} exists. Choose another name.")
    with replacing(path) as file:
        file.write(DEFAULT_RUBRIC.read_bytes())
    show(f"Wrote {path}. Edit it, and name it after --rubric in grade and check.")
