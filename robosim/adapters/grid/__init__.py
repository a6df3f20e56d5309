"""A function of coordinates over a table, as textbooks write it: `FILE.py:FUNCTION`.

The function is given a plain list of lists (`table`) and whatever else its parameters name
(`calling`). Only the top-level code that it needs is run (`top_level`). When it has returned, the
robot walks its answer (`answers`), and `mistakes`, `exceptions`, `symbol_advice` and `pair_order`
explain what went wrong.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from robosim.adapters.base import Adapter
from robosim.core.running.drive import Strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource
from robosim.discovery.outline import COST_NAMES, outline_of_file, parameters_of
from robosim.discovery.plugin import Plugin

_SPEC = re.compile(r"(?!mms:)(?P<file>.+\.py):(?P<function>[^:/\\]*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class GridAdapter(Adapter):
    path: Path
    function: str

    works_on_a_table = True

    @classmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> "GridAdapter | None":
        match = _SPEC.fullmatch(spec)
        if not match:
            return None
        plugin = catalog.strategy(match["file"])
        function = match["function"]
        return cls.of(f"{plugin.name}:{function}", Path(plugin.origin), function)

    @staticmethod
    def of(name: str, path: Path, function: str) -> "GridAdapter":
        definition = outline_of_file(path).functions.get(function)
        steers = definition is not None and "robot" in parameters_of(definition)
        return (SteeringAdapter if steers else GridAdapter)(name, path, function)

    @contextmanager
    def loaded(self, rules: Rules, on_source: OnSource | None = None) -> Iterator[Strategy]:
        from robosim.adapters.grid.loading import strategy_from_file

        plugin = Plugin(self.name, self.path)
        with strategy_from_file(plugin, self.function, rules, on_source) as strategy:
            yield strategy

    @property
    def file_stem(self) -> str:
        return self.path.stem

    @property
    def reads_costs(self) -> bool:
        definition = outline_of_file(self.path).functions.get(self.function)
        parameters = parameters_of(definition) if definition else {}
        return not parameters.keys().isdisjoint(COST_NAMES) or super().reads_costs

    @property
    def function_name(self) -> str:
        return self.function


class SteeringAdapter(GridAdapter):
    """The function takes the robot, so the window shows the moves that it really makes."""

    works_on_a_table = False


ADAPTER = GridAdapter
