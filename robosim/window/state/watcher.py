"""Notice when files are saved.

Checking a few files regularly is cheap. Unlike the system's notifications, it also
works for editors that save by renaming, for links, and on network drives.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

_EVERY = 0.01
"""Seconds between checks. A change counts once the file has stayed the same for that long."""
_MOST_SHARE_OF_TIME, _LONGEST_PAUSE = 0.05, 0.1
"""Where checking is slow, as on a network drive, it is done less often."""
_EMPTY_FOR = 0.25
"""Seconds before an empty file counts as saved. Many editors empty a file before they write it."""


class FileStamp(NamedTuple):
    time: int
    size: int
    inode: int


def stamp_of(path: Path) -> FileStamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return FileStamp(status.st_mtime_ns, status.st_size, status.st_ino)


class Watcher:
    def __init__(self) -> None:
        self._known: dict[Path, FileStamp | None] = {}
        self._last_seen: dict[Path, tuple[FileStamp | None, float]] = {}
        """Each file's latest state, and when that state was first seen."""
        self._now = self._next_check = 0.0

    def note(self, path: Path) -> None:
        """The file has just been read or written, so its present state is not a change."""
        self._known[path] = stamp_of(path)

    def saved(self, list_files: Callable[[], Iterable[Path]], seconds: float) -> set[Path]:
        """The listed files that have changed. `seconds` have passed since the last call."""
        self._now += seconds
        if self._now < self._next_check:
            return set()
        began = perf_counter()
        changed = {path for path in list_files() if self._was_saved(path)}
        pause = (perf_counter() - began) / _MOST_SHARE_OF_TIME
        self._next_check = self._now + min(max(_EVERY, pause), _LONGEST_PAUSE)
        return changed

    def _was_saved(self, path: Path) -> bool:
        stamp = stamp_of(path)
        if path not in self._last_seen or self._last_seen[path][0] != stamp:
            self._last_seen[path] = stamp, self._now
        if stamp == self._known.setdefault(path, stamp) or stamp is None:
            return False
        if self._now < self._last_seen[path][1] + (_EVERY if stamp.size else _EMPTY_FOR):
            return False
        self._known[path] = stamp
        return True
