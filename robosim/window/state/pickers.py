"""The ways to choose strategies and worlds: from lists, or by dropping a file on the window."""

import random
from functools import partial

from robosim.adapters import Adapter, find_strategy
from robosim.adapters.hook import HookAdapter
from robosim.core.errors import InputError
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, GENERATE
from robosim.discovery.worlds import SPEC, bundled_worlds, describe_worlds
from robosim.window import MAX_RACERS
from robosim.window.state.dialog import Choice, Dialog, Dialogs, Field
from robosim.window.state.document import Document
from robosim.window.state.runs import Runs


class Pickers:
    def __init__(self, catalog: Catalog, dialogs: Dialogs, document: Document, runs: Runs) -> None:
        self._catalog, self._dialogs, self._document, self._runs = catalog, dialogs, document, runs

    def drop_file(self, name: str) -> None:
        if not name.lower().endswith(".py"):
            self._document.open(name)
            return
        try:
            self._run((find_strategy(self._catalog, name),))
        except InputError as error:
            self._dialogs.show_error(str(error))

    def pick_strategy(self) -> None:
        choices = [
            Choice(
                strategy.name,
                partial(self._run, (strategy,)),
                strategy.description,
                partial(self._runs.strategies.__contains__, strategy),
            )
            for strategy in self._strategies()
        ]
        self._open_list(Dialog("Strategy", "Or drop a .py file on the window.", choices))

    def pick_racers(self) -> None:
        chosen = list(self._runs.strategies)

        def toggle(strategy: Adapter) -> None:
            problem = ""
            if strategy in chosen:
                chosen.remove(strategy)
            elif len(chosen) < MAX_RACERS:
                chosen.append(strategy)
            else:
                problem = "A race takes six strategies at most. Untick one first."
            self._dialogs.reopen(dialog, problem)

        def start() -> None:
            if len(chosen) < 2:
                self._dialogs.reopen(dialog, "A race needs at least two strategies.")
            else:
                self._run(tuple(chosen))

        choices = [
            Choice(s.name, partial(toggle, s), s.description, partial(chosen.__contains__, s))
            for s in self._strategies()
        ]
        hint = "Tick two to six, by click or with Space. The fewest moves wins."
        if self._document.world.costs:
            hint = "Tick two to six, by click or with Space. The lowest cost wins."
        dialog = Dialog("Race", hint, choices, buttons=[Choice("Race", start)])
        self._open_list(dialog)

    def pick_world(self) -> None:
        document, bundled = self._document, bundled_worlds().values()
        own = [(str(file), "Your file.") for file in document.opened if file not in bundled]
        is_open = document.world.name.__eq__
        choices = [
            Choice(name, partial(document.open, name), about, partial(is_open, name))
            for name, about in [*own, *sorted(describe_worlds().items())]
        ]
        self._open_list(Dialog("World", "Or drop a maze file on the window.", choices))

    def pick_goals(self) -> None:
        def choice(label: str, about: str, all_goals: bool) -> Choice:
            def choose() -> None:
                self._dialogs.close_dialog()
                self._runs.set_all_goals(all_goals)

            return Choice(label, choose, about, lambda: self._runs.all_goals == all_goals)

        choices = [
            choice("any one", "The maze is solved at the first goal.", False),
            choice("all", "The robot must visit every goal, in any order.", True),
        ]
        self._open_list(Dialog("Goals", "Ctrl+A changes from one to the other.", choices))

    def pick_new_maze(self) -> None:
        spec = SPEC.fullmatch(self._document.world.name)
        kind, width, height = (
            spec.group("kind", "width", "height") if spec else ("backtracker", "20", "14")
        )
        seed = str(random.SystemRandom().randrange(1, 10_000))
        numbers = {"Width": width, "Height": height, "Seed": seed}
        fields = [Field(label, text, digits=True) for label, text in numbers.items()]
        kinds = sorted(self._catalog.offering(GENERATE), key=lambda plugin: plugin.name)

        def is_chosen(row: int) -> bool:
            return dialog.cursor == row

        def generate() -> None:
            width, height, seed = (entry.text or "0" for entry in fields)
            spec = f"{kinds[dialog.cursor].name}:{width}x{height}:{seed}"
            self._document.open(spec, partial(self._dialogs.reopen, dialog))

        choices = [
            Choice(plugin.name, lambda: None, plugin.description, partial(is_chosen, row))
            for row, plugin in enumerate(kinds)
        ]
        cursor = next((row for row, plugin in enumerate(kinds) if plugin.name == kind), 0)
        buttons = [Choice("Generate", generate)]
        dialog = Dialog("New maze", "", choices, fields, buttons, cursor=cursor)
        self._dialogs.open(dialog)

    def _run(self, strategies: tuple[Adapter, ...]) -> None:
        self._dialogs.close_dialog()
        self._runs.use_strategies(strategies)

    def _strategies(self) -> list[Adapter]:
        """The strategies that were given by path, and then the installed ones."""
        installed = sorted(map(HookAdapter.of, self._catalog.offering(DRIVE)), key=lambda s: s.name)
        by_path = [strategy for strategy in self._runs.used_strategies if strategy not in installed]
        return list(dict.fromkeys([*by_path, *installed]))

    def _open_list(self, dialog: Dialog) -> None:
        """Open a list with its cursor on the first ticked choice."""
        dialog.move(next((row for row, choice in enumerate(dialog.choices) if choice.is_on()), 0))
        self._dialogs.open(dialog)
