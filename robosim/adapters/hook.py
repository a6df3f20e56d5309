"""A plugin with the hook `robosim_drive`, given by its name or by the path of its file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from robosim.adapters.base import Adapter
from robosim.core.running.drive import Strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.isolation import OnSource
from robosim.discovery.loading import fresh_strategy
from robosim.discovery.plugin import Plugin


@dataclass(frozen=True)
class HookAdapter(Adapter):
    plugin: Plugin

    takes_any_spec = True

    @classmethod
    def of(cls, plugin: Plugin) -> Self:
        return cls(plugin.name, plugin.path, plugin)

    @classmethod
    def from_spec(cls, catalog: Catalog, spec: str) -> Self:
        return cls.of(catalog.strategy(spec))

    @contextmanager
    def loaded(self, rules: Rules, on_source: OnSource | None = None) -> Iterator[Strategy]:
        with fresh_strategy(self.plugin, on_source) as strategy:
            yield strategy

    @property
    def description(self) -> str:
        return self.plugin.description

    def moved_to(self, path: Path) -> Self:
        return replace(self, path=path, plugin=replace(self.plugin, path=path))


ADAPTER = HookAdapter
