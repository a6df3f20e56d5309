"""Run a whole program, and make the recording in which a robot follows its search."""

import os
from dataclasses import dataclass, replace

from robosim.core.judging.objective import ANY_GOAL
from robosim.core.judging.program_run import ProgramRun
from robosim.core.recording.events import Kind
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Outcome
from robosim.core.world.model import World
from robosim.worker.program_client import ProgramWorker
from robosim.worker.program_job import ProgramJob


@dataclass(frozen=True)
class ShownProgram:
    recording: Recording
    run: ProgramRun
    table_name: str | None
    input: tuple[bytes, ...]

    @property
    def steps(self) -> int:
        """About how many steps its replay takes."""
        return self.run.moves + self.recording.trace.count(Kind.EXPANSION)


@dataclass(frozen=True)
class Program:
    """A program, and the user's options for showing it."""

    job: ProgramJob
    table_name: str | None = None
    wall: str | None = None

    def run(self, worker: ProgramWorker) -> ShownProgram:
        script, rules = self.job.script, self.job.rules
        no_maze = World.from_blocks([[False]], (0, 0), [(0, 0)])
        recording = Recording(script.name, Trace(no_maze), script.file, True, shows_ends=False)
        ending, status = worker.run_program(self.job, recording)

        from robosim.replay.following import follow, showing
        from robosim.replay.program_calls import with_steps

        following = follow(recording, self.table_name)
        if table := following.table:
            world = showing.table_world(following, self.wall)
            recording = showing.shown_recording(recording, following, world)
        else:
            recording = replace(recording, trace=with_steps(recording.trace))
        trace = recording.trace
        trail = trace.moves()[1]
        run = recording.result = ProgramRun(
            script.name,
            recording.world,
            ending.fault or Outcome.SKIPPED,
            rules,
            ANY_GOAL,
            trace,
            ending,
            trail,
            0,
            exit_status=status,
            why_no_maze="" if table else following.why_no_table,
        )
        return ShownProgram(recording, run, table.name if table else None, tuple(worker.input))

    def again(self, earlier_input: tuple[bytes, ...]) -> "Program":
        """The program as it runs after a save. It reads nothing new."""
        return replace(self, job=replace(self.job, earlier_input=earlier_input))


def worker_without_input() -> ProgramWorker:
    """A worker for a program that runs again."""
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        return ProgramWorker([nothing.fileno(), 1, 2])
