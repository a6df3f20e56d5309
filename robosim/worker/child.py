"""Start a Python module as a child process, and exchange messages with it over pipes."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import IO, Any, cast

from robosim.core.errors import InputError
from robosim.worker.process_tree import OWN_GROUP, ProcessTree

if sys.platform == "win32":
    import msvcrt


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
        streams: Sequence[int] = (),
    ) -> None:
        """`listen` is called in a new thread with the child's output, and reads it to its end.

        `streams` are three descriptors for the child's `own_process.take_streams`.
        """
        with ExitStack() as copies:
            numbers, passing = _pass_on(streams, copies)
            try:
                self._process = subprocess.Popen(
                    # -P keeps the current folder off the import path.
                    [sys.executable, "-P", "-m", module, *map(str, numbers)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=stderr,
                    env=environment,
                    **OWN_GROUP,
                    **passing,
                )
            except OSError as error:
                raise InputError(f"a process could not be started: {error.strerror}.") from None
        self.tree = ProcessTree(self._process.pid, seconds_to_clean_up)
        self.killed = False
        self._input = cast(IO[bytes], self._process.stdin)
        self._killing = threading.Lock()
        self._listener = threading.Thread(target=self._listen, args=[listen], daemon=True)
        self._listener.start()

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

    def wait_for_output(self, seconds: float) -> None:
        """Wait until all of the child's output has been read, but no longer than this."""
        self._listener.join(seconds)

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


def _pass_on(descriptors: Sequence[int], copies: ExitStack) -> tuple[list[int], dict[str, Any]]:
    """The numbers by which a child will know these open files, and the options for `Popen`."""
    numbers = [os.dup(descriptor) for descriptor in descriptors]
    for number in numbers:
        copies.callback(os.close, number)
    if sys.platform == "win32":
        handles = [msvcrt.get_osfhandle(number) for number in numbers]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        information = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return handles, {"startupinfo": information}
    return numbers, {"pass_fds": numbers}
