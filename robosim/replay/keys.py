"""The keys that the window and the web page have in common."""

from typing import NamedTuple


class Binding(NamedTuple):
    keys: tuple[str, ...]
    title: str


BINDINGS = {
    "play": Binding(("Space", "F5"), "Play or pause"),
    "reverse": Binding(("B",), "Play backwards"),
    "step": Binding(("→",), "One move on"),
    "back": Binding(("←",), "One move back"),
    "line": Binding((".",), "One line on"),
    "line back": Binding((",",), "One line back"),
    "next backtrack": Binding(("]",), "Next backtrack"),
    "last backtrack": Binding(("[",), "Previous backtrack"),
    "advance": Binding(("PageDown",), "On, for presenters"),
    "go back": Binding(("PageUp",), "Back, for presenters"),
    "start": Binding(("Home",), "To the start"),
    "end": Binding(("End",), "To the end"),
    "restart": Binding(("R",), "Restart"),
    "faster": Binding(("↑",), "Faster"),
    "slower": Binding(("↓",), "Slower"),
    "into": Binding(("F7",), "Step into"),
    "over": Binding(("F8",), "Step over"),
    "out": Binding(("F9",), "Step out"),
    "back into": Binding(("Shift+F7",), "Step back into"),
    "back over": Binding(("Shift+F8",), "Step back over"),
    "back out": Binding(("Shift+F9",), "Step back out"),
    "lost call": Binding(("J",), "To a missing step back"),
    "zoom in": Binding(("+", "="), "Zoom in"),
    "zoom out": Binding(("-",), "Zoom out"),
    "fit": Binding(("0",), "Fit the maze"),
    "follow": Binding(("F",), "Follow the robot"),
    "code": Binding(("C",), "Code and call stack"),
    "light": Binding(("T",), "Light theme"),
    "large": Binding(("L",), "Larger text"),
    "help": Binding(("?", "F1"), "Help"),
}
