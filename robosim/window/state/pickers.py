"""The lists from which strategies, worlds and new mazes are chosen."""

import random
from functools import partial

from robosim.adapters import Adapter
from robosim.adapters.hook import HookAdapter
from robosim.discovery.plugin import DRIVE, GENERATE
from robosim.discovery.worlds import SPEC, bundled_worlds, describe_worlds
from robosim.window.setup import MAX_RACERS
from robosim.window.state.app import App
from robosim.window.state.dialog import Choice, Dialog, Field
from robosim.window.state.documents import open_spec


def _strategies(app: App) -> list[Adapter]:
    """Those that came by path, then the rest."""
    found = sorted(map(HookAdapter.of, app.catalog.offering(DRIVE)), key=lambda plugin: plugin.name)
    return list(dict.fromkeys([*(p for p in app.met if p not in found), *found]))


def _cursor(dialog: Dialog) -> Dialog:
    dialog.cursor = next((n for n, choice in enumerate(dialog.choices) if choice.is_on()), 0)
    return dialog


def pick_strategy(app: App) -> None:
    choices = [
        Choice(
            plugin.name,
            partial(app.use_strategies, (plugin,)),
            plugin.description,
            partial(app.strategies.__contains__, plugin),
        )
        for plugin in _strategies(app)
    ]
    app.dialog = _cursor(Dialog("Strategy", "Or drop a .py file on the window.", choices))


def pick_racers(app: App) -> None:
    chosen = list(app.strategies)

    def toggle(plugin: Adapter) -> None:
        dialog.problem = ""
        if plugin in chosen:
            chosen.remove(plugin)
        elif len(chosen) < MAX_RACERS:
            chosen.append(plugin)
        else:
            dialog.problem = "Six is the most. Untick one first."

    def start() -> None:
        if len(chosen) < 2:
            dialog.problem = "A race needs two at least."
        else:
            app.use_strategies(tuple(chosen))

    choices = [
        Choice(p.name, partial(toggle, p), p.description, partial(chosen.__contains__, p))
        for p in _strategies(app)
    ]
    hint = "Tick two to six, by click or with Space. The fewest moves wins."
    app.dialog = dialog = _cursor(Dialog("Race", hint, choices, buttons=[Choice("Race", start)]))


def pick_world(app: App) -> None:
    own = [
        (str(file), "Your file.") for file in app.opened if file not in bundled_worlds().values()
    ]
    choices = [
        Choice(name, partial(open_spec, app, name), about, partial(app.world.name.__eq__, name))
        for name, about in [*own, *sorted(describe_worlds().items())]
    ]
    app.dialog = _cursor(Dialog("World", "Or drop a maze file on the window.", choices))


def pick_new_maze(app: App) -> None:
    made = SPEC.fullmatch(app.world.name)
    kind, width, height = (
        made.group("kind", "width", "height") if made else ("backtracker", "20", "14")
    )
    seed = str(random.SystemRandom().randrange(1, 10_000))
    fields = [Field("Width", width, True), Field("Height", height, True), Field("Seed", seed, True)]
    kinds = sorted(app.catalog.offering(GENERATE), key=lambda plugin: plugin.name)

    def is_chosen(row: int) -> bool:
        return dialog.cursor == row

    def ask_again(problem: str) -> None:
        app.dialog, dialog.problem = dialog, problem

    def generate() -> None:
        width, height, seed = (entry.text or "0" for entry in fields)
        open_spec(app, f"{kinds[dialog.cursor].name}:{width}x{height}:{seed}", ask_again)

    choices = [
        Choice(plugin.name, lambda: None, plugin.description, partial(is_chosen, row))
        for row, plugin in enumerate(kinds)
    ]
    app.dialog = dialog = Dialog("New maze", "", choices, fields, [Choice("Generate", generate)])
    dialog.cursor = next((n for n, plugin in enumerate(kinds) if plugin.name == kind), 0)
