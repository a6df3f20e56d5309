"""What a worker is asked to do."""

from dataclasses import dataclass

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

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self.strategy.held_to(self.rules))
