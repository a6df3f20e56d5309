"""The command line: thin commands, one to a module. Each imports what it needs when it runs."""

import io
import logging
import sys

import typer

from robosim.cli import check, compare, generate, grade, listing, new, render, solve, watch
from robosim.cli.terminal import Messages, tell
from robosim.core.errors import InputError

app = typer.Typer(
    help="Watch a robot solve mazes, and write the strategy that steers it.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(watch.watch)
app.command()(solve.solve)
app.command()(render.render)
app.command()(generate.generate)
app.command()(new.new)
app.command()(check.check)
app.command()(compare.compare)
app.command()(grade.grade)
app.command("list")(listing.list_all)


def main() -> None:
    """Exit with 0 for solved or passed, 1 for ran and did not, 2 for unusable input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would redirect in a legacy code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("robosim").addHandler(Messages())
    try:
        app(sys.argv[1:] or ["watch"], prog_name="robosim")
    except InputError as error:
        tell(f"robosim: {error}")
        sys.exit(2)
