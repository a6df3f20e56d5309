"""Write the files that a user asks for: never replace one unasked, and never leave half of one."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        _check_permission(path)


def _check_permission(path: Path) -> None:
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path}: you may not write there.")
    if is_stream(path):
        return
    if not path.is_absolute() and current_folder() is None:
        raise InputError(f"{path}: the current folder no longer exists. Give a full path.")
    folder = _target(path).parent
    if folder.is_dir() and not os.access(folder, os.W_OK):
        raise InputError(f"{path}: you may not write in the folder {folder}.")


def current_folder() -> Path | None:
    """None if it has been removed."""
    try:
        return Path.cwd()
    except OSError:
        return None


def writable_folders() -> list[Path]:
    """Where a file may go if the user named no place: here, at home, or among temporary files."""
    import tempfile

    folders = []
    for find in (Path.cwd, Path.home, tempfile.gettempdir):
        with suppress(OSError, RuntimeError):
            folders.append(Path(find()))
    return [folder for folder in folders if os.access(folder, os.W_OK)]


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe, or this program's own output: it must not be replaced."""
    try:
        status = path.stat()
    except OSError:
        return False
    return not stat.S_ISREG(status.st_mode) or _own_output(path) is not None


def _own_output(path: Path) -> int | None:
    """The descriptor of standard output or error, if it is redirected to this regular file."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _target(path: Path) -> Path:
    """The file itself, if the path is a symbolic link to it."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path.absolute()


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
    with replacing(path) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes its name only once it is whole, so a failure leaves the old one alone."""
    with reporting(path):
        _check_permission(path)
        if is_stream(path):
            descriptor = _own_output(path)
            with os.fdopen(os.dup(descriptor), "wb") if descriptor else path.open("wb") as file:
                yield file
            return
        target = _target(path)
        partial = target.with_name(f".robosim-{os.urandom(6).hex()}.part")
        try:
            with partial.open("xb") as file:
                _copy_permissions(target, partial)
                yield file
                file.flush()
                os.fsync(file.fileno())  # Some disks report that they are full only now.
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    """As far as the system allows: a USB stick has none, and only root may give a file away."""
    try:
        status = old.stat()
    except FileNotFoundError:
        return
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn the system's refusal to touch a file into a message."""
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from None
