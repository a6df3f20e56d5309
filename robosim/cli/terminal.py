"""Write to the terminal. Results go to standard output, and all else to standard error."""

import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, redirect_stdout
from time import monotonic

_SECONDS_BETWEEN_LINES = 10
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """Users' text with its control characters escaped, so that the terminal does not obey them."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def show(text: str, end: str = "\n") -> None:
    print(plain(text), end=end, flush=True)


def tell(text: str, end: str = "\n") -> None:
    print(plain(text), end=end, file=sys.stderr, flush=True)


def prints_to_stderr() -> AbstractContextManager[object]:
    """Send what plugins print to standard error, so that it is not mixed with the results."""
    return redirect_stdout(sys.stderr)


@contextmanager
def progress_bar(title: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the amount done. Without a terminal, a log gets lines."""
    if not sys.stderr.isatty():
        last_line = monotonic()

        def write_line(done: float) -> None:
            nonlocal last_line
            if monotonic() > last_line + _SECONDS_BETWEEN_LINES:
                last_line = monotonic()
                tell(f"{title}: {done / max(total, 1):.0%}")

        yield write_line
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(title, total=total)
        yield lambda done: progress.update(task, completed=done)


class Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(f"robosim: {record.getMessage()}")
