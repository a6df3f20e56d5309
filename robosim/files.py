"""Write the files that a user asks for, and never replace one unasked."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from robosim.core.errors import InputError


def check_output(path: Path | None, force: bool) -> None:
    """Refuse now, before any work, a file that could not or should not be written."""
    if path is None:
        return
    with reporting(path):
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        if not path.parent.is_dir():
            raise InputError(f"{path}: there is no folder {path.parent}.")
        if path.is_file() and path.stat().st_size and not force:
            raise InputError(f"{path} exists. Choose another name, or pass --force to replace it.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"{path}: you may not write there.")


def unused(path: Path) -> Path:
    """The path itself, or else the first of NAME-2, NAME-3, ... that is not taken."""
    return next(candidate for candidate in _numbered(path) if not os.path.lexists(candidate))


def keep_text(path: Path, text: str) -> Path:
    """Save under this name, or the next free one. A file that holds the same text will do."""
    for candidate in _numbered(path):
        with reporting(candidate):
            if not os.path.lexists(candidate):
                write_text(candidate, text)
            elif not (candidate.is_file() and candidate.read_bytes() == text.encode()):
                continue
        break
    return candidate


def _numbered(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))


def write_text(path: Path, text: str) -> None:
    with reporting(path):
        path.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes its name only once it is whole, so a failure leaves the old one alone."""
    partial = unused(path.with_name(f".{path.name[:100]}.part"))
    with reporting(path):
        try:
            with partial.open("xb") as file:
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn the system's refusal to touch a file into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None
