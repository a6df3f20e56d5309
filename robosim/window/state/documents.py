"""Open, reload and save worlds, without ever losing an edit silently."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from robosim.adapters import find_strategy
from robosim.core.errors import InputError
from robosim.core.world.model import World
from robosim.discovery.worlds import open_world, world_file
from robosim.files import check_output, current_folder, reporting, unused, writable_folders
from robosim.window.setup import Origin
from robosim.window.state.app import App
from robosim.window.state.dialog import Choice, Dialog, Field


def file_stem(*names: str) -> str:
    """A name for a file, made of the names of worlds and strategies."""
    bare = (re.sub(r"\.\w{1,4}$", "", Path(name).name) for name in names)
    return re.sub(r"\W+", "-", " ".join(bare)).strip("-")[:80] or "maze"


def new_file(name: str) -> Path:
    """A path that is not taken: in the current folder, unless that is gone or read-only."""
    folders = writable_folders()
    here = not folders or folders[0] == current_folder()
    return unused(Path(name) if here else folders[0] / name)


def complain(app: App, problem: str) -> None:
    app.dialog = Dialog("That did not work", problem, buttons=[Choice("OK", app.dismiss)])


def guard(app: App, then: Callable[[], object], why: str = "The maze has unsaved edits.") -> None:
    """Do something that would lose the edits, once the user has saved or given them up."""

    def discard() -> None:
        app.dismiss()
        app.editor.saved = app.world
        then()

    app.dismiss()
    if not app.editor.unsaved:
        then()
        return
    buttons = [
        Choice("Save…", partial(ask_to_save, app, then)),
        Choice("Discard (D)", discard, key="D"),
        Choice("Keep editing", app.dismiss),
    ]
    app.dialog = Dialog("Save your edits?", why, buttons=buttons)


def open_spec(app: App, spec: str, failed: Callable[[str], object] | None = None) -> None:
    """Show the world that a name, a path or a generator's spec stands for."""
    read, file = partial(open_world, app.catalog, spec), world_file(spec)
    origin = app.opened.get(file, Origin(file, read)) if file else None

    def use(world: World) -> None:
        guard(app, partial(app.use_world, world, origin))

    app.dismiss()
    app.load(origin.read if origin else read, use, failed or partial(complain, app))


def drop(app: App, name: str) -> None:
    if not name.lower().endswith(".py"):
        open_spec(app, name)
        return
    try:
        app.use_strategies((find_strategy(app.catalog, name),))
    except InputError as error:
        complain(app, str(error))


def follow_file(app: App) -> None:
    """Read the world's file again if it was saved, once no other question is waiting."""
    origin = app.origin
    if not (app.world_file_changed and origin) or app.dialog or app.editor.in_stroke:
        return
    app.world_file_changed = False

    def use(world: World) -> None:
        def take() -> None:
            app.use_world(world, origin)
            app.say(f"Reloaded {origin.file.name}.")

        app.world_problem = ""
        if world != app.editor.saved:
            guard(
                app, take, f"{origin.file.name} has changed, and the maze here has unsaved edits."
            )

    app.load(origin.read, use, partial(setattr, app, "world_problem"))


def ask_to_save(app: App, then: Callable[[], object] = lambda: None) -> None:
    name = Field("File", str(_suggestion(app)))

    def save(force: bool) -> None:
        try:
            path = Path(name.text.strip()).expanduser()
            with reporting(path):
                taken = path.is_file()
            if taken and not force:
                choices = [
                    Choice("Back", ask_again),
                    Choice("Replace (R)", partial(save, True), key="R"),
                ]
                app.dialog = Dialog("Replace the file?", f"{path} exists.", buttons=choices)
                return
            _save(app, path)
        except (InputError, RuntimeError, ValueError) as error:
            dialog.problem = str(error)
            ask_again()
        else:
            app.dismiss()
            then()

    def ask_again() -> None:
        app.dialog = dialog

    buttons = [Choice("Save", partial(save, False)), Choice("Cancel", app.dismiss)]
    folder = current_folder()
    where = f"In {folder}." if folder else "The current folder is gone, so give a full path."
    where += " A name ending in .png saves a picture."
    app.dialog = dialog = Dialog("Save the maze", where, fields=[name], buttons=buttons)


def _suggestion(app: App) -> Path:
    stem = file_stem(app.world.name)
    return new_file(f"{stem if 'edited' in stem else stem + '-edited'}.txt")


def _save(app: App, path: Path) -> None:
    from robosim.saving import save_world

    check_output(path, force=True)
    save_world(app.world, path)
    app.editor.saved = app.editor.world = replace(app.world, name=str(path))
    app.origin = Origin(path, partial(open_world, app.catalog, str(path.absolute())))
    app.opened[path] = app.origin
    app.watcher.note(path)
    app.say(f"Saved {path}.")
