"""What holds for a worker together with the processes that it started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

OWN_GROUP: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}
"""For `Popen`: the process leads a group of its own, which Ctrl-C does not reach."""


def kill_family(pid: int) -> None:
    """`pid` must lead its own process group."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def cap_memory(size: int) -> None:
    """Cap this process's heap in bytes, where the system can: it is Linux that enforces this."""
    if sys.platform != "win32":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (size, ceiling))
