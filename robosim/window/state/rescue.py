"""Keep a copy of unsaved edits in a file.

The copy is made after every edit, because the program may get no chance to make one as it ends:
when an X display dies, its library ends the process at once.
"""

import logging
from contextlib import suppress
from pathlib import Path
from time import monotonic

from robosim.core.errors import InputError
from robosim.core.world.model import World
from robosim.files import unused, writable_folders
from robosim.window.state.document import Document, file_stem
from robosim.window.state.watcher import FileStamp, stamp_of

_CHECK_EVERY = 1.0
"""Seconds between checks that the copy is still there."""
_log = logging.getLogger("robosim")


class RescueFile:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._path: Path | None = None
        self._stamp: FileStamp | None = None
        self._copied: World | None = None
        """What the file holds."""
        self._checked: World | None = None
        self._checked_at = 0.0
        self._last_message = ""

    def update(self) -> None:
        """Call this at each frame. The copy is removed once the edits are saved or discarded."""
        editor = self._document.editor
        due = editor.world is not self._checked or monotonic() > self._checked_at + _CHECK_EVERY
        if editor.in_stroke:
            return
        if not editor.unsaved:
            self._remove()
        elif due and (path := self._write()):
            self._tell(f"until you save or discard your edits, a copy is kept in {path}.")

    def finish(self) -> None:
        """Call this as the window closes."""
        if not self._document.editor.unsaved:
            self._remove()
        elif path := self._write():
            self._tell(f"your unsaved edits are in {path}.")

    def _write(self) -> Path | None:
        from robosim.saving import save_world

        world, own = self._document.world, self._own_file()
        self._checked, self._checked_at = world, monotonic()
        if own and world is self._copied:
            return own
        name = f"{file_stem(world.name)}-unsaved.txt"
        candidates = [unused(folder / name) for folder in writable_folders()]
        problem = "no folder can be written to."
        for path in [own, *candidates] if own else candidates:
            try:
                save_world(world, path)
            except InputError as error:
                problem = str(error)
                continue
            if path != own:
                self._remove()
            self._path, self._stamp = path, stamp_of(path)
            self._copied = self._checked = world
            return path
        self._tell(f"a copy of your unsaved edits could not be kept: {problem}")
        return None

    def _remove(self) -> None:
        if path := self._own_file():
            with suppress(OSError):
                path.unlink()
        self._path = self._copied = self._checked = None

    def _own_file(self) -> Path | None:
        """The copy, unless it is gone, or the user has since opened it or saved over it."""
        if self._path is None or self._stamp is None or stamp_of(self._path) != self._stamp:
            return None
        opened = [file for file in self._document.opened if file.name == self._path.name]
        return None if self._stamp in map(stamp_of, opened) else self._path

    def _tell(self, message: str) -> None:
        if message != self._last_message:
            _log.warning("%s", message)
        self._last_message = message
