"""Run every strategy in every world, on all cores. The results do not depend on how many."""

import logging
import os
import pickle
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import IO

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.lab.entrants import Entrant
from robosim.lab.examiner import MOST_TIMEOUTS, skipped
from robosim.lab.orders import Brief, Report, Result, Task
from robosim.worker.child import ChildProcess

_TASKS_A_CORE = 12


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass
class Record:
    """One entrant's results so far."""

    entrant: Entrant
    arrived: dict[int, Result] = field(default_factory=dict)
    shrunk: Run | None = None
    timeouts: list[int] = field(default_factory=list)
    """The worlds in which it ran out of time."""

    def gave_out_at(self) -> float:
        """The world of its third timeout."""
        later = sorted(self.timeouts)[MOST_TIMEOUTS - 1 :]
        return later[0] if later else float("inf")

    def results(self) -> list[Result]:
        """In world order. What another core ran after the third timeout counts as skipped."""
        last, results = self.gave_out_at(), []
        for number, result in sorted(self.arrived.items()):
            if result.row and number > last:
                result = Result(number, skipped(result.row), Outcome.SKIPPED)
            results += [result] if result.row else []
        return results


class _BatchProcess:
    """The parent's handle on one process of the batch."""

    def __init__(self, brief: Brief, reports: "_Reports") -> None:
        self.task: Task | None = None
        self._reports = reports
        self.child = ChildProcess("robosim.lab.batch_process", self._listen, seconds_to_clean_up=2)
        self.child.send(brief)

    def give(self, task: Task) -> None:
        self.task = task
        self.child.send(task)

    def _listen(self, output: IO[bytes]) -> None:
        with suppress(EOFError, pickle.PickleError):
            while True:
                self._reports.put((self, pickle.load(output)))
        self._reports.put((self, None))


_Reports = SimpleQueue[tuple[_BatchProcess, Report | None]]
"""None stands for the end of a process."""


class Batch:
    def __init__(
        self, entrants: list[Entrant], worlds: Sequence[str | World], brief: Brief
    ) -> None:
        self.records = [Record(entrant) for entrant in entrants]
        self.unreadable: dict[int, str] = {}
        self.total = len(entrants) * len(worlds)
        self._worlds, self._brief = list(enumerate(worlds)), brief

    def run(
        self, jobs: int, progress: Callable[[float], None], observe: Callable[[Run], None]
    ) -> None:
        """What has arrived is kept if this is interrupted."""
        reports: _Reports = SimpleQueue()
        tasks, done = self._tasks(jobs), 0
        processes = [_BatchProcess(self._brief, reports) for _ in range(min(jobs, len(tasks)))]
        try:
            while tasks or any(process.task for process in processes):
                for process in processes:
                    if tasks and not process.task:
                        task = tasks.popleft()
                        spent = self.records[task.entrant].gave_out_at() < task.worlds[0][0]
                        process.give(task._replace(spent=spent))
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
        pieces = (
            1 if self._brief.shrink or jobs == 1 else -(-jobs * _TASKS_A_CORE // len(self.records))
        )
        size = -(-len(self._worlds) // pieces)
        return deque(
            Task(number, record.entrant.strategy, self._worlds[first : first + size])
            for number, record in enumerate(self.records)
            for first in range(0, len(self._worlds), size)
        )

    def _receive(
        self, process: _BatchProcess, report: Report | None, observe: Callable[[Run], None]
    ) -> int:
        if report is None or process.task is None:
            raise InputError("a process of the batch was killed, perhaps for lack of memory.")
        record = self.records[process.task.entrant]
        for result in report.results:
            if result.row is None and result.world not in self.unreadable:
                self.unreadable[result.world] = result.flaw
                logging.getLogger("robosim").warning("left out %s", result.flaw)
            if result.flaw == Outcome.TIME_LIMIT:
                record.timeouts.append(result.world)
            if result.run and self._brief.observed:
                observe(result.run)
                wanted = result.flaw and sum(bool(r.run) for r in record.arrived.values()) < 20
                result = result if wanted else result._replace(run=None)
            record.arrived[result.world] = result
        if report.finished:
            record.shrunk, process.task = report.shrunk, None
        return len(report.results)
