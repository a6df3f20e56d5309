"""A process that does a batch's tasks, each with a worker: `python -m robosim.lab.batch_process`.

Making worlds and refereeing cost as much as the strategies do, so they too must be spread over the
cores. They stay out of the workers, where a strategy could tamper with them.
"""

import logging
import os
import pickle
import shutil
import tempfile
import threading
from contextlib import suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from queue import SimpleQueue
from time import monotonic

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import SPEC, open_world
from robosim.lab.examiner import Examiner, plainest
from robosim.lab.orders import Brief, Report, Result, Task
from robosim.lab.private_folder import PrivateFolder
from robosim.worker.child import take_pipes
from robosim.worker.runner import Runner, Stopped

_REPORT_EVERY = 0.05
_QUICK_WORLD = 2_500
_MOST_CELLS_KEPT = 20_000_000


class _Foreman:
    def __init__(self) -> None:
        self._runner = Runner()
        # Readers and generators are plugins too, and may print.
        self._orders, self._reports = take_pipes(new_output=2)
        self._brief: Brief = pickle.load(self._orders)
        self._catalog = Catalog(self._brief.folders)
        self._tasks: SimpleQueue[Task] = SimpleQueue()
        self._worlds: dict[str, World] = {}
        self._cells_kept = 0
        self._stopping = threading.Lock()
        self._unsent: list[Result] = []
        self._sent_at = monotonic()
        self._temporary_folder = Path(tempfile.mkdtemp(prefix="robosim-"))

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        entrant = None
        while True:
            task = self._tasks.get()
            if entrant not in (None, task.entrant):
                self._runner.refresh()
            entrant = task.entrant
            self._do(task)

    def _do(self, task: Task) -> None:
        brief, failed = self._brief, 0
        folder = None
        if brief.class_folder:
            folder = PrivateFolder(task.strategy, brief.class_folder, self._temporary_folder)
        examiner = Examiner(self._runner, task.strategy, brief.standard, task.spent, folder)
        worst: Run | None = None
        for (number, spec), (_, following) in pairwise([*task.worlds, (0, "")]):
            try:
                world = spec if isinstance(spec, World) else self._open(spec)
            except InputError as error:
                self._unsent.append(Result(number, None, str(error)))
                continue
            run = examiner.run(world, partial(self._meanwhile, following))
            flaw, whole = run.flaw(brief.standard.shortest), brief.observed
            if flaw and run.outcome is not Outcome.SKIPPED:
                failed += 1
                whole |= failed <= brief.failures_kept
                worst = plainest([worst or run, run]) if brief.shrink else None
            self._unsent.append(Result(number, run.summary(), flaw, run if whole else None))
        self._send(Report(self._unsent))
        self._send(Report([], finished=True, shrunk=worst and examiner.shrunk(worst)))
        if folder:
            folder.remove()

    @property
    def _has_room(self) -> bool:
        return self._cells_kept < _MOST_CELLS_KEPT

    def _open(self, spec: str) -> World:
        """Each strategy meets the same worlds, so they are kept while there is room."""
        world = self._worlds.get(spec) or open_world(self._catalog, spec, **self._brief.reading)
        if spec not in self._worlds and self._has_room:
            self._worlds[spec] = world
            self._cells_kept += len(world.cells) + 500
        return world

    def _meanwhile(self, following: str | World) -> None:
        """While the worker runs: make the next world, if that is quick, and report now and then."""
        if isinstance(following, str) and following not in self._worlds:
            size = SPEC.fullmatch(following)
            if size and int(size["width"]) * int(size["height"]) <= _QUICK_WORLD and self._has_room:
                with suppress(InputError):
                    self._open(following)
        if monotonic() > self._sent_at + _REPORT_EVERY:
            self._send(Report(self._unsent))

    def _send(self, report: Report) -> None:
        pickle.dump(report, self._reports)
        self._reports.flush()
        self._unsent, self._sent_at = [], monotonic()

    def _listen(self) -> None:
        """Take tasks, and end with the batch."""
        try:
            while True:
                self._tasks.put(pickle.load(self._orders))
        finally:
            self.stop()

    def stop(self) -> None:
        """End the worker, delete the private folders, and exit. Any thread may call it."""
        with self._stopping:
            self._runner.stop()
            shutil.rmtree(self._temporary_folder, ignore_errors=True)
            os._exit(0)


if __name__ == "__main__":
    logging.basicConfig(format="robosim: %(message)s")
    with suppress(EOFError):
        process = _Foreman()
        with suppress(Stopped, BrokenPipeError):
            process.serve()
        process.stop()
