"""Notice when files are saved.

Asking after a handful of files costs next to nothing, and unlike the system's notifications it
works alike for editors that save by renaming, for links, and on network drives.
"""

from collections.abc import Iterable
from pathlib import Path

_EVERY = 0.1
"""Seconds between looks. A change counts once the file has stayed the same for that long."""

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
        """The file has just been read or written, so what it holds now is no news."""
        self._known[path] = _stamp(path)

    def saved(self, paths: Iterable[Path], seconds: float) -> set[Path]:
        """Those of some files that have changed. `seconds` have passed since the last call."""
        self._waited += seconds
        if self._waited < _EVERY:
            return set()
        self._waited = 0
        before, self._last_seen = self._last_seen, {path: _stamp(path) for path in paths}
        changed = {
            path: stamp
            for path, stamp in self._last_seen.items()
            if stamp != self._known.setdefault(path, stamp) and stamp and stamp == before.get(path)
        }
        self._known |= changed
        return set(changed)
