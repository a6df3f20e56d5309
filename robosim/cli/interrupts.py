"""Clean up before stopping, whichever signal asks the program to stop."""

import signal
import sys
from collections.abc import Callable
from typing import Any, Self

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def _signals() -> list[signal.Signals]:
    """The stop signals of this system. One that is ignored, as under `nohup`, stays ignored."""
    known = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
    return [number for number in known if signal.getsignal(number) != signal.SIG_IGN]


def treat_all_as_ctrl_c() -> None:
    """Make each request to stop raise `KeyboardInterrupt`, so that every command cleans up."""
    for number in _signals():
        signal.signal(number, signal.default_int_handler)


class InterruptGuard:
    """A block that cannot be interrupted, except while it calls `run_interruptibly`."""

    def __init__(self) -> None:
        self._interruptible = False
        self._previous: dict[signal.Signals, Any] = {}

    def __enter__(self) -> Self:
        self._previous = {number: signal.signal(number, self._handle) for number in _signals()}
        return self

    def __exit__(self, *error: object) -> None:
        for number, handler in self._previous.items():
            signal.signal(number, handler)

    def run_interruptibly(self, work: Callable[[], object]) -> bool:
        """Returns whether the work finished. A second interrupt does not stop its cleaning up."""
        try:
            self._interruptible = True
            work()
        except KeyboardInterrupt:
            self._interruptible = False
            return False
        finally:
            self._interruptible = False
        return True

    def _handle(self, *details: object) -> None:
        if self._interruptible and not isinstance(sys.exception(), KeyboardInterrupt):
            raise KeyboardInterrupt
