"""A file's cells as a table of small numbers, each of which stands for a symbol."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.core.errors import WorldError
from robosim.core.world.grid import Cell
from robosim.core.world.model import check_size

BLANK = " "
"""Symbol 0: a space, an empty field, or what a short row is padded with."""
_MOST_TOKENS = 300
"""Enough for every cost, the walls, the ends and the marks."""


class _Numbering(dict[str, int]):
    """Numbers each spelling as it is first met; spellings that tidy to one symbol share one."""

    def __init__(self, tidy: Callable[[str], str], most: int = 256) -> None:
        self.symbols = [BLANK]
        self._tidy, self._most = tidy, most

    def __missing__(self, spelling: str) -> int:
        symbol = self._tidy(spelling) or BLANK
        if symbol not in self.symbols:
            if len(self.symbols) == self._most:
                raise WorldError("this is not a maze: it has hundreds of different symbols.")
            self.symbols.append(symbol)
        self[spelling] = self.symbols.index(symbol)
        return self[spelling]


@dataclass(frozen=True)
class Table:
    codes: NDArray[np.unsignedinteger[Any]]
    symbols: list[str]
    locate: Callable[[int, int], tuple[int, int]]
    """From a cell's x and y to its line and column in the file."""
    separator: str = ""
    layout: str = ""
    """How the cells were written, in a few words."""
    line_numbers: Sequence[int] = ()
    """The lines of the file that the cells came from."""

    @classmethod
    def of_characters(
        cls, rows: Sequence[str], locate: Callable[[int, int], tuple[int, int]], spare: int = 1
    ) -> Table:
        """`spare` is how many characters a cell of the world may turn out to take."""
        width = max(map(len, rows), default=0)
        check_size(width, len(rows), spare)
        text = "".join(row.ljust(width) for row in rows)
        numbering = _Numbering(str)
        data = text.translate({ord(symbol): numbering[symbol] for symbol in sorted(set(text))})
        codes = np.frombuffer(data.encode("latin-1"), np.uint8).reshape(len(rows), width)
        return cls(codes, numbering.symbols, locate)

    @classmethod
    def of_tokens(
        cls,
        rows: Iterable[list[str]],
        tidy: Callable[[str], str],
        locate: Callable[[int, int], tuple[int, int]],
    ) -> Table:
        numbering = _Numbering(tidy, _MOST_TOKENS)
        coded = [np.fromiter(map(numbering.__getitem__, row), np.uint16, len(row)) for row in rows]
        width = max(map(len, coded), default=0)
        check_size(width, len(coded), spare=2)
        codes = np.zeros((len(coded), width), np.min_scalar_type(len(numbering.symbols) - 1))
        for y, row in enumerate(coded):
            codes[y, : len(row)] = row
        return cls(codes, numbering.symbols, locate)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each symbol that is present occurs, the commonest first."""
        found = [(int(np.count_nonzero(self.codes == c)), s) for c, s in enumerate(self.symbols)]
        return {symbol: n for n, symbol in sorted(found, key=lambda pair: -pair[0]) if n}

    def where(self, symbols: Collection[str]) -> NDArray[np.bool_]:
        is_wanted = np.array([symbol in symbols for symbol in self.symbols])
        found: NDArray[np.bool_] = is_wanted[self.codes]
        return found

    def cells(self, symbols: Collection[str], most: int | None = None) -> list[Cell]:
        """The cells that hold these symbols, in reading order."""
        rows, columns = np.divmod(np.flatnonzero(self.where(symbols))[:most], self.codes.shape[1])
        return list(map(Cell, columns.tolist(), rows.tolist()))

    def part(self, rows: Sequence[int], columns: range) -> Table:
        codes = self.codes[list(rows), columns.start : columns.stop : columns.step]
        return replace(self, codes=codes, locate=lambda x, y: self.locate(columns[x], rows[y]))

    def trimmed(self) -> Table:
        """Without blank rows, and without the blank columns at either side."""
        rows = np.flatnonzero(self.codes.any(axis=1)).tolist()
        columns = np.flatnonzero(self.codes.any(axis=0))
        return self.part(rows, range(columns[0], columns[-1] + 1)) if rows else self
