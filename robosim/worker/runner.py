"""Run one job after another, in a worker that is replaced whenever a job ends it."""

from collections.abc import Callable
from typing import Self

from robosim.core.run import Run
from robosim.worker.client import Worker
from robosim.worker.job import Job


class Stopped(Exception):
    """The runner was stopped from another thread."""


class Runner:
    def __init__(self) -> None:
        self._worker = Worker()
        self._stopped = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._worker.close()

    def run(self, job: Job, progress: Callable[[], None] = lambda: None) -> Run:
        if not self._worker.alive:
            self.refresh()
        run = None if self._stopped else self._worker.run(job, progress=progress)
        if run is None or self._stopped:
            raise Stopped
        return run

    def refresh(self) -> None:
        """Start afresh, so that nothing a strategy did to its process can reach the next."""
        self._worker.close()
        self._worker = Worker()

    def stop(self) -> None:
        self._stopped = True
        self._worker.kill()
