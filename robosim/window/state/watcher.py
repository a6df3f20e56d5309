"""Notice when files are saved.

Checking a few files regularly is cheap. Unlike the system's notifications, it also
works for editors that save by renaming, for links, and on network drives.
"""

from collections.abc import Callable, Iterable
from pathlib import Path

_EVERY = 0.1
"""Seconds between checks. A change counts once the file has stayed the same for that long."""

_Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class Watcher:
    def __init__(self) -> None:
        self._known: dict[Path, _Stamp] = {}
        self._last_seen: dict[Path, _Stamp] = {}
        self._waited = 0.0

    def note(self, path: Path) -> None:
        """The file has just been read or written, so its present state is not a change."""
        self._known[path] = _stamp(path)

    def saved(self, list_files: Callable[[], Iterable[Path]], seconds: float) -> set[Path]:
        """The listed files that have changed. `seconds` have passed since the last call."""
        self._waited += seconds
        if self._waited < _EVERY:
            return set()
        self._waited = 0
        before, self._last_seen = self._last_seen, {path: _stamp(path) for path in list_files()}
        changed = {
            path: stamp
            for path, stamp in self._last_seen.items()
            if stamp != self._known.setdefault(path, stamp) and stamp and stamp == before.get(path)
        }
        self._known |= changed
        return set(changed)
