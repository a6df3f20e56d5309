"""Start a Python module as a child process, and exchange messages with it over pipes."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, BinaryIO, cast

from robosim.worker.process_tree import OWN_GROUP, ProcessTree


class ChildProcess:
    """The parent's side. The child, and all that it starts, end when the parent ends."""

    def __init__(
        self,
        module: str,
        listen: Callable[[IO[bytes]], None],
        *,
        stderr: IO[bytes] | None = None,
        environment: Mapping[str, str] | None = None,
        seconds_to_clean_up: int = 0,
    ) -> None:
        """`listen` is called in a new thread with the child's output, and reads it to its end."""
        self._process = subprocess.Popen(
            # -P keeps the current folder off the import path.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=environment,
            **OWN_GROUP,
        )
        self.tree = ProcessTree(self._process.pid, seconds_to_clean_up)
        self.killed = False
        self._input = cast(IO[bytes], self._process.stdin)
        self._killing = threading.Lock()
        threading.Thread(target=self._listen, args=[listen], daemon=True).start()

    def send(self, message: object) -> None:
        """Nothing happens if the child has died. The listener then sees its output end."""
        with suppress(OSError, ValueError):
            self._input.write(pickle.dumps(message))
            self._input.flush()

    def close_input(self) -> None:
        """Tell the child that there will be no more messages."""
        with suppress(OSError):
            self._input.close()

    def exit_status(self, wait: float = 0) -> int | None:
        """None if the child is still running after `wait` seconds."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(wait)
        return None

    def kill(self, may_have_children: bool = True) -> None:
        """End the child and every process that it started. Any thread may call this."""
        with self._killing:
            if not self.killed:
                self.killed = True
                self.tree.kill(may_have_children)
                self.exit_status(wait=5)

    def _listen(self, listen: Callable[[IO[bytes]], None]) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            listen(output)


def take_pipes(new_output: int) -> tuple[BinaryIO, BinaryIO]:
    """In the child: the pipes from and to the parent, moved to where plugins will not use them.

    Standard input becomes empty, and standard output goes to the descriptor `new_output`.
    """
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    empty = os.open(os.devnull, os.O_RDONLY)
    os.dup2(empty, 0)
    os.close(empty)
    os.dup2(new_output, 1)
    return from_parent, to_parent
