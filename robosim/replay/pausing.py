"""Play, and pause exactly at the first breakpoint on the way."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from robosim.core.recording.events import Kind
from robosim.replay.breakpoints import Breakpoints
from robosim.replay.index import ReplayIndex
from robosim.replay.layers import SEARCH, VISITS
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay


class Hit(NamedTuple):
    event: int
    """How many events have happened when playing pauses."""
    reason: str


def play(replay: Replay, breakpoints: Breakpoints, seconds: float) -> str:
    """Let time pass. Returns a notice if that ends at a breakpoint."""
    direction = replay.clock.direction
    if direction:
        replay.sync_to_clock()  # A key may have moved the clock since the last frame.
    starts = [run.state.moment.event for run in replay.runs]
    replay.clock.tick(seconds)
    replay.sync_to_clock()
    if not direction:
        return ""
    hits: list[tuple[RunReplay, Hit]] = []
    for run, start in zip(replay.runs, starts, strict=True):
        passed = range(start + direction, run.state.moment.event + direction, direction)
        for search in (_line_hits, _cell_hits, _call_hits) if passed else ():
            if hit := next(search(run.index, breakpoints, passed), None):
                hits.append((run, hit))
    if not hits:
        return ""

    def distance(found: tuple[RunReplay, Hit]) -> tuple[float, int]:
        run, hit = found
        return direction * replay.time_of(run, hit.event), direction * hit.event

    run, hit = min(hits, key=distance)
    replay.seek_event(run, hit.event)
    run.select(None)
    racer = f" ({run.name})" if len(replay.runs) > 1 else ""
    return f"Paused {hit.reason}{racer}. Press {'Space' if direction > 0 else 'B'} to go on."


# Each of these yields its hits among the moments in `passed`, in the order of `passed`.


def _line_hits(index: ReplayIndex, breakpoints: Breakpoints, passed: range) -> Iterator[Hit]:
    if not breakpoints.lines:
        return
    calls, (low, high) = index.calls, _bounds(passed)
    first, stop = bisect_left(calls.events, low - 1), bisect_left(calls.events, high)
    wanted = np.isin(calls.lines[first:stop], [line for _, line in breakpoints.lines])
    wanted &= np.array(calls.levels[first:stop]) % 2 == 0  # An odd level is not a line.
    for entry in (np.flatnonzero(wanted) + first)[:: passed.step]:
        event = calls.events[entry] + 1
        frame, line, _ = calls.at(event)
        if frame and (file := frame.call.function.file, line) in breakpoints.lines:
            yield Hit(event, f"at the breakpoint on line {line} of {PurePath(file).name}")


def _cell_hits(index: ReplayIndex, breakpoints: Breakpoints, passed: range) -> Iterator[Hit]:
    world, (low, high) = index.world, _bounds(passed)
    cells = [world.index(cell) for cell in breakpoints.cells if cell in world]
    if not cells:
        return
    first, last = (
        bisect_right(index.chunks, event, key=lambda chunk: chunk.cursor.event) - 1
        for event in (max(0, low - 2), high)
    )
    for chunk in index.chunks[first : last + 1][:: passed.step]:
        keyframes = (chunk.keyframes.get(layer) for layer in (VISITS, SEARCH))
        if not any(keyframe and np.isin(keyframe.cell, cells).any() for keyframe in keyframes):
            continue
        events = index.decode(chunk).events
        at = events.where(Kind.MOVE, Kind.EXPAND)
        at = at[np.isin(events.number[at], cells)]
        # An expansion is complete after its second event, `Kind.EXPANSION`.
        moments = chunk.cursor.event + at + np.where(events.kind[at] == Kind.EXPAND, 2, 1)
        for n in np.flatnonzero((low <= moments) & (moments <= high))[:: passed.step]:
            what = "robot entered" if events.kind[at[n]] == Kind.MOVE else "search expanded"
            cell = world.cell_at(int(events.number[at[n]]))
            yield Hit(int(moments[n]), f"at a breakpoint: the {what} {cell}")


def _call_hits(index: ReplayIndex, _: Breakpoints, passed: range) -> Iterator[Hit]:
    events, (low, high) = index.calls.breakpoint_calls, _bounds(passed)
    for n in range(bisect_left(events, low - 1), bisect_left(events, high))[:: passed.step]:
        yield Hit(events[n] + 1, "where the strategy calls breakpoint()")


def _bounds(passed: range) -> tuple[int, int]:
    return min(passed[0], passed[-1]), max(passed[0], passed[-1])
