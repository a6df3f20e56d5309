"""A question for the user: any of a message, a list of choices, fields to type in, and buttons."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple


class Choice(NamedTuple):
    label: str
    do: Callable[[], object]
    about: str = ""
    is_on: Callable[[], bool] = lambda: False
    key: str = ""


@dataclass
class Field:
    label: str
    text: str
    digits: bool = False
    selected: bool = True
    """Whether the text is selected, so that typing replaces it."""


@dataclass
class Dialog:
    title: str
    message: str = ""
    choices: list[Choice] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    buttons: list[Choice] = field(default_factory=list)
    """Enter presses the first."""
    menu: bool = False
    """Whether it is a menu under the top bar, which leaves the maze visible."""
    cursor: int = 0
    top: int = 0
    """The first choice in view."""
    focus: int = 0
    problem: str = ""
    typed: str = ""

    def key(self, name: str, text: str) -> None:
        steps = {"↑": -1, "↓": 1, "PageUp": -8, "PageDown": 8, "Home": -9999, "End": 9999}
        if shortcuts := [
            choice for choice in (*self.choices, *self.buttons) if name and choice.key == name
        ]:
            shortcuts[0].do()
        elif name in steps:
            self.move(steps[name])
            self.typed = ""
        elif name == "Enter" and self.buttons:
            self.buttons[0].do()
        elif name in ("Enter", "Space") and self.choices:
            self.choose(self.cursor)
        elif name == "Tab" and self.fields:
            self.focus_on((self.focus + 1) % len(self.fields))
        elif self.fields and (name == "Backspace" or text.isdigit() or not self.choices):
            self._type(self.fields[self.focus], name, text)
        elif text:
            self._find((name if len(name) == 1 else text).lower())

    def move(self, rows: int) -> None:
        self.cursor = max(0, min(self.cursor + rows, len(self.choices) - 1))

    def keep_cursor_in_view(self, rows: int) -> None:
        """`rows` is how many choices fit in the panel."""
        top = max(self.top, self.cursor + 1 - rows)
        self.top = max(0, min(top, self.cursor, len(self.choices) - rows))

    def scroll(self, rows: int, steps: int) -> None:
        self.top = max(0, min(self.top - 2 * steps, len(self.choices) - rows))
        self.cursor = min(max(self.cursor, self.top), self.top + rows - 1)

    def choose(self, row: int) -> None:
        self.cursor, self.typed = row, ""
        self.choices[row].do()

    def focus_on(self, number: int) -> None:
        self.focus, self.fields[number].selected = number, True

    def _type(self, entry: Field, name: str, text: str) -> None:
        kept = "" if entry.selected else entry.text
        if name == "Backspace":
            entry.text, entry.selected = kept[:-1], False
        elif text and (not entry.digits or (text in "0123456789" and len(kept) < 8)):
            entry.text, entry.selected = kept + text, False

    def _find(self, letter: str) -> None:
        """Typing the start of a choice's name moves to it."""
        for typed in (self.typed + letter, letter):
            rows = [n for n, c in enumerate(self.choices) if c.label.lower().startswith(typed)]
            if rows:
                self.cursor, self.typed = rows[0], typed
                return


class Dialogs:
    """What covers the window: a dialog, the help, or nothing."""

    def __init__(self) -> None:
        self.current: Dialog | None = None
        self.help_open = False

    def open(self, dialog: Dialog) -> None:
        self.current = dialog

    def reopen(self, dialog: Dialog, problem: str) -> None:
        """Show a dialog again, with what was wrong with the answer."""
        dialog.problem = problem
        self.open(dialog)

    def show_error(self, problem: str) -> None:
        self.open(Dialog("That did not work", problem, buttons=[Choice("OK", self.dismiss)]))

    def toggle_help(self) -> None:
        self.help_open = not self.help_open

    def close_dialog(self) -> None:
        self.current = None

    def dismiss(self) -> None:
        """Close both the dialog and the help."""
        self.current, self.help_open = None, False
