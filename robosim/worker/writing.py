"""Notice that a strategy is about to write a file."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class WriteWatcher:
    def __init__(self, on_write: Callable[[], object]) -> None:
        """`on_write` is called before the file is opened."""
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
        if event == "open" and self._is_watching:
            path, _, flags = arguments
            if flags & (os.O_WRONLY | os.O_RDWR) and not isinstance(path, int):
                self._on_write()
