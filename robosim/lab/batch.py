"""Run every strategy in every world, on all cores. The results do not depend on how many."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.lab.failures import Failure
from robosim.lab.folder_state import state_of_current_folder
from robosim.lab.inputs import BatchEntry
from robosim.lab.messages import BatchConfig, ReplayReport, ReplayTask, Report, Result, Task
from robosim.lab.pool import ProcessPool
from robosim.lab.requirements import Flaw
from robosim.lab.tester import MOST_TIMEOUTS, skipped

_TASKS_PER_CORE = 6
"""A task has about this share of the runs that are left, so the cores finish close together."""
_MOST_RUNS_KEPT = 20
"""For each strategy. They are kept so that its failures can be drawn."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class StrategyResults:
    """The results of one strategy so far."""

    entry: BatchEntry
    arrived: dict[int, Result] = field(default_factory=dict)
    shrunk: tuple[Run, Flaw] | None = None
    timeouts: list[int] = field(default_factory=list)
    """The worlds in which it ran out of time."""
    writes_files: bool = False
    """Then its runs could spoil each other's files, so they wait until they can run alone."""

    def last_world_to_run(self) -> float:
        """The number of the world in which it ran out of time for the third time, or infinity."""
        later = sorted(self.timeouts)[MOST_TIMEOUTS - 1 :]
        return later[0] if later else float("inf")

    def results(self) -> list[Result]:
        """In world order. What another core ran after the third timeout counts as skipped."""
        last, results = self.last_world_to_run(), []
        for number, result in sorted(self.arrived.items()):
            if result.row and number > last:
                result = Result(number, skipped(result.row), Outcome.SKIPPED)
            if result.row:
                results.append(result)
        return results


def _do_nothing(argument: object) -> None:
    pass


class Batch:
    def __init__(
        self, entries: list[BatchEntry], worlds: Sequence[str | World], config: BatchConfig
    ) -> None:
        self.records = [StrategyResults(entry) for entry in entries]
        self.unreadable: dict[int, str] = {}
        self.replays: dict[Run, ReplayReport] = {}
        self.total = len(entries) * len(worlds)
        self.pool = ProcessPool(config)
        self._worlds, self._config = list(enumerate(worlds)), config
        self._done = 0
        self._progress: Callable[[float], None] = _do_nothing
        self._observe: Callable[[Run], None] = _do_nothing

    def run(
        self,
        jobs: int,
        progress: Callable[[float], None] = _do_nothing,
        observe: Callable[[Run], None] = _do_nothing,
    ) -> None:
        """If this is interrupted, the results that have arrived are kept."""
        self._progress, self._observe = progress, observe
        jobs = min(jobs, len(self.records) if self._config.group_names else self.total)
        try:
            if jobs > 1:
                self.pool.start(jobs)
                self._find_programs_that_write_files()
                self._run_in_parallel(jobs)
            self._do(self._tasks(1), 1)
        finally:
            self.pool.stop()

    def make_replays(
        self, failures: list[Failure], jobs: int, progress: Callable[[float], None]
    ) -> None:
        """Fill `replays`. If this is interrupted, those that have arrived are kept."""

        def receive(task: ReplayTask, report: ReplayReport) -> bool:
            self.replays[task.failure] = report
            progress(len(self.replays))
            return True

        tasks = [ReplayTask(failure.entry, failure.run) for failure in failures]
        try:
            self.pool.share_out(iter(tasks), min(jobs, len(tasks)), receive)
        finally:
            self.pool.stop()

    def _find_programs_that_write_files(self) -> None:
        """A worker cannot see what a separate program writes, so its first run is done alone."""
        for number, record in enumerate(self.records):
            if record.entry.strategy.is_a_separate_program and not self._config.group_names:
                before = state_of_current_folder()
                self._do([Task(number, record.entry, self._worlds[:1])], 1)
                record.writes_files = state_of_current_folder() != before

    def _run_in_parallel(self, jobs: int) -> None:
        """The runs of a strategy that writes files are left out."""
        tasks = (task for task in self._tasks(jobs) if not self._record_of(task).writes_files)
        self._do((task._replace(in_parallel=True) for task in tasks), jobs)

    def _do(self, tasks: Iterable[Task], jobs: int) -> None:
        self.pool.share_out(map(self._with_skipping, tasks), jobs, self._receive)

    def _tasks(self, jobs: int) -> Iterator[Task]:
        """The runs that have no result yet. A mark's runs are all in one task."""
        is_split = jobs > 1 and not self._config.group_names
        runs_left = self.total - self._done
        for number, record in enumerate(self.records):
            worlds = [each for each in self._worlds if each[0] not in record.arrived]
            while worlds:
                size = ceil(runs_left / (jobs * _TASKS_PER_CORE)) if is_split else len(worlds)
                task, worlds = Task(number, record.entry, worlds[:size]), worlds[size:]
                runs_left -= len(task.worlds)
                yield task

    def _record_of(self, task: Task) -> StrategyResults:
        return self.records[task.strategy_number]

    def _with_skipping(self, task: Task) -> Task:
        last = self._record_of(task).last_world_to_run()
        return task._replace(skip_all=last < task.worlds[0][0])

    def _receive(self, task: Task, report: Report) -> bool:
        """Returns whether the task is finished."""
        record = self._record_of(task)
        for result in report.results:
            if result.row is None and result.world not in self.unreadable:
                self.unreadable[result.world] = result.flaw
                logging.getLogger("robosim").warning("left out %s", result.flaw)
            # A task that has all the worlds decides by itself which of them to skip.
            if result.flaw == Outcome.TIME_LIMIT and not self._config.group_names:
                record.timeouts.append(result.world)
            if result.run and self._config.observed:
                self._observe(result.run)
                kept = (other for other in record.arrived.values() if other.run)
                if not result.flaw or len(list(kept)) >= _MOST_RUNS_KEPT:
                    result = result._replace(run=None)
            record.arrived[result.world] = result
        record.writes_files |= report.writes_files
        if report.finished:
            record.shrunk = report.shrunk
        self._done += len(report.results)
        self._progress(self._done)
        return report.finished
