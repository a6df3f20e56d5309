"""Notice that a strategy is about to change a file."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_CHANGES = frozenset({"os.remove", "os.rename", "os.truncate", "sqlite3.connect"})
"""Python's audit events that change a file without opening it for writing."""
_OTHER_PROGRAMS = frozenset({"subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn"})
"""What another program writes cannot be seen, so starting one counts as writing."""


class WriteWatcher:
    def __init__(self, on_write: Callable[[], object]) -> None:
        """`on_write` is called before the file is changed."""
        self._on_write = on_write
        self._is_installed = self._is_watching = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        if not self._is_installed:  # Python cannot remove an audit hook, so one serves all runs.
            sys.addaudithook(self._on_event)
        self._is_installed = self._is_watching = True
        try:
            yield
        finally:
            self._is_watching = False

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._is_watching:
            return
        if event == "open":
            path, _, flags = arguments
            if flags & (os.O_WRONLY | os.O_RDWR) and not isinstance(path, int):
                self._on_write()
        elif event in _CHANGES or event in _OTHER_PROGRAMS:
            self._on_write()
