"""A process that does a batch's tasks, each with a worker: `python -m robosim.lab.batch_process`.

Making worlds and judging runs take as long as the strategies do, so they are spread over the cores
too. They are not done in the workers, because a strategy could change their results there.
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
from robosim.lab.inputs import BatchEntry
from robosim.lab.messages import BatchConfig, ReplayReport, ReplayTask, Report, Result, Task
from robosim.lab.private_folder import PrivateFolder
from robosim.lab.rerun import RecordingWorker, record_failure
from robosim.lab.tester import StrategyTester, simplest_failure
from robosim.worker.own_process import take_pipes
from robosim.worker.runner import Runner, Stopped

_REPORT_EVERY = 0.05
_SHRINK_SECONDS = 1.5
_MOST_CELLS_MADE_EARLY = 2_500
_MOST_CELLS_KEPT = 20_000_000
_MOST_MOMENTS = 1_000
"""In one replay of a report."""


class BatchProcess:
    def __init__(self) -> None:
        self._runner = Runner()
        self._recording_worker: RecordingWorker | None = None
        # Readers and generators are plugins too, and may print.
        self._input, self._reports = take_pipes(new_output=2)
        self._config: BatchConfig = pickle.load(self._input)
        self._catalog = Catalog(self._config.folders)
        self._tasks: SimpleQueue[Task | ReplayTask] = SimpleQueue()
        self._worlds: dict[str, World] = {}
        self._cells_kept = 0
        self._stopping = threading.Lock()
        self._unsent: list[Result] = []
        self._sent_at = monotonic()
        self._temporary_folder = Path(tempfile.mkdtemp(prefix="robosim-"))

    def serve(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        strategy_number = None
        while True:
            task = self._tasks.get()
            if isinstance(task, ReplayTask):
                self._make_replay(task)
                continue
            if strategy_number not in (None, task.strategy_number):
                self._runner.refresh()
            strategy_number = task.strategy_number
            self._do(task)

    def _do(self, task: Task) -> None:
        config, failed = self._config, 0
        folder = self._private_folder(task.entry)
        testers = [
            StrategyTester(self._runner, task.entry.strategy, requirements, task.skip_all, folder)
            for requirements in config.requirements
        ]
        simplest: dict[int, Run] = {}
        for (number, spec), (_, following) in pairwise([*task.worlds, (0, "")]):
            try:
                world = spec if isinstance(spec, World) else self._open(spec)
            except InputError as error:
                self._unsent.append(Result(number, None, str(error)))
                continue
            group = config.group_numbers[number] if config.group_numbers else 0
            run = testers[group].run(
                world, partial(self._while_waiting, following), task.in_parallel
            )
            if run.ending.was_about_to_write:
                self._send(Report(self._unsent, finished=True, writes_files=True))
                return
            flaw, send_run = config.requirements[group].flaw_of(run), config.observed
            if flaw.word and run.outcome is not Outcome.SKIPPED:
                failed += 1
                send_run |= failed <= config.failures_kept
                if config.shrink:
                    simplest[group] = simplest_failure([simplest.get(group, run), run])
            row = run.summary()
            if config.group_names:
                row |= {"group": config.group_names[group], "flaw": str(flaw.word)}
            sent = run if send_run else None
            self._unsent.append(Result(number, row, flaw.word, sent, flaw.unmet_demand))
        self._send(Report(self._unsent))
        shrunk = None
        if simplest:
            run = simplest_failure(list(simplest.values()))
            group = next(group for group, each in simplest.items() if each is run)
            run = testers[group].shrunk(run, _SHRINK_SECONDS)
            shrunk = run, config.requirements[group].flaw_of(run)
        self._send(Report([], finished=True, shrunk=shrunk))
        if folder:
            folder.remove()

    def _make_replay(self, task: ReplayTask) -> None:
        self._recording_worker = worker = RecordingWorker()
        from robosim.page import replay_element
        from robosim.replay.views import Views

        folder = self._private_folder(task.entry)
        recording, remark = record_failure(task.failure, task.entry.strategy, folder, worker)
        if folder:
            folder.remove()
        html = replay_element([recording], Views(light=True), max_moments=_MOST_MOMENTS)
        self._send(ReplayReport(str(html), remark))

    def _private_folder(self, entry: BatchEntry) -> PrivateFolder | None:
        folder = entry.class_folder
        return PrivateFolder(entry.strategy, folder, self._temporary_folder) if folder else None

    @property
    def _has_room(self) -> bool:
        return self._cells_kept < _MOST_CELLS_KEPT

    def _open(self, spec: str) -> World:
        """Every strategy runs in the same worlds, so they are kept while there is room."""
        world = self._worlds.get(spec) or open_world(self._catalog, spec, **self._config.reading)
        if spec not in self._worlds and self._has_room:
            self._worlds[spec] = world
            self._cells_kept += len(world.cells) + 500
        return world

    def _while_waiting(self, following: str | World) -> None:
        """While the worker runs: make the next world, if that is quick, and report now and then."""
        if isinstance(following, str) and following not in self._worlds:
            size = SPEC.fullmatch(following)
            if (
                size
                and int(size["width"]) * int(size["height"]) <= _MOST_CELLS_MADE_EARLY
                and self._has_room
            ):
                with suppress(InputError):
                    self._open(following)
        if monotonic() > self._sent_at + _REPORT_EVERY:
            self._send(Report(self._unsent))

    def _send(self, report: Report | ReplayReport) -> None:
        pickle.dump(report, self._reports)
        self._reports.flush()
        self._unsent, self._sent_at = [], monotonic()

    def _listen(self) -> None:
        """Receive tasks, and stop this process when the batch closes its input."""
        try:
            while True:
                self._tasks.put(pickle.load(self._input))
        finally:
            self.stop()

    def stop(self) -> None:
        """End the worker, delete the private folders, and exit. Any thread may call it."""
        with self._stopping:
            self._runner.stop()
            if self._recording_worker:
                self._recording_worker.kill()
            shutil.rmtree(self._temporary_folder, ignore_errors=True)
            os._exit(0)


if __name__ == "__main__":
    logging.basicConfig(format="robosim: %(message)s")
    with suppress(EOFError):
        process = BatchProcess()
        with suppress(Stopped, BrokenPipeError):
            process.serve()
        process.stop()
