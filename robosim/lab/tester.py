"""Run one strategy in many worlds, and shrink the world of a failure."""

from collections.abc import Callable
from dataclasses import replace

from robosim.adapters import Adapter
from robosim.core.judging.referee import judge
from robosim.core.judging.run import KEYS, Run
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.lab.private_folder import PrivateFolder
from robosim.lab.requirements import Requirements
from robosim.lab.shrink import shrink
from robosim.lab.suite import is_perfect
from robosim.worker.job import Job
from robosim.worker.runner import Runner

MOST_TIMEOUTS = 3
_MOST_SCATTERED_TIMEOUTS = 8
"""For a mark, timeouts count only if they come in a row, until there have been this many."""
_SHRINK_SECONDS = 6
_PROBE_SECONDS = 0.15
"""While shrinking a timeout, a run this long counts as one. The final run gets the full limit."""
_SKIPPED = Ending(Outcome.SKIPPED, message="Skipped: the strategy had run out of time three times.")


def skipped(row: dict[str, object]) -> dict[str, object]:
    """A run's summary as it would be, had the run been skipped."""
    outcome = {"outcome": Outcome.SKIPPED, "explanation": _SKIPPED.message, "used_map": False}
    figures = {
        "moves": 0,
        "path_length": None,
        "cells_visited": 1,
        "seconds": 0.0,
        "expanded": None,
        "cost": None,
    }
    kept = "strategy", "world", *KEYS
    return {key: value for key, value in row.items() if key in kept} | outcome | figures


def simplest_failure(failures: list[Run]) -> Run:
    """Choose the failure to shrink. A small maze with a route shows a bug best."""
    return min(failures, key=lambda run: (not run.has_route, len(run.world.cells)))


def _ran_out_of_time(run: Run) -> bool:
    """A limit on lines is reached so soon that it is no reason to skip other worlds."""
    return run.outcome is Outcome.TIME_LIMIT and not run.ending.lines


class StrategyTester:
    def __init__(
        self,
        runner: Runner,
        strategy: Adapter,
        requirements: Requirements,
        skip_all: bool = False,
        folder: PrivateFolder | None = None,
    ) -> None:
        self._runner, self._strategy, self._requirements = runner, strategy, requirements
        self._folder = folder
        self._timeouts = MOST_TIMEOUTS if skip_all else 0
        self._all_timeouts = 0
        self._unusable: Ending | None = None

    def run(
        self, world: World, progress: Callable[[], None] = lambda: None, in_parallel: bool = False
    ) -> Run:
        """The next run. It is skipped once three have timed out.

        `in_parallel` stops it before it writes a file, unless it has a folder of its own.
        """
        rules = self._requirements.rules_for(self._strategy, world)
        known = _SKIPPED if self._timeouts >= MOST_TIMEOUTS else self._unusable
        if known:
            return judge(self._strategy.name, Trace(world), rules, known)
        run = self._run_once(world, rules, progress, in_parallel)
        if _ran_out_of_time(run):
            self._timeouts += 1
            self._all_timeouts += 1
        elif self._requirements.counts_lines and self._all_timeouts < _MOST_SCATTERED_TIMEOUTS:
            self._timeouts = 0
        self._unusable = run.ending if run.ending.unusable else None
        return run

    def shrunk(self, failure: Run, seconds: float = _SHRINK_SECONDS) -> Run:
        """The same kind of failure, in a world from which no more can be cut."""
        # A strategy that waits would take too long to try again.
        if failure.ending.unusable or failure.ending.waited or not self._strategy.can_be_shrunk:
            return failure
        hangs = _ran_out_of_time(failure)

        def again(world: World, probe: bool = False) -> Run:
            rules = replace(self._requirements, tight_limits=True).rules_for(self._strategy, world)
            if probe and hangs:
                rules = replace(rules, timeout=_PROBE_SECONDS + len(world.cells) / 50_000)
            return self._run_once(replace(world, name=f"cut from {failure.world.name}"), rules)

        def still_fails(world: World) -> bool:
            allowed = not self._requirements.perfect or is_perfect(world)
            return allowed and self._kind_of_failure(
                again(world, probe=True)
            ) == self._kind_of_failure(failure)

        smallest = shrink(failure.world, still_fails, seconds / (3 if hangs else 1))
        run = failure if smallest is failure.world else again(smallest)
        return run if self._kind_of_failure(run) == self._kind_of_failure(failure) else failure

    def _run_once(
        self,
        world: World,
        rules: Rules,
        progress: Callable[[], None] = lambda: None,
        in_parallel: bool = False,
    ) -> Run:
        if self._folder is None:
            shares = in_parallel and not self._strategy.is_a_separate_program
            job = Job(self._strategy, world, rules, in_batch=True, shares_folder=shares)
            return self._runner.run(job, progress)
        self._folder.reset()
        copy = self._folder.strategy
        job = Job(copy, world, rules, in_batch=True, folder=copy.path and copy.path.parent)
        return self._folder.with_original_paths(self._runner.run(job, progress))

    def _kind_of_failure(self, run: Run) -> tuple[str, str]:
        return self._requirements.flaw_of(run).word, run.ending.exception
