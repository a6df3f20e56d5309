"""How deep a program's recursion went."""

from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.recording.value_text import Function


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
