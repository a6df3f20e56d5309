"""What the rest of robosim may ask of a strategy, whatever kind it is."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, Self

from robosim.core.judging.objective import ANY_GOAL, Objective
from robosim.core.recording.recording import Coordinates
from robosim.core.running.drive import Strategy
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource
from robosim.discovery.outline import outline_of_file

_TIGHT_MOVES, _TIGHT_DEPTH = 20_000, 2_000


@dataclass(frozen=True)
class Adapter(ABC):
    """One strategy that has been found but not loaded. It is sent to workers, so keep it small."""

    name: str
    path: Path | None
    """Its file of Python, if it has one."""

    objective: ClassVar[Objective] = ANY_GOAL
    takes_any_spec: ClassVar[bool] = False
    """Whether `from_spec` never returns None. Such an adapter is asked last."""
    suite: ClassVar[str] = "standard"
    """The name of the set of mazes that `check` tries it on."""
    can_be_shrunk: ClassVar[bool] = True
    """Whether it can run in a maze of any shape, so that a failing maze can be made smaller."""
    caps_reserved_memory: ClassVar[bool] = True
    """Whether memory that it only reserves counts towards the limit."""
    is_a_separate_program: ClassVar[bool] = False
    """Whether it runs outside the worker, which then cannot see what files it writes."""
    coordinates: ClassVar[Coordinates] = Coordinates()
    """How its own numbers name the cells."""
    works_on_a_table: ClassVar[bool] = False
    """Whether it searches a table of its own, so that the window must work out where it is."""

    @classmethod
    @abstractmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> Self | None:
        """The strategy that `spec` names, or None if `spec` is of another kind.

        Raises `PluginError` if it is of this kind but cannot be found.
        """

    @abstractmethod
    def loaded(
        self, rules: Rules, on_source: OnSource | None = None
    ) -> AbstractContextManager[Strategy]:
        """The function for one run, inside a `with` block. No other run shares its state.

        Raises `LoadError` if it cannot be used.
        """

    @property
    def description(self) -> str:
        return ""

    @property
    def file_stem(self) -> str:
        """A word with which the names of files about it may begin."""
        return self.name

    @property
    def reads_costs(self) -> bool:
        """Whether its file asks for a cost anywhere."""
        return self.path is not None and outline_of_file(self.path).reads_costs

    @property
    def function_name(self) -> str | None:
        """The function that a user must name after the file, if any."""
        return None

    @property
    def fixed_files(self) -> frozenset[Path]:
        """The files from which its code was copied once, so that saving them changes nothing."""
        return frozenset()

    def moved_to(self, path: Path) -> Self:
        """The same strategy, read from a copy of its file."""
        return replace(self, path=path)

    def tight_rules(self, rules: Rules, world: World) -> Rules:
        """The rules for a tiny test maze: limits that the user did not set are low ones."""
        usual = _TIGHT_MOVES + 5 * len(world.cells) ** 2
        moves = usual if rules.max_moves is None else rules.max_moves
        return replace(rules, max_moves=moves, timeout=rules.timeout or 1, spare_depth=_TIGHT_DEPTH)
