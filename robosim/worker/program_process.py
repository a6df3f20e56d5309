"""The worker for a whole program: `python -m robosim.worker.program_process`.

It talks to its parent as `process` does. But it runs one program, with the user's own standard
streams, and then exits as Python does, with the program's exit status.
"""

import _thread
import atexit
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue

from robosim.core.recording.events import Kind
from robosim.core.recording.shared import SharedWriter
from robosim.core.recording.tracing.tracer import tracing
from robosim.worker.job import Reply, Request
from robosim.worker.own_process import take_streams
from robosim.worker.parent import Parent
from robosim.worker.program_job import ProgramJob
from robosim.worker.program_streams import copy_input, copy_output
from robosim.worker.recursion_limit import RecursionLimit


class _Server:
    def __init__(self) -> None:
        self._parent = Parent()
        take_streams()
        self._may_continue: SimpleQueue[object] = SimpleQueue()
        self._writer = SharedWriter(self._parent.regions, self._wait_for_parent)
        self._sources: dict[str, str] = {}
        self._is_recording = True

    def serve(self) -> str | int | None:
        """Returns the value to give to `sys.exit`."""
        parent = self._parent
        parent.reply(Reply.READY, os.getpid())
        job = parent.read()
        assert isinstance(job, ProgramJob)
        _thread.start_new_thread(self._listen, ())  # The program cannot see such a thread.
        self._printed = copy_output(self._writer, job.captures_output)
        copy_input(job.earlier_input, partial(self._reply, Reply.WAITING), self._send_input)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.breakpointhook = lambda *_, **__: self._writer.record(Kind.BREAKPOINT)
        atexit.register(self._stop_recording)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=self._stop_recording)
        ending, status = job.script.run(self._send_source, self._tracing)
        self._reply(Reply.ENDED, vars(ending))
        return status

    @contextmanager
    def _tracing(self) -> Iterator[None]:
        with tracing(self._writer, self._sources, tables=True, modules=True):
            RecursionLimit(partial(self._writer.record, Kind.CODE_STOPPED))
            yield

    def _stop_recording(self) -> None:
        sys.settrace(None)
        self._is_recording, self._printed.left = False, 0

    def _reply(self, kind: Reply, value: object = None) -> None:
        if self._is_recording:
            self._parent.reply(kind, value)

    def _send_source(self, file: str, text: str) -> None:
        self._sources[file] = text
        self._reply(Reply.SOURCE, (file, text))

    def _send_input(self, data: bytes) -> None:
        self._reply(Reply.INPUT, data.hex())
        if os.isatty(0) and self._printed.left > 0:  # The terminal has shown what was typed.
            self._printed.add(data)

    def _wait_for_parent(self) -> None:
        self._reply(Reply.FULL)
        self._may_continue.get()

    def _listen(self) -> None:
        while True:
            if (request := self._parent.read()) != Request.INTERRUPT:
                self._may_continue.put(request)
            elif sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


if __name__ == "__main__":
    sys.exit(_Server().serve())
