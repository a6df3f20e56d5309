"""Follow the author's calls and lines with `sys.settrace`."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from inspect import CO_OPTIMIZED, CO_VARARGS, CO_VARKEYWORDS
from operator import attrgetter
from types import CodeType, FrameType, FunctionType
from typing import Any

from robosim.core import cpython
from robosim.core.recording.events import RAISED, RESUMED, RETURNED, YIELDED, Kind
from robosim.core.recording.tracing.changes import Change, Findings, Place
from robosim.core.recording.tracing.containers import MISSING, Container
from robosim.core.recording.tracing.expressions import Absent, Names, Unknown
from robosim.core.recording.tracing.lines import LineFacts, facts_of_lines
from robosim.core.recording.tracing.tables import Subscripts, TableRecorder, subscripts_of_lines
from robosim.core.recording.tracing.values import CannotFollow, Scope, ValueRecorder
from robosim.core.recording.value_text import Function
from robosim.core.recording.writer import TraceWriter, codes_of

BUDGET = 500_000
"""How many lines are recorded. After that the run goes on at full speed, without them."""
_LINES_BETWEEN_CHECKS = 200
_WORK_OF_A_HIDDEN_LINE = 60
"""Work is counted in items compared. See `values.WORK_BUDGET`."""
_NO_FACTS = LineFacts((), frozenset())


@contextmanager
def tracing(
    writer: TraceWriter, sources: Mapping[str, str], tables: bool = False, modules: bool = False
) -> Iterator[None]:
    """Inside this block, the code of these files is followed. More files may be added meanwhile.

    With `tables`, each use of a table is recorded. With `modules`, top-level code is shown too.
    """
    sys.settrace(_Tracer(writer, sources, tables, modules).on_call)
    try:
        yield
    finally:
        sys.settrace(None)


class _Line:
    """What must be compared after one line of one function."""

    __slots__ = ("closure_names", "global_names", "is_readable", "local_names", "names", "places")

    def __init__(self, code: CodeType, assigned: cpython.AssignedNames, facts: LineFacts) -> None:
        self.local_names = tuple(name for name in assigned.local if name not in code.co_freevars)
        self.closure_names = tuple(name for name in assigned.local if name in code.co_freevars)
        self.global_names = assigned.other
        self.places, self.names = facts
        self.is_readable = not assigned.local or cpython.can_read_locals(code)
        """False if the line has variables of its own that cannot be read."""

    @property
    def is_empty(self) -> bool:
        return not (self.local_names or self.closure_names or self.global_names or self.places)


class _Code:
    """What is known about one function before it runs."""

    def __init__(
        self, code: CodeType, facts: dict[int, LineFacts], globals_scope: Scope, modules: bool
    ) -> None:
        self.code, self.globals_scope = code, globals_scope
        is_function = bool(code.co_flags & CO_OPTIMIZED) and not code.co_name.startswith("<")
        self.is_shown = is_function or (modules and cpython.is_top_level(code))
        """Lambdas, comprehensions and class bodies are not shown, but they can change things."""
        starred = (code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)).bit_count()
        self.parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
        self.global_names = cpython.global_names(code)
        self.locals_of = attrgetter("f_locals" if cpython.can_read_locals(code) else "f_globals")
        self.exits = cpython.ExitReader(code)
        self.text_id = 0
        self.subscripts: dict[int, list[Subscripts]] = {}
        """For each line, the places that may use a table. It is empty unless those are recorded."""
        self.lines: dict[int, _Line] = {}
        for number, assigned in cpython.names_assigned_by_line(code).items():
            line = _Line(code, assigned, facts.get(number, _NO_FACTS))
            line.local_names = line.local_names if is_function else ()
            if not line.is_empty:
                self.lines[number] = line


class _Call:
    """One running function. Python calls `on_event` for each of its lines."""

    __slots__ = (
        "closure",
        "code",
        "earlier",
        "error",
        "error_at",
        "frame",
        "line",
        "returned",
        "scope",
        "tracer",
    )

    def __init__(self, tracer: "_Tracer", code: _Code, scope: Scope) -> None:
        self.tracer, self.code, self.scope = tracer, code, scope
        self.closure: Scope | None = None
        self.frame: FrameType | None = None
        self.line: _Line | None = None
        """The line that is running now, unless it can change nothing."""
        self.earlier: list[Container] = []
        """What that line was found to change before it called another function."""
        self.returned: list[object] = []
        """What the functions that it called have returned."""
        self.error, self.error_at = "", -1

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        tracer = self.tracer
        try:
            if event == "line":
                if self.line or tracer.after_every_line:
                    tracer.record_changes(self, frame)
                number = frame.f_lineno
                self.line = self.code.lines.get(number)
                if not self.code.is_shown:
                    tracer.count_hidden_line(frame)
                    return frame.f_trace
                if tracer.raised:
                    tracer.record_raised()
                tracer.lines_until_check -= 1
                if not tracer.lines_until_check and not tracer.check_budgets():
                    return None
                tracer.record_line(number or 0, 0)
            elif event == "return":
                tracer.on_return(self, frame, value)
            elif event == "exception":
                self.error, self.error_at = value[0].__name__, frame.f_lasti
        except (RecursionError, MemoryError):
            # Python stops tracing now. There may be no room to call a function of ours.
            tracer.write(_CODE_STOPPED)
            raise
        return frame.f_trace


class _CallWithTables(_Call):
    """This is a class of its own, so that other runs do not spend any time on tables."""

    __slots__ = ()

    def on_event(self, frame: FrameType, event: str, value: Any) -> Any:
        follower = _Call.on_event(self, frame, event, value)
        if event == "line" and follower and (places := self.code.subscripts.get(frame.f_lineno)):
            try:
                self.tracer.record_table_uses(places, self.code.locals_of(frame), frame)
            except (RecursionError, MemoryError):
                self.tracer.write(_CODE_STOPPED)
                raise
        return follower


_CODE_STOPPED = codes_of(Kind.CODE_STOPPED)[0]


class _Tracer:
    def __init__(
        self, writer: TraceWriter, sources: Mapping[str, str], tables: bool, modules: bool
    ) -> None:
        self._writer, self._sources, self._shows_modules = writer, sources, modules
        self.write, self.record_line = writer.write, writer.recorder(Kind.LINE)
        self._record_call = writer.recorder(Kind.CALL)
        self._record_resume = writer.recorder(Kind.CALL, RESUMED)
        self._record_closure = writer.recorder(Kind.CLOSURE)
        self._record_exit = {
            how: writer.recorder(Kind.RETURN, how) for how in (RETURNED, RAISED, YIELDED)
        }
        self.values = ValueRecorder(writer, sources)
        self._findings = Findings(self.values, sources)
        self._tables = TableRecorder(writer, self.values) if tables else None
        self._call_class = _CallWithTables if tables else _Call
        self._subscripts: dict[str, dict[int, list[Subscripts]]] = {}
        self._has_variables = True
        self.after_every_line = self.values.after_every_line
        self._lines_left, self.lines_until_check = BUDGET, _LINES_BETWEEN_CHECKS
        self.raised: list[str] = []
        """The exceptions that have ended calls. Until one is caught, those calls stay shown."""
        self._running: list[_Call] = []
        self._codes: dict[int, _Code | None] = {}
        self._kept_codes: list[CodeType] = []
        """They are kept alive, so that the `id` of each is never used again."""
        self._facts: dict[str, dict[int, LineFacts]] = {}
        self._globals: dict[int, tuple[Scope, Names, set[str]]] = {}
        self._sharing: dict[str, list[tuple[Scope, FrameType]]] = defaultdict(list)
        """For each name that closures share, the running scopes that have it."""
        self._closures: dict[_Code, list[Scope]] = defaultdict(list)

    def on_call(self, frame: FrameType, event: str, value: object) -> Any:
        if frame.f_code.co_filename not in self._sources:
            return None
        try:
            return self._enter(frame)
        except (RecursionError, MemoryError):
            self.write(_CODE_STOPPED)
            raise

    def check_budgets(self) -> bool:
        """Returns False if tracing has been stopped."""
        self.lines_until_check = _LINES_BETWEEN_CHECKS
        self._lines_left -= _LINES_BETWEEN_CHECKS
        if self._lines_left < 0:
            self._writer.record(Kind.CODE_STOPPED)
            sys.settrace(None)
            return False
        try:
            self.values.check_budgets()
        except CannotFollow:
            self._stop_variables()
        return True

    def _enter(self, frame: FrameType) -> Any:
        code = self._codes.get(id(frame.f_code), MISSING)
        if code is MISSING:
            code = self._prepare_code(frame)
        if code is None or not (code.is_shown or self._has_variables):
            frame.f_trace = None
            return None
        if self._running and ((caller := self._running[-1]).line or self.after_every_line):
            self.record_changes(caller, caller.frame, is_unfinished=True)
        call = getattr(frame.f_trace, "__self__", None)
        is_resumed = isinstance(call, _Call)
        if not isinstance(call, _Call):
            owner = self.values.new_owner() if code.is_shown else 0
            call = self._call_class(self, code, Scope(owner))
        call.frame, call.error_at = frame, -1
        self._running.append(call)
        if code.is_shown:
            if self.raised:
                self.record_raised()
            record = self._record_resume if is_resumed else self._record_call
            record(call.scope.owner, code.text_id)
            self.values.current_owner = call.scope.owner
            if self._has_variables:
                self._record_arguments(call, frame, is_resumed)
        return call.on_event

    def _prepare_code(self, frame: FrameType) -> _Code | None:
        """None for code that is not shown and changes nothing."""
        source, file = frame.f_code, frame.f_code.co_filename
        if file not in self._facts:
            self._facts[file] = facts_of_lines(self._sources[file])
        if id(frame.f_globals) not in self._globals:
            scope = Scope(self.values.new_owner())
            self._globals[id(frame.f_globals)] = scope, frame.f_globals, set()
        scope, live, used = self._globals[id(frame.f_globals)]
        code = _Code(source, self._facts[file], scope, self._shows_modules)
        if self._tables:
            if file not in self._subscripts:
                self._subscripts[file] = subscripts_of_lines(self._sources[file])
            places = self._subscripts[file]
            code.subscripts = {n: places[n] for _, _, n in source.co_lines() if n and n in places}
        if code.is_shown:
            used.update(code.global_names)
            function = Function(
                source.co_name, file, code.parameters, code.global_names, scope.owner
            )
            code.text_id = self._writer.text_id(function.to_text())
            try:
                if self._has_variables:
                    self.values.update_scope(scope, live, code.global_names)
            except CannotFollow:
                self._stop_variables()
        self._kept_codes.append(source)
        is_followed = code.is_shown or code.lines or code.subscripts
        known = self._codes[id(source)] = code if is_followed else None
        return known

    def _record_arguments(self, call: _Call, frame: FrameType, is_resumed: bool) -> None:
        code, local = call.code.code, call.code.locals_of(frame)
        try:
            names = code.co_cellvars if is_resumed else call.code.parameters
            self.values.update_scope(call.scope, local, names)
            for name in code.co_cellvars:
                self._sharing[name].append((call.scope, frame))
            if code.co_freevars:
                self._join_closure(call, frame)
            self.values.record_new_containers()
        except CannotFollow:
            self._stop_variables()

    def _join_closure(self, call: _Call, frame: FrameType) -> None:
        """Calls of one recursive closure share a scope, so that a change is recorded only once."""
        names, local = call.code.code.co_freevars, frame.f_locals
        earlier = self._closures[call.code]
        if earlier and _is_same_closure(earlier[-1], call.code.code, local):
            call.closure = earlier[-1]
        else:
            call.closure = Scope(self.values.new_owner())
            self.values.update_scope(call.closure, local, names)
            for name in names:
                self._sharing[name].append((call.closure, frame))
        earlier.append(call.closure)
        self._record_closure(call.closure.owner, 0)

    def on_return(self, call: _Call, frame: FrameType, value: object) -> None:
        if call.line or self.after_every_line:
            self.record_changes(call, frame)
        self._running.pop()
        call.frame, code = None, call.code
        if self._running and (caller := self._running[-1]).line and caller.line.places:
            caller.returned.append(value)
        if not code.is_shown:
            return
        if self._has_variables and (call.closure or code.code.co_cellvars):
            self._leave_closures(call)
        how = code.exits.how(frame.f_lasti, failed=call.error_at == frame.f_lasti and value is None)
        if how == "raised":
            self.raised.append(call.error or "an exception")
            return
        if self.raised:
            self.record_raised()
        text = 0
        if self._has_variables:
            try:
                text = self.values.id_of(value)
                self.values.record_new_containers()
            except CannotFollow:
                self._stop_variables()
        text = text if self._has_variables else self.values.id_without_content(value)
        self._record_exit[RETURNED if how == "returned" else YIELDED](0, text)

    def _leave_closures(self, call: _Call) -> None:
        names = call.code.code.co_cellvars
        if call.closure:
            scopes = self._closures[call.code]
            scopes.pop()
            if not (scopes and scopes[-1] is call.closure):
                names += call.code.code.co_freevars
        for name in names:
            self._sharing[name].pop()

    def record_raised(self) -> None:
        for error in self.raised:
            self._record_exit[RAISED](0, self.values.id_of_text(error))
        self.raised.clear()

    def record_table_uses(self, places: list[Subscripts], local: Names, frame: FrameType) -> None:
        if self._tables and self._has_variables:
            file = frame.f_code.co_filename
            try:
                self._tables.record(places, local, frame.f_globals, file)
            except CannotFollow:
                self._stop_variables()

    def count_hidden_line(self, frame: FrameType) -> None:
        frame.f_trace_lines = self._has_variables  # Hidden lines matter only for the variables.
        self.values.work_left -= _WORK_OF_A_HIDDEN_LINE
        if self.values.work_left < 0:
            self._stop_variables()

    def record_changes(self, call: _Call, frame: Any, is_unfinished: bool = False) -> None:
        """Record what the line that a call is running has changed so far."""
        if not self._has_variables:
            return
        values, line = self.values, call.line
        try:
            for compare in values.after_every_line:
                compare()
                values.work_left -= 10
            if line:
                local = call.code.locals_of(frame)
                if line.places:
                    self._compare_objects(call, line, local, frame.f_globals, is_unfinished)
                if line.local_names:
                    values.update_scope(call.scope, local, line.local_names)
                if line.global_names:
                    self._compare_globals()
                for name in line.closure_names:
                    values.spend(20 * len(self._sharing[name]))
                    for scope, other in self._sharing[name]:
                        values.update_scope(scope, other.f_locals, (name,))
            if values.unrecorded:
                self._compare_globals()
                values.record_new_containers()
        except CannotFollow:
            self._stop_variables()

    def _compare_objects(
        self, call: _Call, line: _Line, local: Names, glob: Names, is_unfinished: bool
    ) -> None:
        findings, is_understood = self._findings, line.is_readable
        findings.local, findings.glob = local, glob
        changes: list[Change] = []
        findings.changes = changes
        for place in line.places:
            try:
                if line.is_readable and place.examine(findings):
                    self._forget(call.code, line, place)
            except Absent:
                pass
            except Unknown:
                is_understood = False
        findings.local = glob  # The locals must not be kept alive here.
        # One change can alter which object another place means, as in `a[-1].append(a.pop())`.
        if not is_understood or (len(changes) > 1 and not _are_independent(changes)):
            self._compare_all_in_reach(call, line, local, glob)
        else:
            for container, method, read in changes:
                container.update(method, partial(_argument, read, local, glob))
        if call.earlier or is_unfinished:
            # A function that the line called may have changed which object a place means.
            now = [container for container, _, _ in changes]
            for container in call.earlier:
                if container not in now:
                    container.compare()
                    now.append(container)
            call.earlier = now if is_unfinished else []
        if call.returned and not is_unfinished:
            call.returned = []

    def _forget(self, code: _Code, line: _Line, place: Place) -> None:
        """Examine a place no more. A line with nothing left to compare then costs nothing."""
        line.places = tuple(other for other in line.places if other is not place)
        if line.is_empty:
            code.lines = {number: each for number, each in code.lines.items() if each is not line}

    def _compare_all_in_reach(self, call: _Call, line: _Line, local: Names, glob: Names) -> None:
        names = [*line.names, *call.code.parameters[:1]]  # `super()` uses the first parameter.
        scopes = [local, glob, call.scope.names, call.code.globals_scope.names]
        scopes += [call.closure.names] if call.closure else []
        reached = [scope[name] for scope in scopes for name in names if name in scope]
        self.values.compare_all_inside(reached + call.returned)
        self._compare_globals()

    def _compare_globals(self) -> None:
        for scope, live, used in self._globals.values():
            self.values.spend(3 * len(used))
            self.values.update_scope(scope, live, used)

    def _stop_variables(self) -> None:
        if self._has_variables:
            self._has_variables = False
            self.after_every_line.clear()
            self._writer.record(Kind.VARIABLES_STOPPED)


def _argument(read: Any, local: Names, glob: Names) -> Any:
    try:
        return read(local, glob) if read else MISSING
    except (Unknown, Absent):
        return MISSING


def _are_independent(changes: list[Change]) -> bool:
    """Whether they are to different containers, none of which holds another container."""
    containers = {container for container, _, _ in changes}
    return len(containers) == len(changes) and not any(each.children for each in containers)


def _is_same_closure(scope: Scope, code: CodeType, local: Names) -> bool:
    """Whether both hold the very same function with this code, and the same other values."""
    values = [local.get(name, MISSING) for name in code.co_freevars]
    is_recursive = any(type(value) is FunctionType and value.__code__ is code for value in values)
    return is_recursive and all(
        scope.names.get(name, MISSING) is value
        for name, value in zip(code.co_freevars, values, strict=True)
    )
