"""Record a program that has no robot, and follow its search."""

import sys
from contextlib import suppress
from types import ModuleType

from robosim import load_world
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.recording.tracing import tracer
from robosim.core.recording.writer import LocalWriter
from robosim.replay.following import follow
from robosim.replay.run_replay import RunReplay

FILE = "program.py"


def recorded(source, tables=True, may_raise=()):
    """The recording of a program, and its global variables."""
    module = ModuleType("__main__")
    module.__file__ = FILE
    trace, code = Trace(load_world("maze:SG")), compile(source, FILE, "exec")
    writer, sources = LocalWriter(trace), {FILE: source}
    before = sys.modules["__main__"]
    sys.modules["__main__"] = module
    try:
        with suppress(*may_raise), tracer.tracing(writer, sources, tables, modules=True):
            exec(code, vars(module))
    finally:
        sys.modules["__main__"] = before
    writer.flush()
    return Recording("program", trace, sources=sources), vars(module)


def followed(source, table_name=None, may_raise=()):
    return follow(recorded(source, may_raise=may_raise)[0], table_name)


def cells(following):
    return [(position.row, position.column) for position in following.positions]


def index_of(recording):
    index = RunReplay(recording).index
    while index.grow(complete=True):
        pass
    return index
