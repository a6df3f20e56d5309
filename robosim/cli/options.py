"""The options that commands share. A group of them reaches its command as one value."""

from collections.abc import Callable, Mapping
from functools import partial, wraps
from pathlib import Path
from typing import Any

from click import IntRange, option
from click import Path as PathType

from robosim.core.running.motion import parse_motion
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog

DEFAULT_STRATEGY = "backtracking"
WORLD = "WORLD is a file, - for standard input, a bundled name, or GENERATOR:WxH[:SEED]."
WORLDS = "A WORLD is a file, a folder, a bundled name, or a range of seeds: braid:20x20:1-100."
STRATEGY = "A name, a .py file, FILE.py:FUNCTION, or mms:COMMAND."

Command = Callable[..., Any]
Reading = Mapping[str, Any]
"""The user's start, goal, wall and costs."""


def _group(name: str, build: Command, **members: Command) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathered(**values: Any) -> Any:
            group = build(**{key: values.pop(key) for key in members})
            return command(**{name: group}, **values)

        for key, member in reversed(members.items()):
            member(f"--{key.replace('_', '-')}")(gathered)
        return gathered

    return decorate


def _rules(moves: str, seconds: str) -> Callable[[Command], Command]:
    return _group(
        "rules",
        lambda no_map, motion, **given: Rules(
            allow_map=not no_map, motion=parse_motion(motion), **given
        ),
        seed=partial(option, metavar="N", default=0, help="The seed of robot.random."),
        max_moves=partial(
            option, metavar="N", type=int, help=f"The move limit (default: {moves})."
        ),
        timeout=partial(
            option,
            metavar="SECONDS",
            type=float,
            help=f"The limit on CPU time (default: {seconds}).",
        ),
        all_goals=partial(option, is_flag=True, help="Require a visit to every goal."),
        no_map=partial(option, is_flag=True, help="Forbid robot.map."),
        runs=partial(
            option,
            metavar="N",
            type=IntRange(1),
            help="End an mms mouse after N finished runs (default: 5).",
        ),
        motion=partial(
            option,
            metavar="NAME=N,...",
            help="For a mouse's time: speed, acceleration, corner, turn and cell.",
        ),
        symbols=partial(
            option,
            metavar="WALL,FLOOR[,START,GOAL]",
            help="The values in a grid function's table (default: #,.,S,G).",
        ),
    )


def file(*names: str, about: str, required: bool = False) -> Callable[[Command], Command]:
    kind = PathType(path_type=Path)
    return option(*names, metavar="FILE", type=kind, help=about, required=required)


rules = _rules("1,000,000, or 20 per cell if that is more", "10, plus 20 per million cells")
tight_rules = _rules("20,000, plus 5 times the cells squared", "1")
reading = _group(
    "reading",
    dict,
    start=partial(option, metavar="X,Y", help="The start: a cell, or its symbol."),
    goal=partial(
        option,
        metavar="X,Y",
        multiple=True,
        help="A goal: a cell, its symbol, or centre. Repeat it for several.",
    ),
    wall=partial(
        option, metavar="SYMBOLS", help="The symbols that are walls; in a picture, dark or light."
    ),
    costs=partial(
        option, metavar="COSTS", help='The costs of cells: digits, or symbols as in "~=5,^=9".'
    ),
)
catalog = _group(
    "catalog",
    lambda plugins: Catalog(map(Path, plugins)),
    plugins=partial(option, metavar="DIR", multiple=True, help="A folder of plugin files."),
)
strategy = partial(option, "--strategy", "-s", metavar="STRATEGY")
strategies = strategy(multiple=True, help=f"{STRATEGY} Repeat it for a race.")
force = option("--force", is_flag=True, help="Replace an output file that exists.")
shortest = option("--shortest", is_flag=True, help="Also require the shortest, or cheapest, path.")
rubric = file("--rubric", about="Mark by this rubric. `robosim new NAME --rubric` writes one.")
submitted_file = option(
    "--file", metavar="NAME[:FUNCTION]", help="Which file of a submission to mark."
)
perfect = option("--perfect", is_flag=True, help="Use only mazes with a route and no loops.")


def batch_options(command: Command) -> Command:
    for add in (
        catalog,
        rules,
        reading,
        force,
        option(
            "--jobs",
            "-j",
            metavar="N",
            type=IntRange(1, 256),
            help="Number of parallel jobs (default: one per core).",
        ),
        file("--html", about="Write a page with plots and failures."),
        file("--csv", about="Write a row for each run."),
    ):
        command = add(command)
    return command


def as_arguments(catalog: Catalog, reading: Reading) -> list[object]:
    """`--plugins` and the options for reading a world again, for a command that is to be pasted."""
    given = [
        f"--{name}={value}"
        for name, values in reading.items()
        for value in (values if isinstance(values, tuple) else [values])
        if value is not None
    ]
    return [*(f"--plugins={folder}" for folder in catalog.folders), *given]
