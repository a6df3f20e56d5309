"""Read a rubric from TOML."""

import math
import tomllib
from contextlib import chdir
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from robosim.core.errors import InputError
from robosim.core.world.model import World
from robosim.core.world.source import Source
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.files import reporting
from robosim.lab.inputs import world_specs
from robosim.lab.marking.rubric import Group, Rubric
from robosim.lab.requirements import Bound, Requirements
from robosim.lab.suite import all_kinds, is_perfect

DEFAULT_RUBRIC = Path(__file__).parents[1] / "templates" / "rubric.toml"
MAX_WORLDS, MAX_CELLS, MAX_BYTES = 5_000, 20_000_000, 1_000_000

_CHECK = "check:"
_SWITCHES = ("cheapest", "no_map", "recursive", "all_goals")
_NUMBERS = ("weight", "max_moves", "moves_per_cell", "max_expanded", "expanded_per_cell", "timeout")
_READING = ("start", "goal", "wall", "costs")
_TEXTS = ("name", "symbols", *_READING)


def read_rubric(catalog: Catalog, file: Path | None, base: Requirements) -> Rubric:
    """The rubric in a file, or else the default. The options in `base` apply to every group."""
    path = file or DEFAULT_RUBRIC
    try:
        tables = _group_tables(path)
        # Files are looked for beside the rubric, so that it works from any folder.
        with chdir(path.parent):
            reader = _GroupReader(catalog, base)
            groups = [reader.read(table, number) for number, table in enumerate(tables, 1)]
        names = [group.name for group in groups]
        if repeated := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"two groups are named {repeated!r}. Give each a name of its own.")
        groups = [group for group in groups if group.worlds]
        if not any(group.weight for group in groups):
            raise InputError("no group has both a world and a weight above 0.")
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    return Rubric(file.name if file else "the default rubric", tuple(groups))


def _group_tables(path: Path) -> list[dict[str, Any]]:
    with reporting(path), path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(f"a rubric may have {MAX_BYTES:,} bytes, and this has more.")
    try:
        document = tomllib.loads(Source(path.name, data).text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"this is not valid TOML: {error}. Text needs straight quotes, and a path needs /."
        ) from None
    tables = document.pop("group", None)
    if document or not (isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        unknown = f"{next(iter(document))!r} is not known here. " if document else ""
        raise InputError(
            f"{unknown}A rubric has only groups, and each begins with the line [[group]]."
            " `robosim new NAME --rubric` writes one to start from."
        )
    return tables


class _GroupReader:
    def __init__(self, catalog: Catalog, base: Requirements) -> None:
        self._catalog, self._base = catalog, base
        self._kinds: dict[str, list[World]] = {}
        self._world_count = self._cell_count = 0

    def read(self, table: dict[str, Any], number: int) -> Group:
        try:
            _check_values(table)
            worlds = self._worlds(table)
            return Group(table["name"], table.get("weight", 1), worlds, self._requirements(table))
        except InputError as error:
            raise InputError(f"group {table.get('name') or number!r}: {error}") from None

    def _requirements(self, table: dict[str, Any]) -> Requirements:
        base = self._base
        rules = replace(
            base.rules,
            allow_map=base.rules.allow_map and not table.get("no_map"),
            all_goals=base.rules.all_goals or table.get("all_goals", False),
            symbols=base.rules.symbols or table.get("symbols"),
            timeout=base.rules.timeout or table.get("timeout"),
        )
        return replace(
            base,
            rules=rules,
            shortest=base.shortest or table.get("cheapest", False),
            tight_limits=True,
            counts_lines=True,
            recursive=table.get("recursive", False),
            moves=Bound(table.get("max_moves"), table.get("moves_per_cell")),
            expanded=Bound(table.get("max_expanded"), table.get("expanded_per_cell")),
        )

    def _worlds(self, table: dict[str, Any]) -> list[World]:
        reading = {key: table[key] for key in _READING if key in table}
        worlds = []
        for name in table["worlds"]:
            if name.startswith(_CHECK):
                worlds += self._of_kind(name.removeprefix(_CHECK))
                continue
            specs = world_specs(self._catalog, [name])
            self._world_count += len(specs)
            for spec in specs:
                if self._world_count > MAX_WORLDS or self._cell_count > MAX_CELLS:
                    raise InputError(
                        f"a rubric may have {MAX_WORLDS:,} worlds, with {MAX_CELLS:,} cells in all."
                    )
                worlds.append(open_world(self._catalog, spec, **reading))
                self._cell_count += len(worlds[-1].cells)
        return list(filter(is_perfect, worlds)) if self._base.perfect else worlds

    def _of_kind(self, kind: str) -> list[World]:
        self._kinds = self._kinds or all_kinds(self._catalog)
        if kind not in self._kinds:
            raise InputError(f"check has no mazes named {kind!r}. It has {', '.join(self._kinds)}.")
        return self._kinds[kind]


def _check_values(table: dict[str, Any]) -> None:
    known = ("worlds", *_TEXTS, *_SWITCHES, *_NUMBERS)
    for key, value in table.items():
        if key not in known:
            near = get_close_matches(key, known, 1)
            advice = f"Did you mean {near[0]}?" if near else f"It may have {', '.join(known)}."
            raise InputError(f"{key} is not known. {advice}")
        if key in _SWITCHES and not isinstance(value, bool):
            raise InputError(f"{key} takes true or false, without quotes; not {value!r}.")
        if key in _NUMBERS and not (type(value) in (int, float) and 0 <= value < math.inf):
            raise InputError(f"{key} takes a number from 0 up, without quotes; not {value!r}.")
        if key in _TEXTS and not isinstance(value, str):
            raise InputError(f"{key} takes text in quotes; not {value!r}.")
    if not table.get("name", "").strip():
        raise InputError('it needs a name, such as name = "Small mazes".')
    worlds = table.get("worlds")
    if not (isinstance(worlds, list) and worlds and all(isinstance(w, str) for w in worlds)):
        raise InputError('it needs a list of worlds, such as worlds = ["classic", "prim:9x9:1-5"].')
