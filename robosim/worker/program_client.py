"""The parent's handle on the worker that runs one whole program."""

import os
from collections.abc import Sequence
from dataclasses import replace
from time import monotonic

from robosim.adapters.script import INTERRUPTED
from robosim.core.recording.recording import Recording
from robosim.core.running.ending import Ending, Outcome, describe_exit_status
from robosim.worker.client import POLL, Worker
from robosim.worker.job import Reply, Request
from robosim.worker.meter import UsageMeter
from robosim.worker.program_job import ProgramJob

_SECONDS_TO_EXIT = 30
"""How long Python may take to free its memory, after it has closed its pipe."""
TIMED_OUT = 124
"""The exit status of a program that was stopped at a limit. The `timeout` command uses it too."""


class ProgramWorker(Worker):
    def __init__(self, streams: Sequence[int]) -> None:
        """`streams` are the descriptors of the program's standard input, output and error."""
        super().__init__("robosim.worker.program_process", os.environ, streams)
        self.input: list[bytes] = []
        """All that the program has read from standard input."""
        self._interrupts = 0

    def interrupt(self) -> None:
        """Pass Ctrl-C on to the program. The second time, end it."""
        self._interrupts += 1

    def run_program(self, job: ProgramJob, recording: Recording) -> tuple[Ending, int]:
        """Returns how the program ended, and its exit status."""
        with self._running:
            self._is_clean = False
            began = monotonic()
            ending, status = self._follow(job, recording) if self._get_ready() else self._exited()
            self.kill()
            self._memory.drain(recording.trace)
        return replace(ending, seconds=monotonic() - began), status

    def _follow(self, job: ProgramJob, recording: Recording) -> tuple[Ending, int]:
        meter = UsageMeter(
            self._child.tree,
            recording,
            job.rules.seconds_in(recording.world),
            limits_waiting=job.rules.timeout is not None,
        )
        ending, is_waiting, was_interrupted = None, False, False
        self._child.send(job)
        while True:
            kind, value = self._next_reply(POLL)
            if self._has_died(kind):
                return self._exited(ending)
            self._memory.drain(recording.trace)
            if kind == Reply.ENDED:
                ending = value
            elif kind == Reply.SOURCE:
                recording.sources[value[0]] = value[1]
            elif kind == Reply.FULL:
                self._memory.clear()
                self._child.send(Request.CONTINUE)
            elif kind == Reply.WAITING:
                is_waiting = True
            elif kind == Reply.INPUT:
                is_waiting = False
                self.input.append(bytes.fromhex(value))
            if self._interrupts > 1:
                return self._stop(Ending(Outcome.ERROR, exception="KeyboardInterrupt")), INTERRUPTED
            if self._interrupts and not was_interrupted:
                was_interrupted = True
                self._child.send(Request.INTERRUPT)
            if limit_passed := meter.check(is_waiting):
                return self._stop(limit_passed), TIMED_OUT

    def _exited(self, ending: Ending | None = None) -> tuple[Ending, int]:
        """`ending` is None if the process ended before the program did."""
        status = self._child.exit_status(wait=_SECONDS_TO_EXIT)
        if status is None:
            return ending or Ending(), TIMED_OUT
        if ending is None and not 0 <= status <= 255:
            ending = replace(self._crashed(), message=describe_exit_status(status))
        return ending or Ending(), status if status >= 0 else 128 - status
