"""Run a failure again, to record its code, stack and variables. A batch records only the robot."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from robosim.adapters import Adapter
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.core.running.ending import Outcome
from robosim.lab.private_folder import PrivateFolder
from robosim.worker.client import Worker
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

_MOST_SECONDS = 5
"""After this long, a run is recorded no further."""
_ENDLESS_SECONDS, _ENDLESS_EVENTS = 0.3, 10_000
"""How much is recorded of a run that is known to end only at a limit."""
_LIMITS = (Outcome.TIME_LIMIT, Outcome.MOVE_LIMIT)
_LACK_OF_ROOM = ("RecursionError", "MemoryError")
"""Recording takes room too, so these errors may come after another number of moves."""

ONLY_THE_BEGINNING = "This run is long, so the replay has, and counts, only its first steps."
WITHOUT_CODE = (
    "The strategy did something else when it was run again to record its code."
    " So this is the run that was marked, without the code."
)


class RecordedFailure(NamedTuple):
    recording: Recording
    """Its result is the run that was marked."""
    remark: str = ""
    """What the recording lacks, as a sentence for the reader; or nothing."""


class RecordingWorker(Worker):
    """A worker for one call of `record_failure`. It stops a run of which enough is recorded."""

    is_endless = False
    stopped_early = False

    def run(
        self,
        job: Job,
        recording: Recording | None = None,
        progress: Callable[[], None] = lambda: None,
    ) -> Run:
        recording = recording or job.new_recording()
        trace, deadline = recording.trace, None

        def stop_if_enough() -> None:
            nonlocal deadline
            deadline = deadline or monotonic() + _MOST_SECONDS
            if self.is_endless and len(trace):
                deadline = min(deadline, monotonic() + _ENDLESS_SECONDS)
            if monotonic() > deadline or (self.is_endless and len(trace) > _ENDLESS_EVENTS):
                self.stopped_early = True
                self.kill()
            progress()

        return super().run(job, recording, stop_if_enough)


def record_failure(
    failure: Run,
    strategy: Adapter,
    folder: PrivateFolder | None = None,
    worker: RecordingWorker | None = None,
) -> RecordedFailure:
    """Run `strategy` again, in the world and with the rules of `failure`, and follow its code.

    With `folder`, its private copy is run. Pass a new `worker` to be able to kill it meanwhile.
    """
    has_code = strategy.path is not None
    job = Job(strategy, failure.world, failure.rules, follow_code=has_code, in_batch=True)
    if folder:
        folder.reset()
        copy = folder.strategy
        job = replace(job, strategy=copy, folder=copy.path and copy.path.parent)
    worker = worker or RecordingWorker()
    worker.is_endless = failure.outcome in _LIMITS
    live = LiveRun(job, worker)
    again = live.wait()
    if not _is_the_same_run(failure, again, worker.stopped_early):
        return RecordedFailure(Recording.of(failure), WITHOUT_CODE)
    if folder:
        folder.name_originals_in(live.recording)
    remark = ONLY_THE_BEGINNING if worker.stopped_early else ""
    return RecordedFailure(replace(live.recording, result=failure), remark)


def _is_the_same_run(marked: Run, again: Run, stopped_early: bool) -> bool:
    common = min(marked.moves, again.moves) + 1
    if (marked.trail_indexes[:common] != again.trail_indexes[:common]).any():
        return False
    if stopped_early:
        return again.moves <= marked.moves or marked.outcome is Outcome.TIME_LIMIT
    if (marked.outcome, marked.ending.exception) != (again.outcome, again.ending.exception):
        return False
    if marked.outcome is Outcome.TIME_LIMIT or marked.ending.exception in _LACK_OF_ROOM:
        return True
    return (marked.moves, marked.ending.line) == (again.moves, again.ending.line)
