"""Make a command start sooner."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """For a block that imports a lot. Its modules stay for good, so they are never examined."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
