"""The files in a folder that may be a student's work."""

import os
import re
from itertools import accumulate
from pathlib import Path, PurePath

MOST_BYTES, MOST_FILES = 100 * 2**20, 2_000
"""How much of one student's work is unpacked or copied."""
TEMPORARY_PREFIX = "robosim-submissions-"
CODE_SUFFIXES = (".py", ".py.txt", ".ipynb")
UNREADABLE_SUFFIXES = (
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages"),
    *(".rar", ".7z", ".tar", ".tar.gz", ".tgz"),
)
"""Students hand these in too, but nothing in them can be run."""
WORK_SUFFIXES = (*CODE_SUFFIXES, ".zip", *UNREADABLE_SUFFIXES)
_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}


def is_made_by_a_tool(name: str) -> bool:
    return name.startswith(".") or name in _TOOL_FOLDERS


def has_suffix(path: PurePath, *suffixes: str) -> bool:
    return path.name.lower().endswith(suffixes)


def stem_of(path: PurePath) -> str:
    """The `mine` of `mine.py`, `mine.py.txt` or `mine.zip`. Other names stay whole."""
    suffix = next((each for each in WORK_SUFFIXES if has_suffix(path, each)), "")
    return path.name[: len(path.name) - len(suffix)]


def natural_order(name: object) -> tuple[str, str]:
    """A key that sorts maze2 before maze10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), str(name).casefold()), str(name)


def entries_of(folder: Path) -> list[Path]:
    """What lies directly in a folder, in order, without what tools have made."""
    paths = (path for path in folder.iterdir() if not is_made_by_a_tool(path.name))
    return sorted(paths, key=natural_order)


def files_under(folder: Path) -> list[Path]:
    """The regular files at any depth, without tools' folders and links that lead outside."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder):
        if "pyvenv.cfg" in names and parent != str(folder):
            folders.clear()
            continue
        folders[:] = [
            name
            for name in folders
            if not is_made_by_a_tool(name) and not leads_outside(Path(parent, name), folder)
        ]
        paths = (Path(parent, name) for name in names)
        found += (p for p in paths if os.path.isfile(p) and not leads_outside(p, folder))  # noqa: PTH113
    return found


def leads_outside(path: Path, folder: Path) -> bool:
    """Whether it is a link, or a junction on Windows, to something that is not in the folder."""
    try:
        is_link = path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", False)
    except OSError:
        return True
    return is_link and not Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def within_the_limits(files: list[Path]) -> tuple[list[Path], list[Path]]:
    """The files to copy, and the rest. Python comes first, and then the smallest files."""
    sizes = {path: path.stat().st_size for path in files if path.is_file()}
    ordered = sorted(sizes, key=lambda path: (path.suffix != ".py", sizes[path], path))
    totals = accumulate(sizes[path] for path in ordered)
    count = min(sum(total <= MOST_BYTES for total in totals), MOST_FILES - 1)
    return ordered[:count], ordered[count:]
