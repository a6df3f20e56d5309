"""Open a class's folder or zip, or one student's work."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from robosim.core.errors import InputError
from robosim.discovery.loading import log
from robosim.lab.submissions import course_sites
from robosim.lab.submissions.archives import Allowance, RefusedArchiveError, unpack
from robosim.lab.submissions.choosing import Wanted
from robosim.lab.submissions.folders import (
    TEMPORARY_PREFIX,
    WORK_SUFFIXES,
    entries_of,
    has_suffix,
    natural_order,
    stem_of,
)
from robosim.lab.submissions.plain_folder import plain_works
from robosim.lab.submissions.preparing import Preparer
from robosim.lab.submissions.submission import Submission
from robosim.lab.submissions.work import Work, named_files

MOST_CLASS_BYTES, MOST_CLASS_FILES = 2_000 * 2**20, 100_000
_USED_BESIDE = (".py", ".txt", ".csv", ".json")
"""The kinds of file that a single notebook or file may import or open from its folder."""


@contextmanager
def open_class(path: Path, file: str | None) -> Iterator[list[Submission]]:
    """Every student in a folder or a zip, in order of name. They can be run inside this block.

    `file` is NAME[:FUNCTION], and says what to mark in each student's work.
    """
    wanted = Wanted.from_option(file)
    with _preparer(wanted) as preparer:
        with _reading(path):
            works = _works(_class_entries(path, preparer, wanted), wanted)
            if not works:
                raise InputError(f"{path} has no .py file, notebook, zip or student's folder.")
            works.sort(key=lambda work: (natural_order(work.student), natural_order(work.id)))
            submissions = list(map(preparer.submission, works, _unique_names(works)))
        yield submissions


@contextmanager
def open_submission(path: Path, file: str | None) -> Iterator[Submission]:
    """One student's folder, zip, notebook or file. It can be run inside this block."""
    with _preparer(Wanted.from_option(file)) as preparer:
        with _reading(path):
            if path.is_dir():
                name = path.resolve().name
                work = Work(name, name, named_files(path), path)
            elif path.is_file():
                others = (
                    each for each in entries_of(path.parent) if has_suffix(each, *_USED_BESIDE)
                )
                beside = {PurePosixPath(each.name): each for each in others if each.is_file()}
                beside.pop(PurePosixPath(path.name), None)
                name = stem_of(path)
                work = Work(name, name, {PurePosixPath(path.name): path}, path.parent, beside)
            else:
                raise InputError(f"{path}: there is no such file or folder.")
            submission = preparer.submission(work, name)
        yield submission


@contextmanager
def _preparer(wanted: Wanted) -> Iterator[Preparer]:
    with TemporaryDirectory(prefix=TEMPORARY_PREFIX, ignore_cleanup_errors=True) as folder:
        yield Preparer(Path(folder).resolve(), wanted)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}.") from None


def _class_entries(path: Path, preparer: Preparer, wanted: Wanted) -> list[Path]:
    """The students' files and folders, without any folder that only wraps them all."""
    is_zip = path.is_file() and has_suffix(path, ".zip")
    if not is_zip and not path.is_dir():
        raise InputError(f"{path} is not a folder or a zip. Name the one with the submissions.")
    entries = entries_of(_unpack_class(path, preparer) if is_zip else path)
    while True:
        works = [each for each in entries if each.is_dir() or has_suffix(each, *WORK_SUFFIXES)]
        is_from_a_site = course_sites.is_a_download(entries)
        if is_from_a_site or len(works) != 1 or not _wraps_a_class(works[0], is_zip, wanted):
            return entries
        entries = entries_of(works[0])


def _unpack_class(path: Path, preparer: Preparer) -> Path:
    folder = preparer.new_folder()
    try:
        unpacked = unpack(path, folder, Allowance(MOST_CLASS_BYTES, MOST_CLASS_FILES))
    except RefusedArchiveError as error:
        advice = "Download it again, or unpack it yourself and name the folder."
        raise InputError(f"{path} {error}. {advice}") from None
    preparer.unusable |= unpacked.unusable
    for sentence in unpacked.left_out:
        log.warning("%s: %s", path, sentence)
    return folder


def _wraps_a_class(folder: Path, is_from_zip: bool, wanted: Wanted) -> bool:
    """Whether the only folder holds the class, and is not the folder of its only student."""
    if not folder.is_dir() or folder.is_symlink():
        return False
    inner = entries_of(folder)
    if course_sites.is_a_download(inner):
        return True
    if is_from_zip:
        return bool(inner) and not any(path.name == wanted.name for path in inner)
    return not (folder / ".git").exists() and any((path / ".git").exists() for path in inner)


def _works(entries: list[Path], wanted: Wanted) -> list[Work]:
    canvas = course_sites.from_canvas(entries)
    taken = {*canvas, *filter(course_sites.is_from_moodle, entries)}
    return [
        *course_sites.moodle_works(entries),
        *course_sites.canvas_works(canvas, wanted.name),
        *plain_works([path for path in entries if path not in taken]),
    ]


def _unique_names(works: list[Work]) -> list[str]:
    counts = Counter(work.student for work in works)
    return [w.student if counts[w.student] == 1 else f"{w.student} ({w.id})" for w in works]
