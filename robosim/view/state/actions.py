"""Everything that a key or a button can do. Buttons, tooltips and the help all read this table."""

from collections.abc import Callable
from typing import NamedTuple

from robosim.view.state.app import App


class Action(NamedTuple):
    keys: tuple[str, ...]
    title: str
    do: Callable[[App], object]
    is_on: Callable[[App], bool] = lambda app: False


GROUPS: dict[str, dict[str, Action]] = {
    "Play": {
        "play": Action(("Space",), "Play or pause", lambda app: app.show.transport.toggle()),
        "step": Action(("→",), "One move on", lambda app: app.show.transport.step(1)),
        "restart": Action(("R",), "Restart", lambda app: app.show.transport.restart()),
        "faster": Action(("↑",), "Faster", lambda app: app.show.transport.change_speed(1)),
        "slower": Action(("↓",), "Slower", lambda app: app.show.transport.change_speed(-1)),
    },
    "Look": {
        "zoom in": Action(("+", "="), "Zoom in", lambda app: app.camera.zoom(1)),
        "zoom out": Action(("-",), "Zoom out", lambda app: app.camera.zoom(-1)),
        "fit": Action(("0",), "Fit the maze", lambda app: app.camera.fit()),
        "follow": Action(
            ("F",),
            "Follow the robot",
            lambda app: app.camera.toggle_following(),
            lambda app: app.camera.following,
        ),
        "help": Action(("?", "F1"), "Help", App.toggle_help),
        "quit": Action(("Q", "Ctrl+Q"), "Quit", App.close),
    },
}
ACTIONS = {name: action for group in GROUPS.values() for name, action in group.items()}
BY_KEY = {key: action for action in ACTIONS.values() for key in action.keys}
