"""Store what is shown at each moment, in a form that takes little room."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np


class ValueTable:
    """Holds each distinct value once. Moments refer to a value by its number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number_of(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def data(self) -> list[Hashable]:
        return list(self._numbers)


class Columns:
    """Named lists of integers, each with one entry for each moment."""

    def __init__(self) -> None:
        self._columns: dict[str, list[int]] = defaultdict(list)

    def append(self, **numbers: int) -> None:
        for name, number in numbers.items():
            self._columns[name].append(number)

    def data(self) -> dict[str, list[int]]:
        """Each entry is the difference from the one before, which compresses well."""
        return {
            name: np.diff(numbers, prepend=0).tolist() for name, numbers in self._columns.items()
        }
