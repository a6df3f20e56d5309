"""A program written for the mms micromouse simulator, in any language: `mms:COMMAND`."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Self

from robosim.adapters.base import Adapter
from robosim.adapters.mms.objective import MouseObjective
from robosim.core.recording.recording import Coordinates
from robosim.core.running.drive import Strategy
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource
from robosim.discovery.loading import LoadError

_PREFIX = "mms:"


@dataclass(frozen=True)
class MmsAdapter(Adapter):
    command: str

    objective = MouseObjective()
    suite = "contest"  # A mouse assumes the size, the start and the goal of a contest maze.
    can_be_shrunk = False
    is_a_separate_program = True
    coordinates = Coordinates(y_counts_up=True)
    caps_reserved_memory = False  # Java, for example, reserves far more than it uses.

    @classmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> Self | None:
        if not spec.startswith(_PREFIX):
            return None
        from robosim.adapters.mms.program import arguments_of

        command = spec.removeprefix(_PREFIX)
        arguments_of(command)  # This refuses a command that cannot be run.
        return cls(spec, None, command)

    def loaded(
        self, rules: Rules, on_source: OnSource | None = None
    ) -> AbstractContextManager[Strategy]:
        from robosim.adapters.mms.program import program_strategy

        if rules.all_goals:
            message = "an mms mouse goes to one goal, so it cannot be run with --all-goals."
            raise LoadError(Ending(Outcome.ERROR, message=message, unusable=True))
        return nullcontext(program_strategy(self.command, rules))

    @property
    def file_stem(self) -> str:
        return "mouse"

    def tight_rules(self, rules: Rules, world: World) -> Rules:
        """A program starts slowly, and it may never stop by itself."""
        moves = 10_000 if rules.max_moves is None else rules.max_moves
        timeout = rules.timeout or 3
        return replace(rules, max_moves=moves, timeout=timeout)


ADAPTER = MmsAdapter
