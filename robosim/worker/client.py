"""The parent's handle on a worker process."""

import json
import os
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, Any, Self

from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.core.recording.shared import SharedReader
from robosim.core.running.ending import Ending, Outcome
from robosim.worker.child import ChildProcess
from robosim.worker.crash_report import crash_report
from robosim.worker.job import Job, Reply, Request
from robosim.worker.meter import UsageMeter

POLL = 0.02
"""Seconds between looks at the shared memory."""
_SECONDS_TO_ANSWER = 0.25
"""How long a stopped or dying worker has to say where the strategy was."""
_SECONDS_TO_READ = 1.0
_SECONDS_TO_IMPORT = 3.0
"""CPU time that a first import may take, however short the time limit: libraries load slowly."""
_OUTPUT_ENDED = "output ended"
_ENDINGS = (Reply.ENDED, Reply.ENDED_UNCLEAN)


class Worker:
    """A process that runs jobs one after another, for as long as it is `alive`.

    It starts at once, so make it early: it gets ready while the caller loads a world.
    """

    def __init__(
        self,
        module: str = "robosim.worker.process",
        environment: Mapping[str, str] | None = None,
        streams: Sequence[int] = (),
    ) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._memory = SharedReader(self._file.fileno())
        self._replies: SimpleQueue[tuple[str, Any]] = SimpleQueue()
        self._other_output: list[str] = []
        self._ready = self._loaded = False
        self._is_clean = True
        """Whether it is between runs, and the last run left nothing behind."""
        self._running = threading.Lock()
        self._child = ChildProcess(
            module,
            self._listen,
            stderr=self._file,
            environment=environment or {"PYTHONHASHSEED": "0", **os.environ},
            streams=streams,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def alive(self) -> bool:
        return not self._child.killed

    def run(
        self,
        job: Job,
        recording: Recording | None = None,
        progress: Callable[[], None] = lambda: None,
    ) -> Run:
        """Run a job to its end. `recording` fills meanwhile, and `progress` is called often."""
        recording = recording or job.new_recording()
        with self._running:
            ending = self._run(job, recording, progress) if self._get_ready() else self._crashed()
            self._memory.drain(recording.trace)
            self._memory.clear()
        progress()
        return job.judge(recording.trace, ending)

    def kill(self) -> None:
        """End the process and its children. Any thread may call this; `run` then returns."""
        self._child.kill(may_have_children=not self._is_clean)

    def close(self) -> None:
        self.kill()
        self._child.close_input()
        with self._running:  # Another thread may still be reading the memory.
            self._memory.close()
            self._file.close()

    def _get_ready(self) -> bool:
        """Wait for the process to start. Returns False if it died instead."""
        while not self._ready:
            kind, pid = self._next_reply(POLL)
            if kind == Reply.READY:
                self._child.tree.include(pid)
                self._ready = True
            elif self._has_died(kind):
                return False
        return True

    def _run(self, job: Job, recording: Recording, progress: Callable[[], None]) -> Ending:
        trace = recording.trace
        cpu_limit, tree = job.rules.seconds_in(job.world), self._child.tree
        meter = UsageMeter(
            tree, recording, cpu_limit if self._loaded else max(cpu_limit, _SECONDS_TO_IMPORT)
        )
        began = monotonic()
        self._is_clean = False
        self._child.send(job)
        progress()
        while True:
            kind, value = self._next_reply(POLL)
            if kind in _ENDINGS:
                self._is_clean = kind == Reply.ENDED
                if not self._is_clean:
                    self.kill()
                ending: Ending = value
                return ending
            if self._has_died(kind):
                return replace(self._crashed(), seconds=monotonic() - began)
            self._memory.drain(trace)
            if kind == Reply.SOURCE:
                recording.sources[value[0]] = value[1]
            elif kind == Reply.LOADED and not self._loaded:
                self._loaded, meter = True, UsageMeter(tree, recording, cpu_limit)
            elif kind == Reply.FULL:
                self._memory.clear()
                self._child.send(Request.CONTINUE)
            progress()
            if self._replies.empty() and (limit_passed := meter.check()):
                return replace(self._stop(limit_passed), seconds=monotonic() - began)

    def _has_died(self, last_reply: str) -> bool:
        if last_reply:
            return last_reply == _OUTPUT_ENDED
        if self._child.exit_status() is None:
            return False
        # Its last reply may not have been read yet. But a process that the strategy forked may
        # keep the output open, so this does not wait for ever.
        self._child.wait_for_output(_SECONDS_TO_READ)
        return self._replies.empty()

    def _crashed(self) -> Ending:
        status = self._child.exit_status(wait=_SECONDS_TO_ANSWER)
        self.kill()
        if status is None:
            status = self._child.exit_status() or 0
        return crash_report(status, self._other_output)

    def _stop(self, ending: Ending) -> Ending:
        """Kill the worker, and add to the ending which line the strategy had reached."""
        self._child.send(Request.WHERE)
        kind, place = self._next_reply(_SECONDS_TO_ANSWER)
        if kind == Reply.FULL:
            kind, place = self._next_reply(_SECONDS_TO_ANSWER)
        self.kill()
        if kind in _ENDINGS:
            return replace(ending, file=place.file, line=place.line, depth=place.depth)
        return ending

    def _next_reply(self, seconds: float) -> tuple[str, Any]:
        """Its kind and its value. The kind is empty if nothing came in time."""
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            return "", None

    def _listen(self, output: IO[bytes]) -> None:
        while line := output.readline(1 << 26):
            try:
                self._replies.put(_decode(line))
            except (ValueError, TypeError, KeyError):
                if len(self._other_output) < 200:
                    self._other_output.append(line[:2_000].decode(errors="replace").rstrip())
        self._replies.put((_OUTPUT_ENDED, None))


def _decode(line: bytes) -> tuple[Reply, Any]:
    kind, value = json.loads(line)
    if kind in _ENDINGS:
        fault = Outcome(value["fault"]) if value["fault"] else None
        if fault and fault.correct:
            raise ValueError("only the referee decides that a run is correct")
        value = Ending(**{**value, "fault": fault})
    return Reply(kind), value
