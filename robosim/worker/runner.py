"""Two ways to use workers: for one job after another, and for one job in the background."""

import threading
from collections.abc import Callable
from typing import Self

from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.worker.client import Worker
from robosim.worker.job import Job


class Stopped(Exception):
    """The runner was stopped from another thread."""


class Runner:
    """Runs one job after another, and replaces its worker whenever a job ends it."""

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


class LiveRun:
    """A job that starts at once, in the background. Its recording can be read as it grows."""

    def __init__(self, job: Job, worker: Worker | None = None) -> None:
        self.recording = job.new_recording()
        self._job = job
        self._worker = worker or Worker()
        self._stopped = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def wait(self) -> Run:
        """Block until the run has ended."""
        while self._thread.is_alive():
            self._thread.join(0.1)  # On Windows, Ctrl-C cannot interrupt a wait that has no limit.
        if self.recording.result is None:
            raise Stopped
        return self.recording.result

    def stop(self) -> None:
        """Abandon the run. Its recording gets no result."""
        self._stopped = True
        self._worker.kill()

    def _work(self) -> None:
        job = self._job
        # Where a search of a table went is known only afterwards, so it is not shown as it runs.
        is_followed = job.follow_code and job.strategy.works_on_a_table
        recording = job.new_recording() if is_followed else self.recording
        with self._worker as worker:
            run = worker.run(job, recording)
        if is_followed and not self._stopped:
            self._show_search(recording)
        if not self._stopped:
            run.summary()  # The figures are kept. On a large world they would stall the window.
            self.recording.result = run

    def _show_search(self, recording: Recording) -> None:
        from robosim.replay.following import follow
        from robosim.replay.following.showing import shown_recording

        world, following = recording.world, follow(recording)
        following = following._replace(
            coordinates=following.coordinates._replace(doubled=world.thin)
        )
        shown, own = shown_recording(recording, following, world), self.recording
        own.sources.update(shown.sources)
        own.coordinates = shown.coordinates
        own.table_id, own.table_name = shown.table_id, shown.table_name
        own.trace.take_over(shown.trace)
