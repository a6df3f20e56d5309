"""The worker process itself: `python -m robosim.worker.process`."""

import os
import sys
import threading
import time
from contextlib import AbstractContextManager, chdir, nullcontext
from time import sleep
from typing import Any

from robosim.core.recording.events import Kind
from robosim.core.recording.shared import SharedWriter
from robosim.core.running import tracebacks
from robosim.core.running.drive import drive, seeded
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.line_limit import LineLimiter
from robosim.core.running.rules import memory_limit
from robosim.discovery.loading import LoadError
from robosim.worker.console import flush_output, recording_output
from robosim.worker.job import Job, Reply, Request
from robosim.worker.own_process import cap_memory, sign_of_children
from robosim.worker.parent import Parent
from robosim.worker.writing import WriteWatcher

_LISTEN_EVERY = 0.05
_OWN_THREADS = 2


class _Server:
    def __init__(self) -> None:
        self._parent = Parent()
        self._reply = self._parent.reply
        self._has_loaded = False
        self._reading = threading.Lock()
        self._read_early: list[object] = []
        self._write_watcher = WriteWatcher(self._stop_before_writing)

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        self._reply(Reply.READY, os.getpid())
        while True:
            job = self._next_request()
            if isinstance(job, Job):
                children = sign_of_children()
                ending = self._run(job)
                # A worker is replaced if the run left a thread or a process, or ran out of memory.
                clean = (
                    threading.active_count() == _OWN_THREADS
                    and sign_of_children() == children
                    and ending.exception != "MemoryError"
                )
                self._reply(Reply.ENDED if clean else Reply.ENDED_UNCLEAN, vars(ending))

    def _run(self, job: Job) -> Ending:
        writer = SharedWriter(self._parent.regions, self._wait_for_parent)
        sources: dict[str, str] = {}

        def note_source(file: str, text: str) -> None:
            sources[file] = text
            if job.follow_code or not job.in_batch:
                self._reply(Reply.SOURCE, (file, text))

        if job.strategy.caps_reserved_memory:
            cap_memory(memory_limit(job.world))
        tables = job.strategy.works_on_a_table
        following = _tracing(writer, sources, tables) if job.follow_code else nullcontext()
        max_lines = None if job.follow_code else job.rules.max_lines
        limiter = LineLimiter(sources) if max_lines else None
        time.sleep = _skip_sleep if job.in_batch else sleep
        sys.breakpointhook = lambda *_, **__: writer.record(Kind.BREAKPOINT)
        sys.stdin = open(os.devnull)  # noqa: PTH123, SIM115 (`exit()` closes standard input)
        try:
            with (
                chdir(job.folder) if job.folder else nullcontext(),
                self._write_watcher.watching() if job.shares_folder else nullcontext(),
                recording_output(writer),
                seeded(job.rules.seed),
                limiter or nullcontext(),
                job.strategy.loaded(job.rules, note_source) as strategy,
            ):
                if not self._has_loaded:
                    self._has_loaded = True
                    self._reply(Reply.LOADED)
                _seed_numpy(job.rules.seed)
                if limiter and max_lines:
                    limiter.restart(max_lines)
                with following:
                    ending = drive(strategy, job.world, writer, job.rules)
                flush_output()
                writer.close()
        except LoadError as error:
            ending = error.ending
        except KeyboardInterrupt as error:  # No Ctrl-C reaches a worker: the strategy raised it.
            ending = tracebacks.ending_from(error, Outcome.ERROR)
        return limiter.judged(ending) if limiter else ending

    def _stop_before_writing(self) -> None:
        """The process ends, because the strategy could catch an exception."""
        self._reply(Reply.ENDED_UNCLEAN, vars(Ending(Outcome.ERROR, was_about_to_write=True)))
        os._exit(0)

    def _wait_for_parent(self) -> None:
        self._reply(Reply.FULL)
        while self._next_request() != Request.CONTINUE:
            pass

    def _next_request(self) -> object:
        with self._reading:
            return self._read_early.pop() if self._read_early else self._parent.read()

    def _listen(self) -> None:
        """Read requests even while a strategy runs, in order to answer `Request.WHERE`.

        It starts to read only now and then: passing each request between threads would double the
        time of a short run.
        """
        while True:
            sleep(_LISTEN_EVERY)
            with self._reading:
                if not self._read_early:
                    self._read_early.append(self._parent.read())


def _tracing(
    writer: SharedWriter, sources: dict[str, str], tables: bool
) -> AbstractContextManager[None]:
    """The tracer is imported only here, so that a worker without it starts more quickly."""
    from robosim.core.recording.tracing.tracer import tracing

    return tracing(writer, sources, tables=tables)


def _seed_numpy(seed: int) -> None:
    """A worker has NumPy only if a strategy has imported it. Its marks should repeat too."""
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _skip_sleep(seconds: Any, /) -> None:
    """`time.sleep` in a batch. A strategy sleeps so that a person can watch, and nobody does."""
    if threading.current_thread() is not threading.main_thread():
        sleep(min(seconds, 0.001))  # A thread that loops and sleeps must not use up the CPU time.
    elif seconds < 0:
        sleep(seconds)  # This raises the usual error.


if __name__ == "__main__":
    _Server().serve()
