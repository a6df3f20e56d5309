"""Find the strategies and the worlds of a batch from what the user named."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from robosim.adapters import Adapter, find_strategy
from robosim.adapters.grid import GridAdapter
from robosim.adapters.hook import HookAdapter
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.loading import log
from robosim.discovery.outline import outline_of_file
from robosim.discovery.plugin import DRIVE, GENERATE, Plugin
from robosim.discovery.seed_range import seed_range
from robosim.discovery.worlds import INLINE, SPEC, open_world, world_file

_TEST_FILE = re.compile(r"(test_.*|.*_test|conftest)\.py(:|$)", re.IGNORECASE)
_OWN_STREAM = re.compile(r"-|/dev/stdin|/(dev|proc/self)/fd/\d+")
"""Names that mean something else, or nothing, in the other processes of a batch."""
_IGNORED_NAMES = {"__MACOSX", "__pycache__", "__init__.py", "site-packages", "venv"}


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


def students(folder: Path) -> list[BatchEntry]:
    """Each `.py` file in the folder; and in each folder within it, the files that drive a robot."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder of the submissions.")
    found = []
    for entry in _sorted(folder.iterdir(), folder):
        files = _regular_files(entry) if entry.is_dir() else [entry]
        files = [path for path in files if path.suffix.lower() == ".py" and path.is_file()]
        if not entry.is_dir():
            found += [_submission(path.stem, path) for path in files]
            if not files:
                kind = "regular" if _is_special(entry) else ".py"
                log.warning("%s is not a %s file, so it is not graded.", entry, kind)
            continue
        own = [_submission(entry.name, path) for path in files]
        if own:
            found += _to_grade(entry, own)
        else:
            log.warning("%s has no .py file, so it is not graded.", entry)
    if not found:
        raise InputError(f"{folder} has no .py file.")
    for strategy, spec, _ in found:
        if strategy.function_name:
            log.warning("%s has no %s, so %s is graded.", strategy.name, DRIVE, spec)
    return _with_unique_names(found)


def _submission(student: str, file: Path) -> BatchEntry:
    plugin = Plugin(student, file.resolve())
    if plugin.is_a_program_with_grid_functions and (name := outline_of_file(file).evident_function):
        return BatchEntry(GridAdapter.of(student, file.resolve(), name), f"{file}:{name}")
    return BatchEntry(HookAdapter.of(plugin), str(file))


def _to_grade(folder: Path, files: list[BatchEntry]) -> list[BatchEntry]:
    """Choose among one student's files, and say so if there was a choice."""
    driving = [file for file in files if Plugin(file.spec, Path(file.spec)).offers(DRIVE)]
    driving = driving or [file for file in files if file.strategy.function_name]
    candidates = driving or files
    not_tests = [file for file in candidates if not _TEST_FILE.match(Path(file.spec).name)]
    chosen = not_tests or candidates
    if not driving:
        chosen = chosen[:1]
    if len(chosen) > 1:
        log.warning("%s has %d strategies, so each is graded.", folder, len(chosen))
    if not driving and len(files) > 1:
        log.warning("no file in %s has %s, so only %s is tried.", folder, DRIVE, chosen[0].spec)
    for file in driving:
        if file not in chosen:
            graded = ", ".join(each.spec for each in chosen)
            log.warning("%s is named like a test, so only %s is graded.", file.spec, graded)
    return chosen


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
    paths = _sorted(folder.rglob("*"), folder)
    for path in filter(_is_special, paths):
        log.warning("left out %s, which is a pipe or a device.", path)
    return [path for path in paths if path.is_file()]


def _sorted(paths: Iterator[Path], root: Path) -> list[Path]:
    """Sort maze2 before maze10. Leave out hidden files and those that tools have made."""

    def wanted(path: Path) -> bool:
        return not any(
            p.startswith(".") or p in _IGNORED_NAMES for p in path.relative_to(root).parts
        )

    def order(path: Path) -> tuple[str, str]:
        return re.sub(r"\d+", lambda n: n[0].zfill(20), str(path).casefold()), str(path)

    return sorted(filter(wanted, paths), key=order)


def _with_unique_names(entries: list[BatchEntry]) -> list[BatchEntry]:
    """Strategies that have the same name are named by their paths instead."""
    counts = Counter(entry.strategy.name for entry in entries)
    return [
        entry._replace(strategy=replace(entry.strategy, name=entry.spec))
        if counts[entry.strategy.name] > 1
        else entry
        for entry in entries
    ]
