"""The open world. It is opened, edited, reloaded and saved, and no edit is lost silently."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from robosim.core.errors import InputError
from robosim.core.world.model import World
from robosim.discovery.worlds import open_world, world_file
from robosim.files import check_output, current_folder, reporting, unused, writable_folders
from robosim.window import Origin, Setup
from robosim.window.state.dialog import Choice, Dialog, Dialogs, Field
from robosim.window.state.editor import Editor
from robosim.window.state.notices import Notices, Tasks
from robosim.window.state.watcher import Watcher


def file_stem(*names: str) -> str:
    """A name for a file, made of the names of worlds and strategies."""
    bare = (re.sub(r"\.\w{1,4}$", "", Path(name).name) for name in names)
    return re.sub(r"\W+", "-", " ".join(bare)).strip("-")[:80] or "maze"


def new_file(name: str) -> Path:
    """A path that is not taken: in the current folder, unless that is gone or read-only."""
    folders = writable_folders()
    here = not folders or folders[0] == current_folder()
    return unused(Path(name) if here else folders[0] / name)


class Document:
    def __init__(
        self,
        setup: Setup,
        dialogs: Dialogs,
        notices: Notices,
        tasks: Tasks,
        on_change: Callable[[], object],
    ) -> None:
        """`on_change` is called after the world has been edited or replaced."""
        self.editor = Editor(setup.world)
        self.origin = setup.origin
        self.opened = {setup.origin.file: setup.origin} if setup.origin else {}
        """Every file that has been open here, so that it is read again with the same options."""
        self.problem = ""
        """Why the world's file could not be read again."""
        self._catalog, self._on_change = setup.catalog, on_change
        self._dialogs, self._notices, self._tasks = dialogs, notices, tasks
        self._watcher = Watcher()
        self._file_changed = False
        if setup.origin:
            self._watcher.note(setup.origin.file)

    @property
    def world(self) -> World:
        return self.editor.world

    def edit(self, change: Callable[[Editor], object]) -> None:
        before, was_drawing = self.world, self.editor.in_stroke
        change(self.editor)
        if self.world != before or was_drawing != self.editor.in_stroke:
            self._on_change()

    def open(self, spec: str, failed: Callable[[str], object] | None = None) -> None:
        """Open the world that a name, a path or a generator's spec stands for."""
        read, file = partial(open_world, self._catalog, spec), world_file(spec)
        origin = self.opened.get(file, Origin(file, read)) if file else None

        def loaded(world: World) -> None:
            self.confirm_losing_edits(partial(self.replace_world, world, origin))

        self._dialogs.dismiss()
        self._tasks.load_world(
            origin.read if origin else read, loaded, failed or self._dialogs.show_error
        )

    def reload_if_saved(self, seconds: float) -> bool:
        """Read the file again if it was saved. Returns whether a save has just been noticed.

        Reading waits while a dialog is open or the user is drawing.
        """
        origin = self.origin
        if origin is None:
            return False
        if self._file_changed and not self._dialogs.current and not self.editor.in_stroke:
            self._file_changed = False
            self._tasks.load_world(origin.read, partial(self._reloaded, origin), self._not_reloaded)
        saved = bool(self._watcher.saved(lambda: [origin.file], seconds))
        self._file_changed |= saved
        return saved

    def confirm_losing_edits(
        self, then: Callable[[], object], why: str = "The maze has unsaved edits."
    ) -> None:
        """Call `then`, but first let the user save or discard any unsaved edits."""

        def discard() -> None:
            self._dialogs.dismiss()
            self.editor.mark_discarded()
            then()

        self._dialogs.dismiss()
        if not self.editor.unsaved:
            then()
            return
        buttons = [
            Choice("Save…", partial(self.ask_to_save, then)),
            Choice("Discard (D)", discard, key="D"),
            Choice("Keep editing", self._dialogs.dismiss),
        ]
        self._dialogs.open(Dialog("Save your edits?", why, buttons=buttons))

    def ask_to_save(self, then: Callable[[], object] = lambda: None) -> None:
        dialogs, name = self._dialogs, Field("File", str(self._suggested_path()))

        def save(force: bool) -> None:
            try:
                path = Path(name.text.strip()).expanduser()
                with reporting(path):
                    taken = path.is_file()
                if taken and not force:
                    choices = [
                        Choice("Back", partial(dialogs.open, dialog)),
                        Choice("Replace (R)", partial(save, True), key="R"),
                    ]
                    dialogs.open(Dialog("Replace the file?", f"{path} exists.", buttons=choices))
                    return
                self._save(path)
            except (InputError, RuntimeError, ValueError) as error:
                dialogs.reopen(dialog, str(error))
            else:
                dialogs.dismiss()
                then()

        buttons = [Choice("Save", partial(save, False)), Choice("Cancel", dialogs.dismiss)]
        folder = current_folder()
        where = f"In {folder}." if folder else "The current folder is gone, so give a full path."
        where += " A name ending in .png saves a picture."
        dialog = Dialog("Save the maze", where, fields=[name], buttons=buttons)
        dialogs.open(dialog)

    def replace_world(self, world: World, origin: Origin | None) -> None:
        if origin:
            self.opened[origin.file] = origin
        self.editor, self.origin, self.problem = Editor(world), origin, ""
        self._on_change()

    def _reloaded(self, origin: Origin, world: World) -> None:
        def use_it() -> None:
            self.replace_world(world, origin)
            self._notices.say(f"Reloaded {origin.file.name}.")

        self.problem = ""
        if world != self.editor.saved:
            why = f"{origin.file.name} has changed, and the maze here has unsaved edits."
            self.confirm_losing_edits(use_it, why)

    def _not_reloaded(self, problem: str) -> None:
        self.problem = problem

    def _suggested_path(self) -> Path:
        stem = file_stem(self.world.name)
        return new_file(f"{stem}.txt" if "edited" in stem else f"{stem}-edited.txt")

    def _save(self, path: Path) -> None:
        from robosim.saving import save_world

        check_output(path, force=True)
        save_world(self.world, path)
        self.editor.mark_saved(str(path))
        self.origin = Origin(path, partial(open_world, self._catalog, str(path.absolute())))
        self.opened[path] = self.origin
        self._watcher.note(path)
        self._notices.say(f"Saved {path}.")
