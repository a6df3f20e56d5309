"""Regroup the files of a download from Moodle or Canvas, by their names."""

import re
from pathlib import Path, PurePosixPath

from robosim.lab.submissions.archives import portable_name
from robosim.lab.submissions.folders import CODE_SUFFIXES, has_suffix, stem_of
from robosim.lab.submissions.work import Work, named_files

_MOODLE = re.compile(
    r"(?P<student>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(?:_(?P<name>.*))?"
)
_CANVAS = re.compile(
    r"(?:(?=(?:LATE_)?anon_)|(?P<student>.+?)_)"
    r"(?P<late>(?:LATE|late)_)?(?P<id>(?<=_)\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<file_id>\d+)_(?P<name>.+)|(?P<page>(?:text|link)\.html))"
)
_REPEAT_NUMBER = re.compile(r"-\d+(?=\.[^.]+$)")
"""Canvas adds this when a student uploads a file of the same name again."""


def is_from_moodle(path: Path) -> bool:
    return _MOODLE.fullmatch(path.name) is not None


def from_canvas(entries: list[Path]) -> list[Path]:
    """The files that Canvas named. A few such names among many others are only a coincidence."""
    files = [path for path in entries if path.is_file() and not is_from_moodle(path)]
    named = [path for path in files if _CANVAS.fullmatch(path.name)]
    other_code = [path for path in {*files} - {*named} if has_suffix(path, *CODE_SUFFIXES)]
    return named if len(named) >= len(other_code) else []


def is_a_download(entries: list[Path]) -> bool:
    return any(map(is_from_moodle, entries)) or bool(from_canvas(entries))


def moodle_works(entries: list[Path]) -> list[Work]:
    """A student has a folder, or several files, for each way of handing in, such as online text."""
    works: dict[tuple[str, str], Work] = {}
    for path in entries:
        if match := _MOODLE.fullmatch(path.name):
            key = match["student"], match["id"] or match["student"]
            work = works.setdefault(key, Work(*key))
            if not path.is_dir():
                work.files[PurePosixPath(portable_name(match["name"] or match["kind"]))] = path
                continue
            work.files |= named_files(path)
            if match["kind"] == "file":
                work.home = path
    return list(works.values())


def canvas_works(entries: list[Path], wanted_name: str) -> list[Work]:
    matches = [(match, path) for path in entries if (match := _CANVAS.fullmatch(path.name))]
    works: dict[tuple[str, str], Work] = {}
    late = "It was handed in late."
    for match, path in sorted(matches, key=lambda pair: int(pair[0]["file_id"] or 0)):
        key = match["student"] or match["id"], match["id"]
        work = works.setdefault(key, Work(*key))
        if match["late"] and late not in work.notes:
            work.notes.insert(0, late)
        sent = PurePosixPath(portable_name(match["name"] or match["page"]))
        name = PurePosixPath(portable_name(_REPEAT_NUMBER.sub("", sent.name)))
        if stem_of(sent).casefold() == stem_of(PurePosixPath(wanted_name)).casefold():
            name = sent
        if name in work.files:
            note = f"{name} was sent more than once, and the newest was taken."
            if note not in work.notes:
                work.notes.append(note)
        if not has_suffix(name, *CODE_SUFFIXES, ".zip"):
            work.files[sent] = path  # The number in `maze-2.txt` may be the student's own.
        work.files[name] = path
    return list(works.values())
