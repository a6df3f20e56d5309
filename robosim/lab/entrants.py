"""Who takes part in a batch, and in which worlds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.loading import log
from robosim.discovery.plugin import DRIVE, GENERATE, Plugin
from robosim.discovery.worlds import SPEC, open_world, world_file

MOST_WORLDS = 1_000_000
_RANGE = re.compile(r"(.+:\d+[xX×]\d+):(\d{1,18})-(\d{1,18})")
_CLUTTER = {"__MACOSX", "__pycache__", "__init__.py", "site-packages", "venv"}


class Entrant(NamedTuple):
    plugin: Plugin
    spec: str
    """What to give -s to run it again."""


def named_entrants(catalog: Catalog, specs: Iterable[str]) -> list[Entrant]:
    return _told_apart([Entrant(catalog.strategy(spec), spec) for spec in dict.fromkeys(specs)])


def students(folder: Path) -> list[Entrant]:
    """Each `.py` file in the folder; and in each folder within it, the files that drive a robot."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder of the submissions.")
    found = []
    for entry in _sorted(folder.iterdir(), folder):
        files = _sorted(entry.rglob("*"), folder) if entry.is_dir() else [entry]
        files = [path for path in files if path.suffix.lower() == ".py" and path.is_file()]
        if not entry.is_dir():
            found += [Entrant(Plugin(path.stem, path.resolve()), str(path)) for path in files]
            if not files:
                log.warning("%s is not a .py file, so it is not graded.", entry)
            continue
        own = [Entrant(Plugin(entry.name, path.resolve()), str(path)) for path in files]
        driving = [e for e in own if e.plugin.offers(DRIVE) and "test_" not in Path(e.spec).name]
        found += driving or own[:1]
        if not own:
            log.warning("%s has no .py file, so it is not graded.", entry)
        elif len(driving) > 1:
            log.warning("%s has %d strategies, so each is graded.", entry, len(driving))
    if not found:
        raise InputError(f"{folder} has no .py file.")
    return _told_apart(found)


def world_specs(catalog: Catalog, arguments: Iterable[str]) -> dict[str, bool]:
    """Each world that the arguments stand for, and whether it was named or only in a folder."""
    specs: dict[str, bool] = {}
    for argument in arguments:
        folder, seeds = Path(argument).expanduser(), _RANGE.fullmatch(argument)
        if argument == "-":
            raise InputError(
                "a batch cannot read standard input. Save the maze, and name its file."
            )
        if world_file(argument) is None and not seeds and not SPEC.fullmatch(argument):
            if not folder.is_dir():
                open_world(catalog, argument)  # This says what is wrong with it.
            files = [str(path) for path in _sorted(folder.rglob("*"), folder) if path.is_file()]
            if folder.is_dir() and not files:
                raise InputError(f"{argument} has no files.")
            specs |= dict.fromkeys(files, False) if files else {argument: True}
        else:
            specs |= dict.fromkeys(_seeded(seeds) if seeds else [argument], True)
            if world_file(argument) is None:
                catalog.named(argument.partition(":")[0], GENERATE)
    return specs


def _seeded(seeds: re.Match[str]) -> Iterator[str]:
    first, last = int(seeds[2]), int(seeds[3])
    if not 0 <= last - first < MOST_WORLDS:
        raise InputError(
            f"{seeds[0]}: seeds run upward, and a range holds {MOST_WORLDS:,} at most."
        )
    return (f"{seeds[1]}:{seed}" for seed in range(first, last + 1))


def _sorted(paths: Iterator[Path], root: Path) -> list[Path]:
    """Without hidden files and tools' leavings, and with maze2 before maze10."""

    def wanted(path: Path) -> bool:
        return not any(p.startswith(".") or p in _CLUTTER for p in path.relative_to(root).parts)

    def order(path: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda n: n[0].zfill(20), str(path).casefold()), str(path)

    return sorted(filter(wanted, paths), key=order)


def _told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Those that share a name go by their paths instead."""
    counts = Counter(entrant.plugin.name for entrant in entrants)
    return [
        Entrant(replace(plugin, name=spec) if counts[plugin.name] > 1 else plugin, spec)
        for plugin, spec in entrants
    ]
