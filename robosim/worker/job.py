"""What a worker is asked to do, and the other messages between a worker and its parent."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from robosim.core.drive import Rules
from robosim.core.world import World
from robosim.discovery.plugin import Plugin


@dataclass(frozen=True)
class Job:
    strategy: Plugin
    world: World
    rules: Rules
    follow_code: bool = False
    """Whether to record lines and calls too, which is slow."""
    in_batch: bool = False
    """Whether nobody watches the run. Then `time.sleep` returns at once, and no source is sent."""
    folder: Path | None = None
    """The current folder for the run, if it is not the user's."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.strategy.held_to(self.rules))


class Request(StrEnum):
    """What the parent sends, beside a `Job`."""

    CONTINUE = "continue"
    """The shared pages are empty again."""
    WHERE = "where"
    """A limit is passed. Say which line the strategy has reached."""


class Reply(StrEnum):
    """The kinds of message that the worker sends. Each comes with one value."""

    READY = "ready"
    """The worker has started. The value is its process id."""
    SOURCE = "source"
    """A file of the strategy has been read. The value is its name and its text."""
    LOADED = "loaded"
    """The worker has imported its first strategy, so the time limit starts again."""
    FULL = "full"
    """The shared pages are full, and the worker waits for the parent to empty them."""
    ENDED = "ended"
    """The run is over. The value is its `Ending`."""
    ENDED_UNCLEAN = "ended unclean"
    """The same, but the run left something behind, so the worker must be replaced."""
