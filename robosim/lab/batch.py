"""Run every strategy in every world, on all cores. The results do not depend on how many."""

import logging
import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from queue import Empty, SimpleQueue
from typing import IO, Any

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.lab.failures import Failure
from robosim.lab.inputs import BatchEntry
from robosim.lab.messages import BatchConfig, ReplayReport, ReplayTask, Report, Result, Task
from robosim.lab.requirements import Flaw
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


class _ProcessHandle:
    """Sends tasks to one process of the batch, and receives its reports."""

    def __init__(self, config: BatchConfig, reports: "_Reports") -> None:
        self.task: Task | ReplayTask | None = None
        self._reports = reports
        self.child = ChildProcess("robosim.lab.batch_process", self._listen, seconds_to_clean_up=2)
        self.child.send(config)

    def give(self, task: Task | ReplayTask) -> None:
        self.task = task
        self.child.send(task)

    def _listen(self, output: IO[bytes]) -> None:
        with suppress(EOFError, pickle.PickleError):
            while True:
                self._reports.put((self, pickle.load(output)))
        self._reports.put((self, None))


_Reports = SimpleQueue[tuple[_ProcessHandle, Report | ReplayReport | None]]
"""None means that the process has ended."""


class Batch:
    def __init__(
        self, entries: list[BatchEntry], worlds: Sequence[str | World], config: BatchConfig
    ) -> None:
        self.records = [StrategyResults(entry) for entry in entries]
        self.unreadable: dict[int, str] = {}
        self.replays: dict[Run, ReplayReport] = {}
        self.total = len(entries) * len(worlds)
        self._worlds, self._config = list(enumerate(worlds)), config
        self._reports: _Reports = SimpleQueue()
        self._processes: list[_ProcessHandle] = []

    def start_processes(self, jobs: int) -> None:
        """`run` does this too. Called earlier, it lets them get ready during other work."""
        while len(self._processes) < jobs:
            self._processes.append(_ProcessHandle(self._config, self._reports))

    def stop_processes(self) -> None:
        processes, self._processes, self._reports = self._processes, [], SimpleQueue()
        for process in processes:
            process.child.close_input()
        for process in processes:
            process.child.exit_status(wait=2)
            process.child.kill()

    def run(
        self, jobs: int, progress: Callable[[float], None], observe: Callable[[Run], None]
    ) -> None:
        """If this is interrupted, the results that have arrived are kept."""
        tasks, done = self._tasks(jobs), 0

        def receive(task: Task, report: Report) -> bool:
            nonlocal done
            self._receive(task, report, observe)
            done += len(report.results)
            progress(done)
            return report.finished

        jobs = min(jobs, len(tasks))
        # This is a generator, so each task is looked at only when a process is free for it.
        shared = (
            self._with_skipping(task)._replace(in_parallel=jobs > 1)
            for task in tasks
            if not self.records[task.strategy_number].writes_files
        )
        self._share_out(shared, jobs, receive)
        if alone := self._tasks_that_write_files():
            self._share_out(map(self._with_skipping, alone), 1, receive)

    def make_replays(
        self, failures: list[Failure], jobs: int, progress: Callable[[float], None]
    ) -> None:
        """Fill `replays`. If this is interrupted, those that have arrived are kept."""

        def receive(task: ReplayTask, report: ReplayReport) -> bool:
            self.replays[task.failure] = report
            progress(len(self.replays))
            return True

        tasks = [ReplayTask(failure.entry, failure.run) for failure in failures]
        self._share_out(iter(tasks), min(jobs, len(tasks)), receive)

    def _share_out(
        self, tasks: Iterator[Task | ReplayTask], jobs: int, receive: Callable[[Any, Any], bool]
    ) -> None:
        """`receive` takes a task and a report on it, and returns whether the task is finished."""
        try:
            self.start_processes(jobs)
            while True:
                for process in self._processes:
                    if not process.task and (task := next(tasks, None)):
                        process.give(task)
                if not any(process.task for process in self._processes):
                    return
                try:  # Windows cannot interrupt a wait that has no timeout.
                    process, report = self._reports.get(timeout=0.2)
                except Empty:
                    continue
                if report is None:
                    raise InputError(
                        "a process of the batch was killed, perhaps for lack of memory."
                    )
                if receive(process.task, report):
                    process.task = None
        finally:
            self.stop_processes()

    def _tasks(self, jobs: int) -> list[Task]:
        if self._config.group_names or jobs == 1:
            tasks_per_strategy = 1
        else:
            tasks_per_strategy = ceil(jobs * _TASKS_PER_CORE / len(self.records))
        size = ceil(len(self._worlds) / tasks_per_strategy)
        return [
            Task(number, record.entry, self._worlds[first : first + size])
            for number, record in enumerate(self.records)
            for first in range(0, len(self._worlds), size)
        ]

    def _tasks_that_write_files(self) -> list[Task]:
        return [
            Task(
                number,
                record.entry,
                [each for each in self._worlds if each[0] not in record.arrived],
            )
            for number, record in enumerate(self.records)
            if record.writes_files
        ]

    def _with_skipping(self, task: Task) -> Task:
        last = self.records[task.strategy_number].last_world_to_run()
        return task._replace(skip_all=last < task.worlds[0][0])

    def _receive(self, task: Task, report: Report, observe: Callable[[Run], None]) -> None:
        record = self.records[task.strategy_number]
        for result in report.results:
            if result.row is None and result.world not in self.unreadable:
                self.unreadable[result.world] = result.flaw
                logging.getLogger("robosim").warning("left out %s", result.flaw)
            # A task that has all the worlds decides by itself which of them to skip.
            if result.flaw == Outcome.TIME_LIMIT and not self._config.group_names:
                record.timeouts.append(result.world)
            if result.run and self._config.observed:
                observe(result.run)
                kept = (other for other in record.arrived.values() if other.run)
                if not result.flaw or len(list(kept)) >= _MOST_RUNS_KEPT:
                    result = result._replace(run=None)
            record.arrived[result.world] = result
        record.writes_files |= report.writes_files
        if report.finished:
            record.shrunk = report.shrunk
