"""A range of generated worlds, written as `GENERATOR:WxH:FIRST-LAST`."""

import re
from collections.abc import Iterator

from robosim.core.errors import InputError

MOST_WORLDS = 1_000_000
_RANGE = re.compile(r"(.+:\d+[xX×]\d+):(\d{1,18})-(\d{1,18})")


class SeedRange:
    """The names of the worlds, such as `braid:9x9:7`. Each is made when it is asked for."""

    def __init__(self, generator_and_size: str, seeds: range) -> None:
        self._generator_and_size, self._seeds = generator_and_size, seeds

    def __len__(self) -> int:
        return len(self._seeds)

    def __getitem__(self, number: int) -> str:
        return f"{self._generator_and_size}:{self._seeds[number]}"

    def __iter__(self) -> Iterator[str]:
        return (self[number] for number in range(len(self)))


def seed_range(spec: str) -> SeedRange | None:
    """The worlds that `spec` stands for, or None if it is not written as a range."""
    match = _RANGE.fullmatch(spec)
    if not match:
        return None
    first, last = int(match[2]), int(match[3])
    if not 0 <= last - first < MOST_WORLDS:
        raise InputError(
            f"{spec}: put the lower seed first, and use at most {MOST_WORLDS:,} seeds."
        )
    return SeedRange(match[1], range(first, last + 1))
