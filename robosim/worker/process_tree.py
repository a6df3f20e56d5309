"""A child process together with every process that it starts: measure them, and end them."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:  # psutil is imported where it is used, because the import is slow.
    import psutil

if sys.platform == "win32":
    from robosim.worker.windows_job import IS_WINE, WindowsJob

OWN_GROUP: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
"""Options for `Popen`. The process leads a group of its own, which Ctrl-C does not reach."""

_WATCH_PARENT = 'read line; [ "$2" = 0 ] || sleep "$2"; kill -s KILL -- "-$1"'
"""A shell script that waits for its input to close, and then kills a process group."""


class Usage(NamedTuple):
    cpu_seconds: float
    memory: int
    """In bytes."""


class ProcessTree:
    """The tree ends when this process ends, even if this process is killed.

    A child cannot be trusted to notice that by itself, because it may be stuck in C code. So on
    Windows the system ends it, and elsewhere a small shell script does.
    """

    def __init__(self, pid: int, seconds_to_clean_up: int = 0) -> None:
        """The process `pid` must have been started with `OWN_GROUP`."""
        self._pid = pid
        self._cpu_seconds: dict[psutil.Process, float] = {}
        if sys.platform == "win32":
            self._job = WindowsJob()
            self._job.add(pid)
        else:
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", _WATCH_PARENT, "robosim", str(pid), str(seconds_to_clean_up)],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **OWN_GROUP,
            )

    def include(self, pid: int) -> None:
        """Name the process that really runs Python.

        In a virtual environment on Windows, `python.exe` only starts that process, and it may
        have done so before it was put in the job.
        """
        if sys.platform == "win32" and pid != self._pid:
            self._job.add(pid)

    def usage(self) -> Usage:
        """The CPU time that the tree has used so far, and the memory that it uses now."""
        import psutil

        with_finished_children, memory = 0.0, 0
        for process in self._processes():
            with suppress(psutil.Error, OSError):
                times, sizes = process.cpu_times(), process.memory_info()
                own = times.user + times.system
                if sys.platform == "win32" and IS_WINE:  # Wine times only threads rightly.
                    own = sum(each.user_time + each.system_time for each in process.threads())
                self._cpu_seconds[process] = own
                with_finished_children += own + times.children_user + times.children_system
                memory += sizes.vms if sys.platform == "win32" else sizes.rss
        # Only Linux reports the time of children that have ended, so it is also remembered here.
        return Usage(max(with_finished_children, sum(self._cpu_seconds.values())), memory)

    def kill(self, may_have_children: bool) -> None:
        """End every process. Call this once, and before waiting for the first process."""
        # A child may have left the group, but searching for such children is slow.
        children = self._processes()[1:] if may_have_children else []
        if sys.platform == "win32":
            self._job.close()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, signal.SIGKILL)
            with self._watcher:
                self._watcher.kill()
        for child in children:
            with suppress(Exception):  # It has usually ended with its group.
                child.kill()

    def _processes(self) -> "list[psutil.Process]":
        import psutil

        try:
            first = psutil.Process(self._pid)
            return [first, *first.children(recursive=True)]
        except (psutil.Error, OSError):
            return []
