"""Notice that a strategy is about to change a file."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_EVENTS = {
    *("open", "os.remove", "os.rename", "os.truncate", "sqlite3.connect"),
    # What another program writes cannot be seen, so starting one counts as writing.
    *("subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn"),
}
"""Python's audit events that may change a file."""


class WriteWatcher:
    def __init__(self, on_write: Callable[[], object]) -> None:
        """`on_write` is called before the file is changed."""
        self._on_write = on_write
        self._is_installed = self._is_watching = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        if not self._is_installed:  # Python cannot remove an audit hook, so one serves all runs.
            self._install()
        self._is_installed = self._is_watching = True
        try:
            yield
        finally:
            self._is_watching = False

    def _install(self) -> None:
        # Even `id()` is an event. Python calls a plain function much more quickly than a method.
        def on_event(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _EVENTS and self._is_watching and _is_a_change(event, arguments):
                self._on_write()

        sys.addaudithook(on_event)


def _is_a_change(event: str, arguments: tuple[Any, ...]) -> bool:
    if event != "open":
        return True
    path, _, flags = arguments
    return bool(flags & (os.O_WRONLY | os.O_RDWR)) and not isinstance(path, int)
