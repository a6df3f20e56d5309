"""Find what `watch` was given, and choose where to show it."""

import os
from functools import partial
from types import FrameType

from robosim.adapters import Adapter, find_strategy
from robosim.adapters.function import adapter_of
from robosim.cli.options import DEFAULT_STRATEGY
from robosim.cli.solve import report
from robosim.cli.terminal import tell
from robosim.cli.watch import check_racers, watch_or_print
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import open_world, world_file
from robosim.simulation import AnyStrategy
from robosim.watching import notebook
from robosim.watching.recorded_moves import RecordedMoves
from robosim.window import NoDisplay, Origin, Setup
from robosim.window.importing import load_window


def show(
    world: World | str | os.PathLike[str],
    strategies: tuple[AnyStrategy, ...],
    rules: Rules,
    caller: FrameType,
) -> None:
    catalog, origin, inline = default_catalog(), None, notebook.is_open()
    check_racers(len(strategies))
    if not isinstance(world, World):
        spec = os.fspath(world)
        read = partial(open_world, catalog, spec)
        world = read()
        origin = Origin(file, read) if (file := world_file(spec)) else None

    def find(argument: int, strategy: AnyStrategy) -> Adapter:
        if callable(strategy):
            return adapter_of(strategy, caller, argument, notebook.name_of_cell)
        return find_strategy(catalog, os.fspath(strategy))

    numbered = enumerate(strategies or [DEFAULT_STRATEGY], start=1)
    found = tuple(find(argument, strategy) for argument, strategy in numbered)
    setup = Setup(catalog, world, found, rules, origin)
    if inline:
        notebook.show(setup)
    else:
        watch_or_print(setup)


def show_finished(run: Run) -> None:
    if notebook.is_open():
        notebook.display([Recording.of(run)])
        return
    strategies = (RecordedMoves.of(run),)
    rules = Rules(run.rules.seed, all_goals=run.rules.all_goals)
    try:
        load_window()(Setup(default_catalog(), run.world, strategies, rules, finished=run))
    except NoDisplay as reason:
        tell(f"robosim: cannot open a window: {reason}. Here is the run as text.")
        report(run)
