"""Find out whether a run has changed the files in a folder."""

import os
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

FolderState = set[tuple[str, int]]
"""The name and the date of each thing in a folder, at any depth."""

_MOST_ENTRIES = 5_000
"""The current folder may be a whole disk, so only this many of its nearest entries are examined."""


def state_of(folder: Path) -> FolderState:
    return set(_entries(folder))


def state_of_current_folder() -> FolderState:
    """Python's cache of bytecode is left out, because programs may share it safely."""
    nearest = islice(_entries(Path()), _MOST_ENTRIES)
    return {(name, date) for name, date in nearest if "__pycache__" not in name}


def _entries(top: Path) -> Iterator[tuple[str, int]]:
    """The nearest come first. A folder's date is given as 0, because its files are listed too."""
    folders = deque([str(top)])
    while folders:
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                    yield entry.path, 0
                else:
                    yield entry.path, entry.stat(follow_symlinks=False).st_mtime_ns
