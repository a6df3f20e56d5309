"""The moments that a page can pause at: every step, and lines of code."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from robosim.replay import stepping
from robosim.replay.calls import NOT_A_STOP
from robosim.replay.replay import Replay


class PageMoment(NamedTuple):
    time: float
    event: int | None = None
    """For a line: how many events have happened. It is None for a step."""
    level: int = NOT_A_STOP
    """For a line: its level in `CallLog.levels`."""


def page_moments(replay: Replay, line_count: int) -> Iterator[PageMoment]:
    """All the steps and the first `line_count` lines, in order."""
    lines = islice(_lines(replay), line_count)
    return merge(lines, _steps(replay.independent_copy()), key=lambda moment: moment.time)


def count_lines(replay: Replay) -> int:
    levels = replay.runs[0].index.calls.levels
    return len(levels) - levels.count(NOT_A_STOP)


def go_to(replay: Replay, moment: PageMoment) -> None:
    replay.runs[0].select(None)
    if moment.event is None:
        replay.clock.seek(moment.time)
        replay.sync_to_clock()
    else:
        replay.seek_event(replay.runs[0], moment.event)


def _lines(replay: Replay) -> Iterator[PageMoment]:
    run_replay = replay.runs[0]
    calls = run_replay.index.calls
    for event, level in zip(calls.events, calls.levels, strict=True):
        if level != NOT_A_STOP:
            yield PageMoment(replay.time_of(run_replay, event + 1), event + 1, level)


def _steps(replay: Replay) -> Iterator[PageMoment]:
    clock = replay.clock
    clock.seek(0)
    yield PageMoment(0)
    while clock.time < clock.end:
        stepping.step(replay, 1)
        clock.seek(clock.position)
        yield PageMoment(clock.time)
