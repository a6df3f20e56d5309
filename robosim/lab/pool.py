"""The processes of a batch: start them, share tasks out among them, and stop them."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from robosim.core.errors import InputError
from robosim.lab.messages import BatchConfig, ReplayReport, ReplayTask, Report, Task
from robosim.worker.child import ChildProcess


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


class ProcessPool:
    def __init__(self, config: BatchConfig) -> None:
        self._config = config
        self._reports: _Reports = SimpleQueue()
        self._processes: list[_ProcessHandle] = []

    def start(self, count: int) -> None:
        """`share_out` does this too. Called earlier, it lets them get ready during other work."""
        while len(self._processes) < count:
            self._processes.append(_ProcessHandle(self._config, self._reports))

    def stop(self) -> None:
        processes, self._processes, self._reports = self._processes, [], SimpleQueue()
        for process in processes:
            process.child.close_input()
        for process in processes:
            process.child.exit_status(wait=2)
            process.child.kill()

    def share_out(
        self, tasks: Iterator[Task | ReplayTask], jobs: int, receive: Callable[[Any, Any], bool]
    ) -> None:
        """Do the tasks, `jobs` at a time. Each is taken only when a process is free for it.

        `receive` takes a task and a report on it, and returns whether the task is finished.
        """
        self.start(jobs)
        while True:
            for process in self._processes[:jobs]:
                if not process.task and (task := next(tasks, None)):
                    process.give(task)
            if not any(process.task for process in self._processes):
                return
            try:  # Windows cannot interrupt a wait that has no timeout.
                process, report = self._reports.get(timeout=0.2)
            except Empty:
                continue
            if report is None:
                raise InputError("a process of the batch was killed, perhaps for lack of memory.")
            if receive(process.task, report):
                process.task = None
