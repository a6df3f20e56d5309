"""The conditions of a run, and its limits."""

from dataclasses import dataclass

from robosim.core.errors import InputError
from robosim.core.running.motion import Motion
from robosim.core.running.symbols import parse_symbols
from robosim.core.world.model import World


@dataclass(frozen=True)
class Rules:
    """A limit that is None depends on the size of the world."""

    seed: int = 0
    max_moves: int | None = None
    timeout: float | None = None
    """Seconds of CPU time. Only a worker can enforce it."""
    allow_map: bool = True
    symbols: str | None = None
    """The values in a grid function's table, as the user wrote them after --symbols."""
    all_goals: bool = False
    """Whether every goal must be visited. Otherwise any one will do."""
    max_lines: int | None = None
    """How many lines of the author's code may run. Only a worker can enforce it."""
    spare_depth: int = 10_000
    """How much deeper than three calls for each cell a strategy may recurse."""
    runs: int | None = None
    """After how many finished runs a mouse is ended."""
    motion: Motion = Motion()  # noqa: RUF009 (it cannot be changed)

    def __post_init__(self) -> None:
        parse_symbols(self.symbols)
        if self.max_moves is not None and self.max_moves < 0:
            raise InputError(f"the move limit cannot be negative, and is {self.max_moves}.")
        if self.timeout is not None and not self.timeout > 0:
            raise InputError(f"--timeout must be more than 0 seconds, and is {self.timeout}.")

    def moves_in(self, world: World) -> int:
        default = max(1_000_000, 20 * len(world.cells))
        return default if self.max_moves is None else int(self.max_moves)

    def depth_in(self, world: World) -> int:
        """How deep calls may go: enough to enter every cell through a helper and a decorator."""
        return self.spare_depth + 3 * world.open_count

    def seconds_in(self, world: World) -> float:
        return self.timeout or 10 + 20 * len(world.cells) / 1_000_000


def idle_seconds(timeout: float) -> float:
    """How long a strategy may wait without moving or computing. `timeout` counts only CPU time."""
    return timeout + 5


def clock_seconds(timeout: float) -> float:
    """How long a run may last by the clock."""
    return 10 * timeout + 30


def memory_limit(world: World) -> int:
    """How many bytes a strategy in a worker may use."""
    return 2 * 2**30 + 2_000 * len(world.cells)
