"""A student's own copy of their folder, to run in. Nothing that a run writes there is kept."""

import os
import shutil
import sys
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from robosim.adapters import Adapter
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.discovery.loading import log
from robosim.lab.folder_state import state_of
from robosim.lab.submissions.folders import (
    MOST_BYTES,
    MOST_FILES,
    TEMPORARY_PREFIX,
    UNREADABLE_SUFFIXES,
    files_under,
    has_suffix,
    is_made_by_a_tool,
    within_the_limits,
)
from robosim.lab.submissions.notebooks import place_in_notebook
from robosim.lab.submissions.plain_folder import holds_work, is_work

_DATE_OF_COPIES = 1_000_000_000
"""The date that copies get, so that a change shows even where dates are not exact."""


class PrivateFolder:
    def __init__(self, strategy: Adapter, class_folder: Path, temporary_folder: Path) -> None:
        """The strategy's file is in `class_folder`, or in the student's folder within it."""
        self._file = file = strategy.path or Path()
        inside = file.relative_to(class_folder) if file.is_relative_to(class_folder) else Path()
        if len(inside.parts) > 1:
            self._original = class_folder / inside.parts[0]
            files = files_under(self._original)
        else:
            self._original = file.parent
            files = _files_that_are_not_submissions(file.parent)
        self._files = _within_the_limits(file, files, strategy.name)
        self._temporary_folder = temporary_folder
        self._given = strategy
        self._make_copy()

    def reset(self) -> None:
        """Make a new copy, if the last run changed this one."""
        if state_of(self._copy) != self._state:
            self.remove()
            self._make_copy()

    def remove(self) -> None:
        shutil.rmtree(self._copy, ignore_errors=True)

    def with_original_paths(self, run: Run) -> Run:
        """The same run, with messages that name the student's files and not their copies."""
        if not run.ending.fault:
            return run
        ending = run.ending
        place = place_in_notebook(Path(ending.file), ending.line)
        message = f"{ending.message} ({place})" if place else ending.message
        ending = replace(
            ending,
            file=self._naming_originals(ending.file),
            message=self._naming_originals(message),
            traceback=self._naming_originals(ending.traceback),
        )
        return replace(run, ending=ending)

    def name_originals_in(self, recording: Recording) -> None:
        """Make a recording of the copy name the student's own files."""
        recording.trace.texts = [self._naming_originals(text) for text in recording.trace.texts]
        recording.main_file = self._naming_originals(str(self.strategy.path))
        recording.sources = {
            self._naming_originals(file): text for file, text in recording.sources.items()
        }

    def _naming_originals(self, text: str) -> str:
        """Files that were unpacked will soon be gone, so they are named without their folder."""
        if any(part.startswith(TEMPORARY_PREFIX) for part in self._original.parts):
            return text.replace(f"{self._copy}{os.sep}", "").replace(str(self._copy), ".")
        return text.replace(str(self._copy), str(self._original))

    def _make_copy(self) -> None:
        self._copy = Path(tempfile.mkdtemp(dir=self._temporary_folder)).resolve()
        for file in self._files:
            with suppress(OSError):  # A strategy that needs an unreadable file fails to open it.
                target = self._copy / file.relative_to(self._original)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
                os.utime(target, (0, _DATE_OF_COPIES))
        self._state = state_of(self._copy)
        path = self._copy / self._file.relative_to(self._original)
        self.strategy = self._given.moved_to(path)
        """The copy of the strategy."""


def _files_that_are_not_submissions(folder: Path) -> list[Path]:
    """Data and helper modules, which all students whose files lie in this folder share."""
    shared = []
    for path in folder.iterdir():
        # A classmate's broken `random.py` must not replace the standard module for everyone.
        if path.name.removesuffix(".py") in sys.stdlib_module_names:
            continue
        if path.is_file():
            shared += [] if is_work(path) or has_suffix(path, *UNREADABLE_SUFFIXES) else [path]
        elif path.is_dir() and not is_made_by_a_tool(path.name) and not holds_work(path):
            shared += files_under(path)
    return shared


def _within_the_limits(strategy: Path, files: list[Path], student: str) -> list[Path]:
    kept, rest = within_the_limits([path for path in files if path != strategy])
    if rest:
        limit = f"{MOST_BYTES // 2**20} MB and {MOST_FILES:,} files"
        message = "%s runs without %s or any larger file: the limit is %s."
        log.warning(message, student, rest[0], limit)
    return [strategy, *kept]
