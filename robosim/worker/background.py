"""Call a function in another thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

_Result = TypeVar("_Result")


def in_background(function: Callable[[], _Result]) -> Future[_Result]:
    """Unlike the threads of an executor, this one does not keep robosim from exiting."""
    future: Future[_Result] = Future()

    def call() -> None:
        try:
            future.set_result(function())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=call, daemon=True).start()
    return future


def result_of(future: Future[_Result]) -> _Result:
    """Wait for it in short turns. On Windows, Ctrl-C cannot interrupt a wait that has no limit."""
    while not future.done():
        wait([future], 0.1)
    return future.result()
