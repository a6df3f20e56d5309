"""What a child process does to itself: take over its streams, and limit and examine itself."""

import os
import sys
from contextlib import suppress
from typing import BinaryIO

if sys.platform == "win32":
    import msvcrt

    from robosim.worker.windows_job import processes_started


def take_streams() -> None:
    """After `take_pipes`: make the parent's `streams` the standard ones."""
    for standard, number in enumerate(map(int, sys.argv[1:])):
        if sys.platform == "win32":
            number = msvcrt.open_osfhandle(number, 0)
        os.dup2(number, standard)
        os.close(number)


def take_pipes(new_output: int) -> tuple[BinaryIO, BinaryIO]:
    """The pipes from and to the parent, moved to where plugins will not use them.

    Standard input becomes empty, and standard output goes to the descriptor `new_output`.
    """
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    empty = os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, 0)
    os.close(empty)
    os.dup2(new_output, 1)
    return from_parent, to_parent


def sign_of_children() -> object:
    """A value that changes when this process starts another. It is quick to get.

    Call it in the first process of a `ProcessTree`.
    """
    if sys.platform == "win32":
        return processes_started()
    import resource

    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:  # No child is running, and each one that ended used some memory.
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_minflt
    return object()


def cap_memory(size: int) -> None:
    """Make Python raise `MemoryError` past this many bytes, which shows the line at fault.

    Only Linux enforces this. Elsewhere the parent sees the size in `ProcessTree.usage`.
    """
    if sys.platform != "win32":
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_DATA)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (size, ceiling))
