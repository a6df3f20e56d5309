"""Run a whole program in this process, as `python PROGRAM.py` would.

It changes the interpreter for good, so a process can do this only once.
"""

import builtins
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType, TracebackType

from robosim.core.running import tracebacks
from robosim.core.running.ending import Ending, Outcome
from robosim.discovery.isolation import Importer, OnSource
from robosim.discovery.plugin import Plugin

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

_left_open = ExitStack()


@dataclass(frozen=True)
class Script:
    command: tuple[str, ...]
    """The file as the user wrote it, and then its arguments. This becomes `sys.argv`."""
    file: str
    """The full name of the file."""

    @property
    def name(self) -> str:
        return Path(self.file).name

    def run(
        self, on_source: OnSource, recording: Callable[[], AbstractContextManager[object]]
    ) -> tuple[Ending, str | int | None]:
        """Returns how the program ended, and the value to give to `sys.exit`.

        Only the program's own code runs inside `recording`.
        """
        importer = Importer(Plugin(self.name, Path(self.file).resolve()), on_source)
        # The program's threads and `atexit` functions may still import modules afterwards.
        _left_open.enter_context(importer.installed())
        sys.argv = list(self.command)
        main = sys.modules["__main__"] = ModuleType("__main__")
        vars(main).update(
            __file__=self.file,
            __cached__=None,
            __builtins__=builtins,
            __annotations__={},
            __loader__=SourceFileLoader("__main__", self.file),
        )
        try:
            code = importer.compile_file(self.file)
            with recording():
                exec(code, vars(main))
        except SystemExit as stop:
            return Ending(), stop.code
        except BaseException as error:
            uncaught = error
        else:
            return Ending(), 0
        _hide_our_frames(uncaught, set())
        sys.excepthook(type(uncaught), uncaught, uncaught.__traceback__)
        status = INTERRUPTED if isinstance(uncaught, KeyboardInterrupt) else 1
        return tracebacks.ending_from(uncaught, Outcome.ERROR), status


def _hide_our_frames(error: BaseException | None, seen: set[int]) -> None:
    """Remove robosim's frames from an exception, and from those that led to it."""
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        error.__traceback__ = _without_our_frames(error.__traceback__)
        for inner in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            _hide_our_frames(inner, seen)
        _hide_our_frames(error.__cause__, seen)
        error = error.__context__


def _without_our_frames(entry: TracebackType | None) -> TracebackType | None:
    """Once the program has called our code, such as the tracer, all the rest is ours too."""
    kept: list[TracebackType] = []
    while entry:
        file = entry.tb_frame.f_code.co_filename
        if tracebacks.is_authors(file) or (file.startswith("<") and "importlib" not in file):
            kept.append(entry)
        elif kept and not file.startswith("<"):
            break
        entry = entry.tb_next
    first = None
    for each in reversed(kept):
        each.tb_next, first = first, each
    return first
