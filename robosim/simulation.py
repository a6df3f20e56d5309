"""Run a strategy in this process."""

import _thread
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from robosim.core.drive import Rules, Strategy, drive, seeded
from robosim.core.referee import judge
from robosim.core.run import Run
from robosim.core.tape import LocalTape
from robosim.core.trace import Trace
from robosim.core.world import World
from robosim.discovery.catalog import Catalog, default_catalog
from robosim.discovery.loading import fresh_strategy
from robosim.discovery.observers import announce

_FLUSH_EVERY = 0.2
"""Seconds."""


def simulate(
    world: World,
    strategy: str | os.PathLike[str] | Strategy,
    *,
    seed: int = 0,
    max_moves: int | None = None,
) -> Run:
    """Run a plugin's name, a `.py` path or a function of the robot, and referee the result.

    An exception in the strategy is the run's outcome; it is not raised. There is no time limit.
    """
    if not isinstance(world, World):
        raise TypeError(f"simulate() takes a World first. Write load_world({world!r:.60}).")
    return run_here(default_catalog(), world, strategy, Rules(seed, max_moves))


def run_here(
    catalog: Catalog, world: World, strategy: str | os.PathLike[str] | Strategy, rules: Rules
) -> Run:
    """`simulate`, with all the rules and a choice of plugins."""
    loading: AbstractContextManager[Strategy]
    if callable(strategy):
        name, loading = getattr(strategy, "__name__", "strategy"), nullcontext(strategy)
    else:
        plugin = catalog.strategy(os.fspath(strategy))
        name, loading = plugin.name, fresh_strategy(plugin, rules)
        rules = plugin.held_to(rules)
    trace = Trace()
    with seeded(rules.seed), loading as function, _regularly_flushed(LocalTape(trace)) as tape:
        ending = drive(function, world, tape, rules)
    run = judge(name, world, rules, trace, ending)
    announce(catalog, run)
    return run


@contextmanager
def _regularly_flushed(tape: LocalTape) -> Iterator[LocalTape]:
    """Apply the trace's budget even to a strategy that paints or senses for ever and never moves.

    A second thread does it, because a check in each call of the robot would slow every run.
    """
    running = _thread.allocate_lock()

    def flush_until_the_run_ends() -> None:
        while not running.acquire(timeout=_FLUSH_EVERY):
            tape.flush()

    with running:
        # `threading.Thread` waits for its thread to start, which takes longer than a short run.
        _thread.start_new_thread(flush_until_the_run_ends, ())
        yield tape
    tape.flush()
    tape.close()
