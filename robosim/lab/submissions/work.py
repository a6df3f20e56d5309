"""The files that one student handed in, before any is chosen."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from robosim.lab.submissions.folders import files_under

Files = dict[PurePosixPath, Path]
"""For each name that the student gave a file, where that file is now."""


@dataclass
class Work:
    student: str
    id: str
    files: Files = field(default_factory=dict)
    home: Path | None = None
    """The folder in which the files lie under their own names, if there is one."""
    shared: Files | None = None
    """For a student with no folder of their own: the helpers and the data beside their file."""
    notes: list[str] = field(default_factory=list)


def named_files(folder: Path) -> Files:
    return {PurePosixPath(*path.relative_to(folder).parts): path for path in files_under(folder)}
