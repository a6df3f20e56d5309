"""A whole program in the window. It has already run, and it runs again only when it is saved."""

from concurrent.futures import Future
from pathlib import Path

from robosim.replay.clock import speed_for
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.window import Setup
from robosim.window.state.document import Document
from robosim.window.state.notices import Notices
from robosim.window.state.runs import Runs
from robosim.worker.background import in_background
from robosim.worker.program import Program, ShownProgram, worker_without_input
from robosim.worker.program_client import ProgramWorker


class ProgramRuns(Runs):
    is_program = True

    def __init__(
        self,
        program: Program,
        first: ShownProgram,
        setup: Setup,
        document: Document,
        notices: Notices,
    ) -> None:
        self._program, self._shown, self._input = program, first, first.input
        self._next: tuple[ProgramWorker, Future[ShownProgram]] | None = None
        """The run that is in progress."""
        self._spare: ProgramWorker | None = None
        self._is_closed = False
        super().__init__(setup, document, notices)
        self.replay.clock.speed = speed_for(first.steps)

    @property
    def is_running(self) -> bool:
        return self._next is not None

    def reload_if_saved(self, seconds: float) -> bool:
        """The old run stays on show until the new one has ended."""
        if saved := self._watcher.saved(self._files, seconds):
            self._run_again()
            self._notices.say(f"{min(saved).name} was saved. The program is running again…")
            return True
        if self._next and self._next[1].done():
            self._shown, self._next = self._next[1].result(), None
            self._document.replace_world(self._shown.recording.world, None)
            self._notices.say(f"Reloaded {self._shown.recording.name}.")
            return True
        return False

    def close(self) -> None:
        self._stop_program()
        if self._spare:
            self._spare.close()
        self._spare, self._is_closed = None, True

    def _start_a_spare_worker(self) -> None:
        if not self._next and not self._is_closed:
            self._spare = self._spare or worker_without_input()

    def _stop_program(self) -> None:
        if self._next:
            self._next[0].kill()

    def _run_again(self) -> None:
        self._stop_program()
        program = self._program.again(self._input)
        worker, self._spare = self._spare or worker_without_input(), None

        def work() -> ShownProgram:
            with worker:
                return program.run(worker)

        self._next = worker, in_background(work)

    def _start(self, speed: float) -> Replay:
        recording = self._shown.recording
        return Replay(recording.world, [RunReplay(recording)], speed)

    def _files(self) -> set[Path]:
        return {Path(self._program.job.script.file), *super()._files()}
