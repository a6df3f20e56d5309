"""The calls of a whole program: how deep they went, and how they are timed without a maze."""

import numpy as np

from robosim.core.recording.events import Kind, NewEvent
from robosim.core.recording.trace import Trace
from robosim.core.recording.value_text import Function


def with_steps(trace: Trace) -> Trace:
    """The same trace with a step of the clock at each call and return, as no robot takes steps.

    If the program calls no function of its own, each line is a step.
    """
    has_calls = trace.count(Kind.CALL) > 1
    steps: list[NewEvent] = []
    for events in trace.read_all():
        shown = events.where(Kind.CALL, Kind.LINE, Kind.RETURN)
        kinds = events.kind[shown]
        # A call is shown at its first line, when its arguments are known.
        is_first_line = np.roll(kinds, 1) == Kind.CALL
        is_step = is_first_line | (kinds == Kind.RETURN) if has_calls else kinds == Kind.LINE
        after = shown[is_step] + events.end.event - len(events.kind) + 1
        steps += [NewEvent(event, Kind.EXPANSION) for event in after.tolist()]
    return trace.rewritten(trace.world, steps, without_moves=False)


def deepest_recursion(trace: Trace) -> int:
    """The most calls that were open at once. The top level of a file is not a call."""
    is_function: dict[int, bool] = {}
    open_calls: list[bool] = []
    depth = deepest = 0
    for events in trace.read_all():
        at = events.where(Kind.CALL, Kind.RETURN)
        for kind, text in zip(events.kind[at].tolist(), events.value[at].tolist(), strict=True):
            if kind == Kind.CALL:
                if text not in is_function:
                    is_function[text] = Function.from_text(trace.texts[text]).name.isidentifier()
                open_calls.append(is_function[text])
                depth += 1 if is_function[text] else 0
                deepest = max(deepest, depth)
            elif open_calls:
                was_function = open_calls.pop()
                depth -= 1 if was_function else 0
    return deepest
