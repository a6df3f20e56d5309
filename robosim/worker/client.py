"""The parent's handle on a worker process."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from time import monotonic
from typing import IO, Self, cast

from robosim.core.ending import Ending, Outcome
from robosim.core.referee import judge
from robosim.core.run import Run
from robosim.core.trace import Trace
from robosim.worker.autopsy import autopsy
from robosim.worker.family import OWN_GROUP, kill_family
from robosim.worker.job import Job
from robosim.worker.pages import PageReader
from robosim.worker.protocol import CARRY_ON, FULL, LOADED, READY, WHERE

_POLL = 0.02
"""Seconds between looks at the shared pages."""
_GRACE = 0.25
"""Seconds that a strategy out of time has to say where it is."""
_IMPORT = 3.0
"""Seconds that a first import may take, however short the time limit: libraries load slowly."""
_GONE = object()


class Worker:
    """A process that runs jobs one after another, for as long as it is `alive`.

    It starts at once, so make it early: it gets ready while the caller loads a world.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `close`)
        self._pages = PageReader(self._file.fileno())
        self._process = subprocess.Popen(
            # -P keeps the current folder off the import path.
            [sys.executable, "-P", "-m", "robosim.worker.process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._file,
            env={"PYTHONHASHSEED": "0", **os.environ},
            **OWN_GROUP,
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._replies: SimpleQueue[object] = SimpleQueue()
        self._last_words: list[str] = []
        self._ready = self._loaded = False
        self._killing, self._running = threading.Lock(), threading.Lock()
        self.alive = True
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(
        self, job: Job, trace: Trace | None = None, progress: Callable[[], None] = lambda: None
    ) -> Run:
        """Run a job to its end. `trace` fills as it goes, and `progress` is called as it does."""
        with self._running:
            return self._run(job, Trace() if trace is None else trace, progress)

    def _run(self, job: Job, trace: Trace, progress: Callable[[], None]) -> Run:
        allowed = first_allowed = job.rules.seconds_in(job.world)
        if not self._ready:
            self._ready = self._replies.get() == READY
            first_allowed = max(allowed, _IMPORT)
        began = monotonic()
        self._send(job)
        progress()
        ending = self._follow(began + first_allowed, allowed, trace, progress)
        if not self.alive:
            ending = replace(ending, seconds=monotonic() - began)
        self._pages.drain(trace)
        self._pages.clear()
        progress()
        return judge(job.strategy.name, job.world, job.rules, trace, ending)

    def kill(self) -> None:
        """End the process and its children. Any thread may call this; `run` then returns."""
        with self._killing:
            if self.alive:
                self.alive = False
                kill_family(self._process.pid)
                self._process.wait()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._orders.close()
        with self._running:  # Another thread may still be draining the pages.
            self._pages.close()
            self._file.close()

    def _follow(
        self, deadline: float, allowed: float, trace: Trace, progress: Callable[[], None]
    ) -> Ending:
        while self._ready and monotonic() < deadline:
            reply = self._next_reply(_POLL)
            if isinstance(reply, Ending):
                return reply
            if reply is _GONE or (reply is None and self._process.poll() is not None):
                break
            self._pages.drain(trace)
            if reply == LOADED and not self._loaded:
                self._loaded, deadline = True, monotonic() + allowed
            if reply == FULL:
                self._pages.clear()
                self._send(CARRY_ON)
            progress()
        else:
            if self._ready:
                return self._time_out()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        self.kill()
        return autopsy(self._process.returncode, self._last_words)

    def _time_out(self) -> Ending:
        self._send(WHERE)
        reply = self._next_reply(_GRACE)
        if reply == FULL:
            reply = self._next_reply(_GRACE)
        self.kill()
        return replace(reply if isinstance(reply, Ending) else Ending(), fault=Outcome.TIME_LIMIT)

    def _next_reply(self, seconds: float) -> object:
        try:
            return self._replies.get(timeout=seconds)
        except Empty:
            return None

    def _send(self, order: object) -> None:
        with suppress(OSError):  # It has died, which `_follow` finds out.
            self._orders.write(pickle.dumps(order))
            self._orders.flush()

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as replies:
            while line := replies.readline(1 << 20):
                try:
                    self._replies.put(_decode(line))
                except (ValueError, TypeError, KeyError):
                    if len(self._last_words) < 200:
                        self._last_words.append(line.decode(errors="replace"))
        self._replies.put(_GONE)


def _decode(line: bytes) -> object:
    reply = json.loads(line)
    if not isinstance(reply, dict):
        return reply
    fault = reply.pop("fault")
    if fault in (Outcome.SOLVED, Outcome.NO_PATH):
        raise ValueError("only the referee decides that")
    return Ending(Outcome(fault) if fault else None, **reply)
