"""Tracebacks that show the author's frames, but not ours, and that show a repeated call once."""

import linecache
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from traceback import format_exception_only, walk_tb
from types import FrameType
from typing import NamedTuple

from robosim.core.running.ending import Ending, Outcome

_PACKAGE = Path(__file__).parents[2]
_KEPT = 24
"""Entries shown from each end of a traceback in which nothing repeats."""
_LONGEST_CYCLE = 6


class Place(NamedTuple):
    file: str
    line: int
    function: str


@cache
def is_authors(file: str) -> bool:
    """Whether code is a plugin's or what it calls, and not robosim's or pluggy's."""
    if file.startswith(f"{_PACKAGE}{os.sep}"):
        return file.startswith(f"{_PACKAGE / 'plugins'}{os.sep}")
    return not file.startswith("<frozen ") and Path(file).parent.name != "pluggy"


def _is_library(file: str) -> bool:
    """Whether a file is part of Python's standard library."""
    return file.startswith(str(Path(os.__file__).parent)) and "site-packages" not in file


def authors_places(frames: Iterable[tuple[FrameType, int]]) -> list[Place]:
    """The author's frames among these. Equal places share one object, to save memory."""
    known: dict[tuple[str, int, str], Place | None] = {}
    places = []
    for frame, line in frames:
        code = frame.f_code
        key = code.co_filename, line or 0, code.co_name
        if key not in known:
            known[key] = Place(*key) if is_authors(code.co_filename) else None
        if place := known[key]:
            places.append(place)
    return places


def ending_at(places: list[Place], fault: Outcome) -> Ending:
    """An ending in the innermost of these places that is not a library's."""
    own = [place for place in set(places) if not _is_library(place.file)]
    # Code such as a dataclass's `__init__` has no file, and a name like "<string>".
    wanted = {place for place in own if not place.file.startswith("<")} or set(own)
    last = next((place for place in reversed(places) if place in wanted), Place("", 0, ""))
    return Ending(fault, file=last.file, line=last.line, depth=len(places))


def ending_from(error: BaseException, fault: Outcome) -> Ending:
    """The ending of a strategy that let `error` escape."""
    places = authors_places(walk_tb(error.__traceback__))
    last_lines = "".join(format_exception_only(error))[:2_000]
    name = type(error).__name__
    return replace(
        ending_at(places, fault),
        exception=name,
        message=_message(error),
        traceback=_format(places) + last_lines.replace(f"robosim.core.errors.{name}", name),
    )


def _message(error: BaseException) -> str:
    try:
        return str(error)[:500]
    except Exception:
        return ""


def _format(places: list[Place]) -> str:
    entries = list(_entries_of(places))
    if len(entries) > 2 * _KEPT:
        entries[_KEPT:-_KEPT] = [f"  [... {len(places):,} calls in all ...]\n"]
    return "Traceback (most recent call last):\n" + "".join(entries) if entries else ""


def _entries_of(places: list[Place]) -> Iterator[str]:
    """An entry for each place, but one for a whole sequence that repeats."""
    if len(places) > 100_000:
        yield from _entries_of(places[:_KEPT])
        yield f"  [... {len(places) - 2 * _KEPT:,} more calls ...]\n"
        yield from _entries_of(places[-_KEPT:])
        return
    at = 0
    while at < len(places):
        for period in range(1, _LONGEST_CYCLE + 1):
            cycle, times = places[at : at + period], 1
            while places[at + times * period : at + (times + 1) * period] == cycle:
                times += 1
            if times > 2:
                yield from map(_entry, cycle)
                calls = "call" if period == 1 else f"{period} calls"
                yield f"  [the {calls} above repeated {times - 1:,} more times]\n"
                at += times * period
                break
        else:
            yield _entry(places[at])
            at += 1


def _entry(place: Place) -> str:
    code = linecache.getline(place.file, place.line).strip()[:200]
    where = f'  File "{place.file}", line {place.line}, in {place.function}\n'
    return where + (f"    {code}\n" if code else "")
