"""Run every strategy in every world, on all cores. The results do not depend on how many."""

import logging
import os
import pickle
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from queue import Empty, SimpleQueue
from typing import IO

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.lab.inputs import BatchEntry
from robosim.lab.messages import BatchConfig, Report, Result, Task
from robosim.lab.tester import MOST_TIMEOUTS, skipped
from robosim.worker.child import ChildProcess

_TASKS_PER_CORE = 12
_MOST_RUNS_KEPT = 20
"""For each strategy. They are kept so that its failures can be drawn."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class StrategyResults:
    """The results of one strategy so far."""

    entry: BatchEntry
    arrived: dict[int, Result] = field(default_factory=dict)
    shrunk: Run | None = None
    timeouts: list[int] = field(default_factory=list)
    """The worlds in which it ran out of time."""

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


class _ProcessHandle:
    """Sends tasks to one process of the batch, and receives its reports."""

    def __init__(self, config: BatchConfig, reports: "_Reports") -> None:
        self.task: Task | None = None
        self._reports = reports
        self.child = ChildProcess("robosim.lab.batch_process", self._listen, seconds_to_clean_up=2)
        self.child.send(config)

    def give(self, task: Task) -> None:
        self.task = task
        self.child.send(task)

    def _listen(self, output: IO[bytes]) -> None:
        with suppress(EOFError, pickle.PickleError):
            while True:
                self._reports.put((self, pickle.load(output)))
        self._reports.put((self, None))


_Reports = SimpleQueue[tuple[_ProcessHandle, Report | None]]
"""None means that the process has ended."""


class Batch:
    def __init__(
        self, entries: list[BatchEntry], worlds: Sequence[str | World], config: BatchConfig
    ) -> None:
        self.records = [StrategyResults(entry) for entry in entries]
        self.unreadable: dict[int, str] = {}
        self.total = len(entries) * len(worlds)
        self._worlds, self._config = list(enumerate(worlds)), config

    def run(
        self, jobs: int, progress: Callable[[float], None], observe: Callable[[Run], None]
    ) -> None:
        """If this is interrupted, the results that have arrived are kept."""
        reports: _Reports = SimpleQueue()
        tasks, done = self._tasks(jobs), 0
        processes = [_ProcessHandle(self._config, reports) for _ in range(min(jobs, len(tasks)))]
        try:
            while tasks or any(process.task for process in processes):
                for process in processes:
                    if tasks and not process.task:
                        task = tasks.popleft()
                        skip_all = (
                            self.records[task.strategy_number].last_world_to_run()
                            < task.worlds[0][0]
                        )
                        process.give(task._replace(skip_all=skip_all))
                with suppress(Empty):  # Windows cannot interrupt a wait that has no timeout.
                    done += self._receive(*reports.get(timeout=0.2), observe)
                    progress(done)
        finally:
            for process in processes:
                process.child.close_input()
            for process in processes:
                process.child.exit_status(wait=2)
                process.child.kill()

    def _tasks(self, jobs: int) -> deque[Task]:
        if self._config.shrink or jobs == 1:
            tasks_per_strategy = 1
        else:
            tasks_per_strategy = ceil(jobs * _TASKS_PER_CORE / len(self.records))
        size = ceil(len(self._worlds) / tasks_per_strategy)
        return deque(
            Task(number, record.entry.strategy, self._worlds[first : first + size])
            for number, record in enumerate(self.records)
            for first in range(0, len(self._worlds), size)
        )

    def _receive(
        self, process: _ProcessHandle, report: Report | None, observe: Callable[[Run], None]
    ) -> int:
        if report is None or process.task is None:
            raise InputError("a process of the batch was killed, perhaps for lack of memory.")
        record = self.records[process.task.strategy_number]
        for result in report.results:
            if result.row is None and result.world not in self.unreadable:
                self.unreadable[result.world] = result.flaw
                logging.getLogger("robosim").warning("left out %s", result.flaw)
            if result.flaw == Outcome.TIME_LIMIT:
                record.timeouts.append(result.world)
            if result.run and self._config.observed:
                observe(result.run)
                kept = (other for other in record.arrived.values() if other.run)
                if not result.flaw or len(list(kept)) >= _MOST_RUNS_KEPT:
                    result = result._replace(run=None)
            record.arrived[result.world] = result
        if report.finished:
            record.shrunk, process.task = report.shrunk, None
        return len(report.results)
