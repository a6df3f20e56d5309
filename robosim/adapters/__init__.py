"""An adapter turns something that users have, such as a plugin or a program, into a strategy.

To add one, put a module in this folder that sets `ADAPTER` to a subclass of `Adapter`.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from robosim.adapters.base import Adapter
from robosim.discovery.catalog import Catalog

__all__ = ["Adapter", "find_strategy"]


def find_strategy(catalog: Catalog, spec: str) -> Adapter:
    """The strategy that a user means by what they wrote after -s."""
    found = (kind.from_spec(catalog, spec) for kind in _kinds_of_adapter())
    return next(adapter for adapter in found if adapter is not None)


@cache
def _kinds_of_adapter() -> list[type[Adapter]]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    kinds = [module.ADAPTER for module in modules if hasattr(module, "ADAPTER")]
    return sorted(kinds, key=lambda kind: kind.takes_any_spec)
