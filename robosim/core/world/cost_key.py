"""Which symbols of a file stand for costs, as `--costs` or a `costs:` line in the file says."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from robosim.core.errors import WorldError
from robosim.core.world.costs import MAX_COST

COSTS_LINE = re.compile(
    r'^[ \t"]*+[Cc]osts:[ \t]*+(?P<key>(?:(?:digits|numbers|\S=[^\s,;"(]++)[ \t,;]*+)++)'
    r'(?:\(under the marks:(?P<covered>[^()\n]*+)\))?[ \t",;]*+$',
    re.MULTILINE,
)
COVERING_SYMBOLS = frozenset("SG+x")
"""robosim writes these in place of a cell's cost."""
RULE = f"A cost is a whole number from 1 to {MAX_COST}."

CostsOption = str | Mapping[Any, int] | None
"""Costs as a user gives them: "digits", "~=5,^=9", or {"~": 5, "^": 9}."""

_ENTRY = re.compile(r"\s*(?:(digits|numbers)|(\S[^\s=,;]*)\s*=\s*([^\s,;]+))(?:[\s,;]+|$)")


@dataclass(frozen=True)
class CostKey:
    digits: bool = False
    """Whether a number in a cell is its cost."""
    separated: bool = False
    """Whether a cell may have several digits, even if it is the only cell of its row."""
    named: tuple[tuple[str, int], ...] = ()
    """Symbols and their costs."""
    covered: tuple[int, ...] | None = None
    """The costs under the `COVERING_SYMBOLS`, in reading order."""
    line: int | None = None
    """The number of the `costs:` line, if the file has one."""

    @property
    def symbols(self) -> set[str]:
        """The characters and tokens that may stand for a cost."""
        numbers = map(str, range(1, MAX_COST + 1)) if self.digits else ()
        return {*dict(self.named), *numbers}

    def overridden_by(self, option: "CostKey") -> "CostKey":
        return replace(
            self,
            digits=self.digits or option.digits,
            separated=self.separated or option.separated,
            named=tuple(dict(self.named + option.named).items()),
        )


def as_cost(text: str) -> int | None:
    """The cost that is written, or None if it is not a valid one."""
    number = re.fullmatch(r"0*([1-9][0-9]{0,2})(?:\.0*)?", text)
    return int(number[1]) if number and int(number[1]) <= MAX_COST else None


def key_of_option(costs: CostsOption) -> CostKey | None:
    if costs is None:
        return None
    if isinstance(costs, Mapping):
        named = tuple(_named("--costs", str(symbol), str(cost)) for symbol, cost in costs.items())
        return CostKey(named=named) if named else None
    text = str(costs).strip()
    # The command prompt of Windows passes single quotes on to the program.
    return _parse("--costs", text[1:-1] if re.fullmatch("'.*'", text) else text)


def key_of_line(file_name: str, found: re.Match[str]) -> CostKey:
    """`found` is a match of `COSTS_LINE` in the text of a file."""
    line = found.string.count("\n", 0, found.start()) + 1
    place = f"{file_name}:{line}:1"
    key = replace(_parse(place, found["key"]), line=line)
    if found["covered"] is None:
        return key
    words = found["covered"].split()
    if not key.separated and not key.named:
        words = list("".join(words))
    costs = {word: _named(place, "a mark", word)[1] for word in dict.fromkeys(words)}
    return replace(key, covered=tuple(map(costs.__getitem__, words)))


def _parse(place: str, text: str) -> CostKey:
    words: set[str] = set()
    named: dict[str, int] = {}
    at = 0
    while at < len(text) or at == 0:
        entry = _ENTRY.match(text, at)
        if entry is None:
            raise WorldError(
                f"{place}: {text[at:]!r:.40} is not SYMBOL=COST."
                ' Write --costs digits, or name symbols in double quotes: --costs "~=5,^=9".'
            )
        at = entry.end()
        if entry[1]:
            words.add(entry[1])
            continue
        symbol, cost = _named(place, entry[2], entry[3])
        if named.setdefault(symbol, cost) != cost:
            raise WorldError(f"{place}: {symbol!r} is given two costs. Keep one.")
    return CostKey(bool(words), "numbers" in words, tuple(named.items()))


def _named(place: str, symbol: str, text: str) -> tuple[str, int]:
    cost = as_cost(text)
    if cost is None:
        raise WorldError(f"{place}: the cost of {symbol!r:.40} is {text:.40}. {RULE}")
    return symbol, cost
