"""Find the strategies and the worlds of a batch from what the user named."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from robosim.adapters import Adapter, find_strategy
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.loading import log
from robosim.discovery.plugin import GENERATE
from robosim.discovery.seed_range import seed_range
from robosim.discovery.worlds import INLINE, SPEC, open_world, world_file
from robosim.lab.submissions.folders import is_made_by_a_tool, natural_order

_OWN_STREAM = re.compile(r"-|/dev/stdin|/(dev|proc/self)/fd/\d+")
"""Names that mean something else, or nothing, in the other processes of a batch."""


class BatchEntry(NamedTuple):
    strategy: Adapter
    spec: str
    """The value for -s that runs this strategy again."""
    class_folder: Path | None = None
    """The folder that holds the student's file or folder, if it is to run in a private copy."""


def named_strategies(catalog: Catalog, specs: Iterable[str]) -> list[BatchEntry]:
    specs = dict.fromkeys(specs)
    for spec in specs:
        if spec.lower().endswith(".py") or Path(spec).name != spec:
            _refuse_stream(spec, "strategy")
    return _with_unique_names([BatchEntry(find_strategy(catalog, spec), spec) for spec in specs])


def world_specs(catalog: Catalog, arguments: Iterable[str]) -> dict[str, bool]:
    """Each world that the arguments stand for, and whether it was named or only in a folder."""
    specs: dict[str, bool] = {}
    for argument in arguments:
        folder, seeds = Path(argument).expanduser(), seed_range(argument)
        _refuse_stream(argument, "maze")
        if world_file(argument) is None and not seeds and not SPEC.fullmatch(argument):
            # A `maze:` word may need the user's options, so the batch itself reads it.
            if not folder.is_dir() and not argument.startswith(INLINE):
                open_world(catalog, argument)  # This says what is wrong with it.
            files = [str(path) for path in _regular_files(folder)]
            if folder.is_dir() and not files:
                raise InputError(f"{argument} has no files.")
            specs |= dict.fromkeys(files, False) if files else {argument: True}
        else:
            specs |= dict.fromkeys(seeds or [argument], True)
            if world_file(argument) is None:
                catalog.named(argument.partition(":")[0], GENERATE)
    return specs


def _is_special(path: str | Path) -> bool:
    """Whether it is a pipe, a socket or a device. Unlike Path's tests, these never raise."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))  # noqa: PTH110, PTH112, PTH113


def _refuse_stream(name: str, kind: str) -> None:
    """A batch reads each file many times, which only a regular file allows."""
    if _OWN_STREAM.fullmatch(name) or _is_special(os.path.expanduser(name)):  # noqa: PTH111
        what = "standard input" if name == "-" else f"{name}, which is a pipe or a device"
        raise InputError(f"a batch cannot read {what}. Save the {kind}, and name its file.")


def _regular_files(folder: Path) -> list[Path]:
    """In order, without hidden files and those that tools have made."""
    wanted = (
        path
        for path in folder.rglob("*")
        if path.name != "__init__.py"
        and not any(map(is_made_by_a_tool, path.relative_to(folder).parts))
    )
    paths = sorted(wanted, key=natural_order)
    for path in filter(_is_special, paths):
        log.warning("left out %s, which is a pipe or a device.", path)
    return [path for path in paths if path.is_file()]


def _with_unique_names(entries: list[BatchEntry]) -> list[BatchEntry]:
    """Strategies that have the same name are named by their paths instead."""
    counts = Counter(entry.strategy.name for entry in entries)
    return [
        entry._replace(strategy=replace(entry.strategy, name=entry.spec))
        if counts[entry.strategy.name] > 1
        else entry
        for entry in entries
    ]
