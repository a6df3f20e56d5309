"""A run in the background, whose trace can be read as it grows."""

import threading

from robosim.core.run import Run
from robosim.core.trace import Trace
from robosim.worker.client import Worker
from robosim.worker.job import Job


class LiveRun:
    """Starts at once. `trace` grows until `run` is set; `stop` abandons it."""

    def __init__(self, job: Job, worker: Worker | None = None) -> None:
        self.job = job
        self.trace = Trace()
        self.run: Run | None = None
        self._worker = worker or Worker()
        self._stopped = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def wait(self) -> Run:
        """Block until the run has ended."""
        self._thread.join()
        if self.run is None:
            raise RuntimeError("the run was stopped")
        return self.run

    def stop(self) -> None:
        self._stopped = True
        self._worker.kill()

    def _work(self) -> None:
        with self._worker as worker:
            run = worker.run(self.job, self.trace)
        if not self._stopped:
            _ = run.explanation, run.cells_visited  # Slow on a large world, so not left to the UI.
            self.run = run
