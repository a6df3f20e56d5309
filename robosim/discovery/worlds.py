"""Turn what a user names into a world: a file, a bundled name, or a generator and a size."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from numbers import Integral
from pathlib import Path
from random import Random
from typing import BinaryIO, cast

from robosim.core.errors import PluginError, WorldError
from robosim.core.world.cost_key import CostsOption, key_of_option
from robosim.core.world.grid import Cell, centre_of
from robosim.core.world.model import MAX_CELLS, Symbols, World, check_size
from robosim.core.world.source import Source
from robosim.core.world.text import to_text
from robosim.discovery.catalog import Catalog, default_catalog
from robosim.discovery.loading import describe_failure
from robosim.discovery.plugin import GENERATE

End = tuple[int, int] | str | None
"""A start or goal as a user gives it: a cell, "X,Y", or the symbol that marks it."""

INLINE = "maze:"
_CENTRE = ("centre", "center")
MAX_BYTES = 24 * MAX_CELLS
"""Enough for the largest world, in the format that needs the most bytes for a cell."""
SPEC = re.compile(
    r"(?P<kind>[\w-]+):(?P<width>\d{1,18})[xX×](?P<height>\d{1,18})(?::(?P<seed>-?\d{1,30}))?"
)


def load_world(
    spec: str | os.PathLike[str],
    *,
    start: End = None,
    goal: End | Sequence[End] = None,
    wall: str | None = None,
    costs: CostsOption = None,
) -> World:
    """The world in a file (`-` for standard input), a bundled one, or `GENERATOR:WxH[:SEED]`.

    `costs` is "digits", or symbols with their costs: "~=5,^=9" or {"~": 5, "^": 9}.
    """
    catalog = default_catalog()
    return open_world(catalog, os.fspath(spec), start=start, goal=goal, wall=wall, costs=costs)


def open_world(
    catalog: Catalog,
    spec: str,
    *,
    start: End = None,
    goal: End | Sequence[End] = None,
    wall: str | None = None,
    costs: CostsOption = None,
) -> World:
    """`load_world`, with a choice of plugins."""
    goals = _parse_goals(goal)
    if any(goal in _CENTRE for goal in goals):
        others = [goal for goal in goals if goal not in _CENTRE]
        world = open_world(catalog, spec, start=start, goal=others, wall=wall, costs=costs)
        try:
            world = world.with_ends(
                goals=centre_of(world.width, world.height) | (world.goals if others else set())
            )
        except WorldError as error:
            raise _located(world.name, error) from None
        steps = filter(None, (world.reading, "the goal was put in the centre"))
        return replace(world, reading="; then ".join(steps))
    ends = _parse_end("start", start), next(iter(goals), None), tuple(goals[1:])
    options = Source(spec, b"", wall, *ends, key_of_option(costs))
    if spec == "-":
        return read_world(catalog, replace(options, name="<stdin>", data=_read_standard_input()))
    if path := world_file(spec):
        try:
            with path.open("rb") as file:
                data = _read(spec, file)
        except OSError as error:
            raise WorldError(f"{spec}: {error.strerror}.") from None
        if path.suffix == ".py" and b"def robosim_drive" in data:
            raise WorldError(f"{spec} is a strategy. Name a world first: classic -s {spec}")
        if path == bundled_worlds().get(spec):  # Skip the title, or the summary would mention it.
            data = data[data.index(b"\n") :]
        return read_world(catalog, replace(options, data=data))
    if match := SPEC.fullmatch(spec):
        if wall is not None or isinstance(options.start, str) or options.goal_symbols:
            raise WorldError(f"{spec} has no symbols. Drop --wall; give --start and --goal as X,Y.")
        if options.costs:
            raise WorldError(f"{spec} has no symbols. Drop --costs; terrain:30x20 has costs.")
        size = int(match["width"]), int(match["height"])
        world = generate(catalog, match["kind"], *size, seed=int(match["seed"] or 0))
        return _with_ends(world, options)
    if spec.startswith(INLINE):
        text = spec.removeprefix(INLINE).replace("/", "\n")
        return read_world(
            catalog, replace(options, name="maze", data=text.encode(errors="replace"))
        )
    raise WorldError(_unknown(catalog, spec))


def inline(world: World) -> str:
    """A small world as one word of a command, so that replaying it needs no file."""
    return INLINE + "/".join(to_text(replace(world, symbols=Symbols())).splitlines())


@cache
def bundled_worlds() -> dict[str, Path]:
    folder = Path(import_module("robosim.worlds").__path__[0])
    return {path.stem: path for path in sorted(folder.glob("*.txt"))}


def describe_worlds() -> dict[str, str]:
    """What each bundled world teaches: the title on its first line."""
    texts = {name: path.read_text("utf-8") for name, path in bundled_worlds().items()}
    return {name: text.partition("\n")[0] for name, text in texts.items()}


def world_file(spec: str) -> Path | None:
    """The file that `spec` names: the user's own, or else a bundled one."""
    path = os.path.expanduser(spec)  # noqa: PTH111 (unlike Path's, these never raise)
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112
        return Path(path)
    return bundled_worlds().get(spec)


def generate(catalog: Catalog, kind: str, width: int, height: int, *, seed: int) -> World:
    name = f"{kind}:{width}x{height}:{seed}"
    try:
        plugin = catalog.named(kind, GENERATE)
        check_size(width, height)
        if width * height < 2:
            raise WorldError("a maze needs at least two cells: a start and a goal.")
        world = catalog.hooks.generate(plugin, width=width, height=height, random=Random(seed))
    except (WorldError, PluginError) as error:
        raise WorldError(f"{name}: {error}") from None
    except (Exception, SystemExit) as error:
        raise WorldError(describe_failure(plugin, error).message) from None
    if not isinstance(world, World):
        raise WorldError(f"{plugin.origin}: {GENERATE} must return a World, not {world!r:.60}.")
    return replace(world, name=name, reading=world.reading or f"made by {kind} from seed {seed}")


def read_world(catalog: Catalog, source: Source) -> World:
    """The world that the readers make of a file, with the user's start and goals."""
    try:
        world = catalog.hooks.read_world(source)
    except WorldError as error:
        raise _located(source.name, error) from None
    if world is None:
        raise WorldError(f"{source.name}: this is not a maze in any format that robosim reads.")
    if source.cost_key and world.costs is None and world.symbols.costs is None:
        remedy = "Drop --costs" if source.costs else f"Remove line {source.cost_key.line}"
        raise WorldError(
            f"{source.name}: this is {world.reading.partition(';')[0] or 'a format'}, from which"
            f" costs cannot be read. {remedy}, or convert it with robosim generate and add them."
        )
    return _with_ends(replace(world, name=source.name), source)


def _read_standard_input() -> bytes:
    if sys.stdin is None:
        raise WorldError("standard input is closed. Pipe a maze into it, or name a file.")
    try:
        return _read("-", sys.stdin.buffer)
    except OSError as error:
        raise WorldError(f"standard input cannot be read: {error.strerror}.") from None


def _read(name: str, file: BinaryIO) -> bytes:
    too_large = WorldError(f"{name}: the file is over the limit of {MAX_BYTES:,} bytes.")
    if file.seekable() and os.fstat(file.fileno()).st_size > MAX_BYTES:
        raise too_large
    data = bytearray()
    while chunk := file.read(1 << 20):
        data += chunk
        if len(data) > MAX_BYTES:
            raise too_large
    return bytes(data)


def _parse_end(role: str, end: End) -> Cell | str | None:
    match end:
        case None:
            return None
        case str():
            pair = re.fullmatch(r"\s*[(\[]?\s*(-?\d{1,18})\s*[,; ]\s*(-?\d{1,18})\s*[)\]]?\s*", end)
            if pair:
                return Cell(int(pair[1]), int(pair[2]))
            if end and (len(end) == 1 or "," not in end):
                return end
        case (x, y):
            return Cell(x, y)
    raise WorldError(f"--{role} takes X,Y (such as 0,3) or a symbol, not {end!r}.")


def _parse_goals(goal: End | Sequence[End]) -> list[Cell | str]:
    """One goal, or a list of goals. A pair of numbers is one cell."""
    is_several = isinstance(goal, list | tuple) and not any(isinstance(n, Integral) for n in goal)
    given = cast(Sequence[End], goal if is_several else [goal])
    return list(dict.fromkeys(end for each in given if (end := _parse_end("goal", each))))


def _with_ends(world: World, source: Source) -> World:
    """Apply the ends that were given as cells. The reader finds those given as symbols."""
    try:
        start = source.start if isinstance(source.start, Cell) else None
        marked = world.goals if source.goal_symbols or not source.goals else ()
        return world.with_ends(start, [*marked, *source.goal_cells])
    except WorldError as error:
        raise _located(world.name, error) from None


def _located(name: str, error: WorldError) -> WorldError:
    return error if str(error).startswith(f"{name}:") else WorldError(f"{name}: {error}")


def _unknown(catalog: Catalog, spec: str) -> str:
    if os.path.isdir(spec):  # noqa: PTH112
        return f"{spec} is a folder. Name a maze file in it."
    kind = spec.partition(":")[0]
    if any(plugin.name == kind for plugin in catalog.offering(GENERATE)):
        return f"{spec}: write a generator as GENERATOR:WxH[:SEED], such as {kind}:20x15:7."
    near = get_close_matches(spec, list(bundled_worlds()), 1)
    advice = f"Did you mean {near[0]!r}?" if near else f"Bundled: {', '.join(bundled_worlds())}."
    return f"{spec}: there is no such file or bundled world. {advice}"
