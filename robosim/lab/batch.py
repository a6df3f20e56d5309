"""Run every strategy in every world, on all cores. The results do not depend on how many."""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from typing import IO, cast

from robosim.core.ending import Outcome
from robosim.core.errors import InputError
from robosim.core.run import Run
from robosim.core.world import World
from robosim.lab.entrants import Entrant
from robosim.lab.examiner import MOST_TIMEOUTS, skipped
from robosim.lab.orders import Brief, Report, Result, Task
from robosim.worker.family import OWN_GROUP

_MOST_STALLED = 8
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


class _Foreman:
    def __init__(
        self, brief: Brief, reports: "SimpleQueue[tuple[_Foreman, Report | None]]"
    ) -> None:
        self.task: Task | None = None
        self.stalled = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "robosim.lab.foreman"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **OWN_GROUP,
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._send(brief)
        threading.Thread(target=self._listen, args=[reports], daemon=True).start()

    def give(self, task: Task) -> None:
        self.task, self.stalled = task, False
        self._send(task)

    def dismiss(self) -> None:
        with suppress(OSError):
            self._orders.close()

    def wait(self) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()

    def _send(self, order: object) -> None:
        with suppress(OSError):  # It has died, which `_listen` reports.
            pickle.dump(order, self._orders)
            self._orders.flush()

    def _listen(self, reports: "SimpleQueue[tuple[_Foreman, Report | None]]") -> None:
        with cast(IO[bytes], self._process.stdout) as pipe, suppress(EOFError, pickle.PickleError):
            while True:
                reports.put((self, pickle.load(pipe)))
        reports.put((self, None))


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
        reports: SimpleQueue[tuple[_Foreman, Report | None]] = SimpleQueue()
        tasks, done = self._tasks(jobs), 0
        crew = [_Foreman(self._brief, reports) for _ in range(min(jobs, len(tasks)))]
        try:
            while tasks or any(foreman.task for foreman in crew):
                # A submission that hangs is only waiting for its clock, and must not hold a core.
                waiting = sum(f.stalled for f in crew if f.task) if self._brief.shrink else 0
                while tasks and sum(bool(f.task) for f in crew) < jobs + min(
                    waiting, _MOST_STALLED
                ):
                    if all(foreman.task for foreman in crew):
                        crew.append(_Foreman(self._brief, reports))
                    task = tasks.popleft()
                    spent = self.records[task.entrant].gave_out_at() < task.worlds[0][0]
                    next(f for f in crew if not f.task).give(task._replace(spent=spent))
                with suppress(Empty):  # Windows cannot interrupt a wait that has no timeout.
                    done += self._receive(*reports.get(timeout=0.2), observe)
                    progress(done)
        finally:
            for foreman in crew:
                foreman.dismiss()
            for foreman in crew:
                foreman.wait()

    def _tasks(self, jobs: int) -> deque[Task]:
        pieces = (
            1 if self._brief.shrink or jobs == 1 else -(-jobs * _TASKS_A_CORE // len(self.records))
        )
        size = -(-len(self._worlds) // pieces)
        return deque(
            Task(number, record.entrant.plugin, self._worlds[first : first + size])
            for number, record in enumerate(self.records)
            for first in range(0, len(self._worlds), size)
        )

    def _receive(
        self, foreman: _Foreman, report: Report | None, observe: Callable[[Run], None]
    ) -> int:
        if report is None or foreman.task is None:
            raise InputError("a process of the batch was killed, perhaps for lack of memory.")
        record = self.records[foreman.task.entrant]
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
        foreman.stalled |= report.stalled
        if report.finished:
            record.shrunk, foreman.task = report.shrunk, None
        return len(report.results)
