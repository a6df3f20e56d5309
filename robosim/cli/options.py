"""The arguments and options that commands share."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DEFAULT_STRATEGY = "backtracking"

_WORLD = "A file, - for standard input, a bundled name, or GENERATOR:WxH[:SEED]."
_STRATEGY = "A strategy's name, a .py file, or mms:COMMAND."
WORLDS = "Files, folders, bundled names, or GENERATOR:WxH:SEED with a range such as 1-100."
_READING = "Reading the world"
_LIMITS = "The run"

WorldSpec = Annotated[str, Argument(metavar="WORLD", help=_WORLD)]
Strategy = Annotated[str, Option("--strategy", "-s", metavar="STRATEGY", help=_STRATEGY)]
Strategies = Annotated[
    list[str] | None,
    Option("--strategy", "-s", metavar="STRATEGY", help=_STRATEGY, show_default=DEFAULT_STRATEGY),
]
Start = Annotated[
    str | None,
    Option(metavar="X,Y", help="The start: a cell, or its symbol.", rich_help_panel=_READING),
]
Goal = Annotated[
    str | None,
    Option(metavar="X,Y", help="The goal: a cell, or its symbol.", rich_help_panel=_READING),
]
Wall = Annotated[
    str | None,
    Option(metavar="SYMBOLS", help="The symbols that are walls.", rich_help_panel=_READING),
]
Seed = Annotated[int, Option(metavar="N", help="Seeds robot.random.", rich_help_panel=_LIMITS)]
_moves = partial(Option, metavar="N", help="Stop after this many moves.", rich_help_panel=_LIMITS)
_seconds = partial(Option, metavar="SECONDS", help="Stop after this long.", rich_help_panel=_LIMITS)
MaxMoves = Annotated[int | None, _moves(show_default="1,000,000, or 20 a cell if that is more")]
Timeout = Annotated[float | None, _seconds(show_default="10, plus 20 a million cells")]
TightMoves = Annotated[int | None, _moves(show_default="20,000, plus 5 times the cells squared")]
TightTimeout = Annotated[float | None, _seconds(show_default="1")]
Shortest = Annotated[bool, Option("--shortest", help="Also demand a shortest path.")]
Perfect = Annotated[bool, Option("--perfect", help="Keep to mazes with a route and no loops.")]
NoMap = Annotated[bool, Option("--no-map", help="Forbid robot.map.", rich_help_panel=_LIMITS)]
Plugins = Annotated[
    list[Path] | None,
    Option("--plugins", metavar="DIR", help="A folder of plugin files; also ROBOSIM_PLUGINS."),
]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Write a row for each run.")]
Html = Annotated[Path | None, Option(metavar="FILE", help="Write a page with plots and failures.")]
Jobs = Annotated[
    int | None,
    Option("--jobs", "-j", metavar="N", min=1, max=256, help="Runs at once.", show_default="cores"),
]
Force = Annotated[bool, Option("--force", help="Replace an output file that exists.")]


def words(folders: list[Path] | None, reading: Mapping[str, str | None]) -> list[object]:
    """`--plugins` and the options for reading a world again, for a command that is to be pasted."""
    given = [f"--{name}={value}" for name, value in reading.items() if value is not None]
    return [*(f"--plugins={folder}" for folder in folders or ()), *given]
