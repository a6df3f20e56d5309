"""Run a strategy in this process."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import sleep

from robosim.adapters import find_strategy
from robosim.core.judging.objective import ANY_GOAL
from robosim.core.judging.referee import judge
from robosim.core.judging.run import Run
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import LocalWriter
from robosim.core.running.drive import Strategy, drive, seeded
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog, default_catalog

AnyStrategy = str | os.PathLike[str] | Callable[..., object]
"""A function may be a function of the robot, or a grid function."""

_FLUSH_EVERY = 0.2
"""Seconds."""


def simulate(
    world: World,
    strategy: AnyStrategy,
    *,
    seed: int = 0,
    max_moves: int | None = None,
    symbols: str | None = None,
    all_goals: bool = False,
) -> Run:
    """Run a plugin's name, a `.py` path, `FILE.py:FUNCTION` or a function, and referee it.

    An exception in the strategy is the run's outcome; it is not raised. There is no time limit.
    """
    if not isinstance(world, World):
        raise TypeError(f"simulate() takes a World first. Write load_world({world!r:.60}).")
    rules = Rules(seed, max_moves, symbols=symbols, all_goals=all_goals)
    return run_here(default_catalog(), world, strategy, rules)


def run_here(catalog: Catalog, world: World, strategy: AnyStrategy, rules: Rules) -> Run:
    """`simulate`, with all the rules and a choice of plugins."""
    loading: AbstractContextManager[Strategy]
    if callable(strategy):
        name, objective = getattr(strategy, "__name__", "strategy"), ANY_GOAL
        from robosim.adapters.grid.loading import strategy_from_function

        loading = nullcontext(strategy_from_function(strategy, rules))
    else:
        adapter = find_strategy(catalog, os.fspath(strategy))
        name, objective, loading = adapter.name, adapter.objective, adapter.loaded(rules)
    trace = Trace(world)
    with seeded(rules.seed), loading as function, _flusher.watching(LocalWriter(trace)) as writer:
        ending = drive(function, world, writer, rules)
    run = judge(name, trace, rules, ending, objective)
    catalog.hooks.run_finished(run)
    return run


class _Flusher:
    """Applies the trace's budget even to a strategy that paints for ever and never moves.

    A second thread does it, because a check in each call of the robot would slow every run. The
    thread serves all runs, because starting one takes as long as a small run.
    """

    def __init__(self) -> None:
        self._writers: set[LocalWriter] = set()
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    @contextmanager
    def watching(self, writer: LocalWriter) -> Iterator[LocalWriter]:
        with self._lock:
            self._writers.add(writer)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._flush_regularly, daemon=True)
                self._thread.start()
        try:
            yield writer
        finally:
            with self._lock:
                self._writers.remove(writer)
            writer.flush()
            writer.close()

    def _flush_regularly(self) -> None:
        while True:
            sleep(_FLUSH_EVERY)
            with self._lock:
                if not self._writers:
                    self._thread = None
                    return
                for writer in self._writers:
                    writer.flush()


_flusher = _Flusher()
