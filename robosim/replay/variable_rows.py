"""The rows of the variables panel, and the moments that its arrows go to."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from robosim.core.recording.events import YIELDED
from robosim.replay.calls import Frame
from robosim.replay.changes import RecentChanges, find_change
from robosim.replay.choices import VariableChoices
from robosim.replay.overlays import overlays_of
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.scopes import Scopes, Variable, has_ended
from robosim.replay.values import ValueLog

PAGE = 50
"""How many items of an open container are listed at a time."""
NOT_RECORDED = (
    "Variables were not recorded this far. "
    "The run is too long, its data is too large, or it started a thread or a process."
)
NONE_IN_CALL = "This call has no variables."
NOT_FOLLOWED = "The code was not followed this far, so its variables are not known."


class Row(NamedTuple):
    variable: Variable
    label: str
    depth: int = 0
    can_pin: bool = True
    """Only a variable or an attribute can be found again by its name."""


class PageRow(NamedTuple):
    """The row that turns the pages of a long container."""

    name: str
    depth: int
    page: int
    size: int

    @property
    def last_page(self) -> int:
        return (self.size - 1) // PAGE

    @property
    def text(self) -> str:
        first = self.page * PAGE
        return f"{first + 1:,}–{min(first + PAGE, self.size):,} of {self.size:,}"


def why_no_variables(run_replay: RunReplay) -> str:
    if run_replay.code_moment() is None:
        return NOT_FOLLOWED
    if not run_replay.index.values.is_recorded(run_replay.state.moment.event):
        return NOT_RECORDED
    return "No call is running."


def variable_rows(
    scopes: Scopes,
    frames: list[Frame],
    event: int,
    choices: VariableChoices,
    pinned: list[Variable],
) -> list[Row | PageRow | str]:
    """The rows for the first of these frames. A string is a heading.

    The pinned variables of its callers follow, and the final values of a finished planner.
    """
    rows: list[Row | PageRow | str] = []
    listed: set[str] = set()
    values = scopes.values
    for frame in frames:
        is_final = has_ended(frame, event)
        if frame is frames[0] or is_final:
            variables = scopes.variables(frame, event)
        else:
            variables = [variable for variable in pinned if variable.frame is frame]
        variables = [v for v in variables if v.name not in listed and _is_of_use(values, v)]
        listed |= {variable.name for variable in variables}
        if variables and frame is not frames[0]:
            name = frame.call.function.name
            rows.append(f"final values in {name}" if is_final else f"in the caller {name}")
        # Objects of libraries cannot be looked into, so they are of the least interest.
        for variable in sorted(variables, key=lambda v: values.value(v.slot.value).kind == "other"):
            rows += _with_items(values, Row(variable, variable.name), event, choices)
    return rows


def _is_of_use(values: ValueLog, variable: Variable) -> bool:
    value = values.value(variable.slot.value)
    return value.kind != "function" and value.text != "<Robot>"


def _with_items(
    values: ValueLog, row: Row, event: int, choices: VariableChoices
) -> Iterator[Row | PageRow]:
    yield row
    variable = row.variable
    if variable.name not in choices.opened or not can_open(values, variable):
        return
    size = values.size(variable.slot.value, event)
    page = min(choices.opened[variable.name], max(0, size - 1) // PAGE)
    if size > PAGE:
        yield PageRow(variable.name, row.depth + 1, page, size)
    is_object = values.value(variable.slot.value).kind == "object"
    for slot in values.items(variable.slot.value, event, PAGE, page * PAGE):
        key = slot.label or values.describe(slot.value, event, 24)
        name = f"{variable.name}.{key}" if is_object else f"{variable.name}[{key}]"
        item = variable._replace(name=name, slot=slot)
        child = Row(item, slot.label, row.depth + 1, row.can_pin and is_object)
        yield from _with_items(values, child, event, choices)


def can_open(values: ValueLog, variable: Variable) -> bool:
    value = values.value(variable.slot.value)
    return bool(value.owner or value.items)


def value_text(values: ValueLog, variable: Variable, event: int, width: int) -> str:
    if variable.y_slot is None:
        return values.describe(variable.slot.value, event, width)
    x, y = (values.value(slot.value).text for slot in (variable.slot, variable.y_slot))
    is_x_first = variable.name.startswith(f"{variable.slot.label},")
    return f"cell ({x}, {y})" if is_x_first else f"cell ({y}, {x})"


def scope_name(frame: Frame, event: int) -> str:
    """The words beside the heading of the variables."""
    return "final values" if has_ended(frame, event) else frame.call.function.name


def notes_of(values: ValueLog, variable: Variable, event: int, with_size: bool = True) -> list[str]:
    """The words at the end of a variable's row."""
    notes = ["global"] if variable.slot.is_global else []
    if with_size and values.value(variable.slot.value).kind in ("list", "set", "dict"):
        notes.append(f"{values.size(variable.slot.value, event):,}")
    return notes


def has_changed(variable: Variable, changes: RecentChanges) -> bool:
    slots = filter(None, (variable.slot, variable.y_slot))
    return not variable.is_final and any(map(changes.include, slots))


def go_to_change(replay: Replay, variable: Variable, direction: int) -> bool:
    """Pause where a variable's next or previous change first shows. Returns whether it has one."""
    run_replay = replay.runs[0]
    event = _moment_of_change(run_replay, variable, direction)
    if event is None:
        return False
    replay.seek_event(run_replay, event)
    run_replay.select(None)
    # A helper function may have made the change, and know the value by another name or by none.
    name, frame = re.split(r"[.\[]", variable.name)[0], run_replay.selected_frame()
    variables = overlays_of(run_replay).scopes.variables(frame, event) if frame else []
    if name not in {each.name for each in variables}:
        run_replay.select(variable.frame)
    return True


def _moment_of_change(run_replay: RunReplay, variable: Variable, direction: int) -> int | None:
    """How many events have happened when a variable's next or previous change first shows."""
    values, calls = run_replay.index.values, run_replay.index.calls
    frame, event = variable.frame, run_replay.state.moment.event
    stop = sys.maxsize if values.stopped_at is None else values.stopped_at
    during = range(stop)
    if not variable.slot.is_global and variable.slot.owner != frame.call.closure_at(event):
        may_run_again = frame.end < 0 or frame.how == YIELDED
        during = range(frame.call.start, stop if may_run_again else min(stop, frame.end))
    found = [
        change
        for slot in filter(None, (variable.slot, variable.y_slot))
        if (change := find_change(values, calls, slot, event, direction, during)) is not None
    ]
    if not found:
        return None
    change = min(found) if direction > 0 else max(found)
    entry = bisect_left(calls.events, change)
    if entry == len(calls.events) or calls.events[entry] >= stop:
        return None
    # After the return of its call, the variable would be gone.
    return frame.end if calls.events[entry] == frame.end else calls.events[entry] + 1
