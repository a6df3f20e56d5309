"""What a worker is asked to do, and the other messages between a worker and its parent."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from robosim.adapters import Adapter
from robosim.core.judging.referee import judge
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending
from robosim.core.running.rules import Rules
from robosim.core.world.model import World


@dataclass(frozen=True)
class Job:
    strategy: Adapter
    world: World
    rules: Rules
    follow_code: bool = False
    """Whether to record lines and calls too, which is slow."""
    in_batch: bool = False
    """Whether nobody watches the run. Then `time.sleep` returns at once, and the source is sent
    only with `follow_code`."""
    folder: Path | None = None
    """The current folder for the run, if it is not the user's."""
    shares_folder: bool = False
    """Whether other runs use that folder at the same time. Then this one may not write a file."""

    def new_recording(self) -> Recording:
        file = str(self.strategy.path) if self.strategy.path else None
        name, coordinates = self.strategy.name, self.strategy.coordinates
        return Recording(name, Trace(self.world), file, self.follow_code, coordinates=coordinates)

    def judge(self, trace: Trace, ending: Ending) -> Run:
        return judge(self.strategy.name, trace, self.rules, ending, self.strategy.objective)


class Request(StrEnum):
    """What the parent sends, beside a `Job`."""

    CONTINUE = "continue"
    """The shared memory is empty again."""
    WHERE = "where"
    """A limit is passed. Say which line the strategy has reached."""
    INTERRUPT = "interrupt"
    """The user has pressed Ctrl-C, which is meant for a whole program."""


class Reply(StrEnum):
    """The kinds of message that the worker sends. Each comes with one value."""

    READY = "ready"
    """The worker has started. The value is its process id."""
    SOURCE = "source"
    """A file of the strategy has been read. The value is its name and its text."""
    LOADED = "loaded"
    """The worker has imported its first strategy, so the time limit starts again."""
    FULL = "full"
    """The shared memory is full, and the worker waits for the parent to empty it."""
    WAITING = "waiting"
    """A whole program has begun to read standard input."""
    INPUT = "input"
    """It has finished reading. The value is the bytes, as hexadecimal digits."""
    ENDED = "ended"
    """The run is over. The value is its `Ending`."""
    ENDED_UNCLEAN = "ended unclean"
    """The same, but the run left something behind, so the worker must be replaced."""
