"""A folder with a file, a folder or a repository for each student."""

import re
import sys
from pathlib import Path, PurePosixPath

from robosim.discovery.loading import log
from robosim.lab.submissions.folders import (
    CODE_SUFFIXES,
    UNREADABLE_SUFFIXES,
    WORK_SUFFIXES,
    files_under,
    has_suffix,
    stem_of,
)
from robosim.lab.submissions.programs import may_be_a_strategy, start_of
from robosim.lab.submissions.work import Files, Work, named_files

_USUALLY_SHARED = {"lib", "libs", "helpers", "utils", "common", "data", "mazes", "worlds", "tests"}
_NOT_DATA = (".py.txt", ".ipynb", ".zip")
_IMPORT = re.compile(rb"\b(?:from|import) +(\w[\w., ]*)")
_START_OF_A_PATH = re.compile(rb"""["'](?:\.{0,2}[/\\]+)?([\w-]+)["'/\\]""")


def plain_works(entries: list[Path]) -> list[Work]:
    used = _names_used_by([path for path in entries if has_suffix(path, *CODE_SUFFIXES)])
    shared: Files = {}
    works: list[Work] = []
    by_stem: dict[str, Work] = {}
    for path in entries:
        name = PurePosixPath(path.name)
        if path.is_dir():
            if _is_shared_folder(path, used):
                log.warning("%s holds no strategy, so it is shared and not graded.", name)
                shared |= {name / inner: file for inner, file in named_files(path).items()}
            else:
                works.append(Work(path.name, path.name, named_files(path), path))
        elif not path.is_file():
            log.warning("%s is not a regular file, so it is not graded.", name)
        elif not has_suffix(path, *WORK_SUFFIXES):
            log.warning("%s is not a .py file, so it is not graded.", name)
            shared[name] = path
        elif path.name == "__init__.py" or _is_shared_module(path, used):
            log.warning("%s is a helper module, so it is not graded.", name)
            shared[name] = path
        else:
            stem = stem_of(path)
            work = by_stem.setdefault(stem, Work(stem, stem, home=path.parent, shared=shared))
            work.files[name] = path

    with_folders = {work.student for work in works}
    for work in by_stem.values():
        if work.student in with_folders:
            if all(has_suffix(name, *UNREADABLE_SUFFIXES) for name in work.files):
                continue  # It is a report that belongs to the folder of the same name.
            work.id = str(min(work.files))
        works.append(work)
    return works


def _names_used_by(files: list[Path]) -> set[str]:
    """The modules that these files import, and the folders that they may open."""
    names: set[bytes] = set()
    for path in filter(Path.is_file, files):
        source = start_of(path)
        names.update(re.findall(rb"\w+", b" ".join(_IMPORT.findall(source))))
        names.update(name + b"/" for name in _START_OF_A_PATH.findall(source))
    return {name.decode() for name in names} - sys.stdlib_module_names


def _is_shared_module(path: Path, used: set[str]) -> bool:
    is_wanted = path.stem in used or path.stem in _USUALLY_SHARED
    return path.suffix == ".py" and is_wanted and not may_be_a_strategy(path)


def _is_shared_folder(folder: Path, used: set[str]) -> bool:
    name = folder.name
    is_wanted = name in used or f"{name}/" in used or name.lower() in _USUALLY_SHARED
    return is_wanted and not (folder / ".git").exists() and not holds_work(folder)


def holds_work(folder: Path) -> bool:
    return any(map(is_work, files_under(folder)))


def is_work(path: Path) -> bool:
    """Whether a file is some student's own, and so is not copied for their classmates."""
    return may_be_a_strategy(path) if has_suffix(path, ".py") else has_suffix(path, *_NOT_DATA)
