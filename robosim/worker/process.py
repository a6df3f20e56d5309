"""The worker process itself: `python -m robosim.worker.process`.

Pickled orders arrive on standard input, and lines of JSON leave on standard output: a strategy
can write there, so the parent unpickles nothing. Standard error is the file behind the shared
pages, which is the one way to pass an open file that works on every system. All three are moved
aside before any plugin is imported.
"""

import faulthandler
import json
import os
import pickle
import sys
import threading
import time
from traceback import walk_stack
from typing import BinaryIO

from robosim.core import frames, limits
from robosim.core.drive import drive
from robosim.core.ending import Ending, Outcome
from robosim.core.recorder import recorded
from robosim.discovery.loading import LoadError, load_strategy
from robosim.worker.console import Console
from robosim.worker.family import cap_memory, kill_family
from robosim.worker.job import Job
from robosim.worker.pages import SharedTape, map_lanes
from robosim.worker.protocol import CARRY_ON, FULL, LOADED, READY, WHERE

_LOOK_IN_EVERY = 0.05


class _Server:
    def __init__(self) -> None:
        sys.dont_write_bytecode = True  # From here on it is users' folders that would get it.
        self._pid = os.getpid()
        self._orders: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._replies = os.dup(1)
        pages = os.dup(2)
        self._lanes = map_lanes(pages)
        stray = os.lseek(pages, 0, os.SEEK_CUR)  # Warnings that Python printed as it started.
        self._lanes[0][:stray] = bytes(stray)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for fd in (0, 1, 2):
            os.dup2(nowhere, fd)
        faulthandler.enable(self._replies, all_threads=False)
        self._warm = False
        self._reading = threading.Lock()
        self._overheard: list[object] = []

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        self._reply(READY)
        while True:
            job = self._next_order()
            if isinstance(job, Job):
                self._reply(vars(self._run(job)))

    def _run(self, job: Job) -> Ending:
        tape = SharedTape(self._lanes, self._wait_for_parent)
        sys.stdout = sys.stderr = Console(tape)
        if job.strategy.command is None:  # Java, for one, reserves far more than it uses.
            cap_memory(limits.memory(len(job.world.cells)))
        try:
            strategy = load_strategy(job.strategy, job.rules)
            if not self._warm:
                self._warm = True
                self._reply(LOADED)
            if job.follow_code and job.strategy.path:
                strategy = recorded(strategy, tape, str(job.strategy.path.parent))
            return drive(strategy, job.world, tape, job.rules)
        except LoadError as error:
            return error.ending
        except KeyboardInterrupt as error:  # No Ctrl-C reaches a worker: the strategy raised it.
            return frames.ending_from(error, Outcome.ERROR)

    def _wait_for_parent(self) -> None:
        self._reply(FULL)
        while self._next_order() != CARRY_ON:
            pass

    def _next_order(self) -> object:
        with self._reading:
            return self._overheard.pop() if self._overheard else self._read()

    def _listen(self) -> None:
        """Take orders even while a strategy runs, so as to answer `WHERE` and die with the parent.

        It looks in only now and then: passing each order between threads would double the time of
        a short run.
        """
        while True:
            time.sleep(_LOOK_IN_EVERY)
            with self._reading:
                if not self._overheard:
                    self._overheard.append(self._read())

    def _read(self) -> object:
        try:
            while (order := pickle.load(self._orders)) == WHERE:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                places = frames.authors_places(walk_stack(frame))[::-1]
                self._reply(vars(frames.ending_at(places, Outcome.TIME_LIMIT)))
        except BaseException:
            kill_family(self._pid)
            raise
        return order

    def _reply(self, message: object) -> None:
        if os.getpid() != self._pid:  # A strategy forked, and its copy has returned.
            os._exit(0)
        data = json.dumps(message).encode() + b"\n"
        while data:
            data = data[os.write(self._replies, data) :]


if __name__ == "__main__":
    _Server().serve()
