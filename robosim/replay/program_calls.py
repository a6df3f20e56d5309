"""The calls of a whole program: how deep they went, and how they are timed without a maze."""

from robosim.core.recording.events import Kind, NewEvent
from robosim.core.recording.trace import Trace
from robosim.core.recording.value_text import Function


def with_steps(trace: Trace) -> Trace:
    """The same trace with a step of the clock at each call and return, as no robot takes steps.

    If the program calls no function of its own, each line is a step.
    """
    kinds = (Kind.CALL, Kind.RETURN) if trace.count(Kind.CALL) > 1 else (Kind.LINE,)
    steps: list[NewEvent] = []
    for events in trace.read_all():
        first = events.end.event - len(events.kind)
        steps += [NewEvent(first + at, Kind.EXPANSION) for at in events.where(*kinds).tolist()]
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
                depth += open_calls[-1]
                deepest = max(deepest, depth)
            elif open_calls:
                depth -= open_calls.pop()
    return deepest
