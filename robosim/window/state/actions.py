"""Everything that a key or a button can do. Buttons, menus and the help all read this table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from robosim.core.world.tours import MAX_GOALS
from robosim.replay import stepping
from robosim.replay.code_steps import Step, step_code
from robosim.replay.keys import BINDINGS
from robosim.replay.source import code_position
from robosim.replay.stack import NOT_RECORDED
from robosim.window.state.app import App
from robosim.window.state.dialog import Choice, Dialog
from robosim.window.state.editor import Editor
from robosim.window.state.runs import Mode


class Action(NamedTuple):
    keys: tuple[str, ...]
    title: str
    do: Callable[[App], object]
    is_on: Callable[[App], bool] = lambda app: False
    has_button: Callable[[App], bool] = lambda app: True
    """Whether the playback bar shows it now."""


def _view(keys: tuple[str, ...], title: str, name: str) -> Action:
    return Action(
        keys, title, lambda app: app.views.toggle(name), lambda app: getattr(app.views, name)
    )


def _mode(key: str, title: str, mode: Mode) -> Action:
    return Action(
        (key,), title, lambda app: app.runs.toggle_mode(mode), lambda app: app.runs.mode == mode
    )


def _menu(key: str, title: str, *names: str) -> Action:
    def open_menu(app: App) -> None:
        choices = [
            Choice(a.title, partial(a.do, app), "", partial(a.is_on, app), a.keys[0])
            for a in map(ACTIONS.__getitem__, names)
            if not why_not(a, app)
        ]
        app.dialogs.open(Dialog(title, choices=choices, menu=True))

    return Action((key,), title, open_menu)


def _backtrack(direction: int, app: App) -> None:
    if not app.replay.to_backtrack(direction):
        app.notices.say(f"There is no {'later' if direction > 0 else 'earlier'} backtrack.")


def _code_step(keys: tuple[str, ...], title: str, step: Step, direction: int) -> Action:
    def do(app: App) -> None:
        if not app.replay.runs[0].recording.follows_code:
            app.notices.say("There is no code to step through here.")
            return
        app.views.code = True
        app.notices.say("" if step_code(app.replay, step, direction) else NOT_RECORDED)

    return Action(keys, title, do, has_button=lambda app: app.shows_code)


def _break_on_line(app: App) -> None:
    file, line, _ = code_position(app.replay.runs[0])
    if line and app.shows_code:
        app.views.breakpoints.toggle_line(file, line)
    else:
        app.notices.say("There is no current line. Click a line number to set a breakpoint.")


def _break_on_cell(app: App) -> None:
    if app.pointed_cell:
        app.views.breakpoints.toggle_cell(app.pointed_cell)
    else:
        app.notices.say("Point at an open cell to set a breakpoint on it.")


def _clear_breakpoints(app: App) -> None:
    app.notices.say(
        "Cleared the breakpoints." if app.views.breakpoints else "No breakpoint is set."
    )
    app.views.breakpoints.clear()


def _to_lost_call(app: App) -> None:
    if app.replay.to_lost_call():
        app.views.code = True
    else:
        app.notices.say("No missing step back was found in this run.")


def _toggle_tree(app: App) -> None:
    app.views.tree = not (app.views.tree and app.views.code)
    app.views.code = True


def _toggle_best_path(app: App) -> None:
    app.views.toggle("shortest")
    if app.views.shortest and app.runs.all_goals and len(app.document.world.goals) > MAX_GOALS:
        app.notices.say(f"With more than {MAX_GOALS} goals, the best tour is unknown.")


def _export(suffix: str, app: App) -> None:
    app.dialogs.dismiss()
    app.tasks.add(app.export(app, suffix))


def quit_(app: App) -> None:
    app.tasks.quit_when_done(partial(app.document.confirm_losing_edits, app.close))


_VIEWS = {
    "code": _view(*BINDINGS["code"], "code"),
    "tree": Action(("Y",), "Recursion tree", _toggle_tree, lambda app: app.views.tree),
    "paint": _view(("I",), "Paint and labels", "paint"),
    "heat": _view(("H",), "Heat map of visits", "heat"),
    "fog": _view(("O",), "Fog over unseen cells", "fog"),
    "shortest": Action(("P",), "Best path", _toggle_best_path, lambda app: app.views.shortest),
    "light": _view(*BINDINGS["light"], "light"),
    "large": _view(*BINDINGS["large"], "large"),
    "full screen": _view(("F11",), "Full screen", "full_screen"),
}
GROUPS: dict[str, dict[str, Action]] = {
    "Time": {
        "play": Action(*BINDINGS["play"], lambda app: app.replay.clock.toggle()),
        "reverse": Action(
            *BINDINGS["reverse"],
            lambda app: app.replay.clock.toggle(-1),
            lambda app: app.replay.clock.direction < 0,
        ),
        "step": Action(*BINDINGS["step"], lambda app: stepping.step(app.replay, 1)),
        "back": Action(*BINDINGS["back"], lambda app: stepping.step(app.replay, -1)),
        "line": Action(*BINDINGS["line"], lambda app: app.replay.step_event(1)),
        "line back": Action(*BINDINGS["line back"], lambda app: app.replay.step_event(-1)),
        "next backtrack": Action(*BINDINGS["next backtrack"], partial(_backtrack, 1)),
        "last backtrack": Action(*BINDINGS["last backtrack"], partial(_backtrack, -1)),
        "advance": Action(*BINDINGS["advance"], lambda app: app.replay.advance(1)),
        "go back": Action(*BINDINGS["go back"], lambda app: app.replay.advance(-1)),
        "start": Action(*BINDINGS["start"], lambda app: app.replay.clock.seek(0)),
        "end": Action(*BINDINGS["end"], lambda app: app.replay.clock.seek_end()),
        "restart": Action(*BINDINGS["restart"], lambda app: app.runs.restart()),
        "faster": Action(*BINDINGS["faster"], lambda app: app.replay.clock.change_speed(1)),
        "slower": Action(*BINDINGS["slower"], lambda app: app.replay.clock.change_speed(-1)),
    },
    "Debug": {
        "into": _code_step(*BINDINGS["into"], "into", 1),
        "over": _code_step(*BINDINGS["over"], "over", 1),
        "out": _code_step(*BINDINGS["out"], "out", 1),
        "back into": _code_step(*BINDINGS["back into"], "into", -1),
        "back over": _code_step(*BINDINGS["back over"], "over", -1),
        "back out": _code_step(*BINDINGS["back out"], "out", -1),
        "break on line": Action(("K",), "Breakpoint on this line", _break_on_line),
        "break on cell": Action(("U",), "Breakpoint under the pointer", _break_on_cell),
        "clear breakpoints": Action(
            ("Ctrl+K",),
            "Clear all breakpoints",
            _clear_breakpoints,
            has_button=lambda app: bool(app.views.breakpoints),
        ),
        "lost call": Action(*BINDINGS["lost call"], _to_lost_call),
    },
    "Look": {
        "zoom in": Action(*BINDINGS["zoom in"], lambda app: app.camera.zoom(1)),
        "zoom out": Action(*BINDINGS["zoom out"], lambda app: app.camera.zoom(-1)),
        "fit": Action(*BINDINGS["fit"], lambda app: app.camera.fit()),
        "follow": Action(
            *BINDINGS["follow"],
            lambda app: app.camera.toggle_following(),
            lambda app: app.camera.following,
        ),
        "views": _menu("V", "Views", *_VIEWS),
        **_VIEWS,
        "help": Action(*BINDINGS["help"], lambda app: app.dialogs.toggle_help()),
    },
    "Do": {
        "strategy": Action(("S",), "Pick a strategy", lambda app: app.pickers.pick_strategy()),
        "world": Action(("W",), "Pick a world", lambda app: app.pickers.pick_world()),
        "new": Action(("N",), "New maze", lambda app: app.pickers.pick_new_maze()),
        "race": Action(("A",), "Race", lambda app: app.pickers.pick_racers()),
        "goals": Action(
            ("Ctrl+G",), "Pick which goals count", lambda app: app.pickers.pick_goals()
        ),
        "all goals": Action(
            ("Ctrl+A",),
            "Visit all goals",
            lambda app: app.runs.set_all_goals(not app.runs.all_goals),
            lambda app: app.runs.all_goals,
        ),
        "drive": _mode("D", "Drive it yourself", "drive"),
        "edit": _mode("E", "Edit the maze", "edit"),
        "undo": Action(("Ctrl+Z",), "Undo", lambda app: app.document.edit(Editor.undo)),
        "redo": Action(
            ("Ctrl+Y", "Ctrl+Shift+Z"), "Redo", lambda app: app.document.edit(Editor.redo)
        ),
        "save": Action(("Ctrl+S",), "Save the maze", lambda app: app.document.ask_to_save()),
        "export": _menu("M", "Export", "png", "gif", "page"),
        "png": Action(("X",), "Save this moment as a PNG", partial(_export, ".png")),
        "gif": Action(("G",), "Save the run as a GIF", partial(_export, ".gif")),
        "page": Action(("Z",), "Save a web page", partial(_export, ".html")),
        "quit": Action(("Q", "Ctrl+Q"), "Quit", quit_),
    },
}
ACTIONS = {name: action for group in GROUPS.values() for name, action in group.items()}
BY_KEY = {key: action for action in ACTIONS.values() for key in action.keys}

_NOT_FOR_A_PROGRAM = [
    ACTIONS[name]
    for name in (
        *("strategy", "world", "new", "race", "goals", "all goals"),
        *("drive", "edit", "undo", "redo", "save"),
    )
]
_NEED_A_GOAL = [ACTIONS[name] for name in ("shortest", "fog", "lost call")]
_NEED_A_MAZE = [
    ACTIONS[name]
    for name in (
        *("next backtrack", "last backtrack", "break on cell", "code", "paint", "heat"),
        *("zoom in", "zoom out", "fit", "follow"),
    )
]


def why_not(action: Action, app: App) -> str:
    """Why an action makes no sense in this window; or nothing, if it can be used."""
    if app.runs.is_program and action in _NOT_FOR_A_PROGRAM:
        return "A program has its own maze and its own search. Edit its file, and save it."
    if app.runs.is_program and action in _NEED_A_GOAL:
        return "robosim does not know a program's goal or rules, so it cannot show this."
    return "This program has no maze." if action in _NEED_A_MAZE and not app.has_maze else ""


def perform(action: Action, app: App) -> None:
    if reason := why_not(action, app):
        app.notices.say(reason)
    else:
        action.do(app)


class Actions:
    """The table of actions, applied to one window. A panel needs only this to draw buttons."""

    def __init__(self, app: App) -> None:
        self._app = app

    def do(self, name: str) -> None:
        perform(ACTIONS[name], self._app)

    def applies(self, name: str) -> bool:
        return not why_not(ACTIONS[name], self._app)

    def has_button(self, name: str) -> bool:
        return ACTIONS[name].has_button(self._app)

    def is_on(self, name: str) -> bool:
        return ACTIONS[name].is_on(self._app)
