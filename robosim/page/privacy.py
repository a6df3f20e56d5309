"""Keep absolute paths out of a page. They often hold the name of a person."""

import json
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import cast

_SEPARATOR = r"(?:/|\\{1,2})"  # In the text of a Python string, a backslash is doubled.
_POSIX_FOLDERS = r"(?<![\w.…~/)\]<*])(?P<top>/[\w.~+@-]+)/(?:[\w.~+@-]+/)*"
_WINDOWS_FOLDERS = rf"(?<!\w)[A-Za-z]:{_SEPARATOR}(?:[^\\/:*?\"'<>|\n]+{_SEPARATOR})+"
_CUT_OFF_NAME = r"(?:(?:[^\\/\"'\n]|'(?=\w))*…)?"  # An apostrophe within a word is no quote.


class PathHider:
    """Replaces the folders of each absolute path by an ellipsis, and keeps the file's name."""

    def __init__(self, files: Iterable[str]) -> None:
        """The folders of these files are recognised even if their names are unusual."""
        folders = {os.path.expanduser("~")}  # noqa: PTH111 (Path.home can raise an error)
        folders |= {str(folder) for file in files for folder in Path(file).parents}
        known = [
            _SEPARATOR.join(map(re.escape, re.split(r"[\\/]", folder)))
            for folder in sorted(folders, key=len, reverse=True)
            if Path(folder).is_absolute() and len(Path(folder).parts) > 1
        ]
        whole = [rf"(?<![\w.…]){each}(?![\w-])(?:/[\w.~+@-]+(?=/))*{_SEPARATOR}?" for each in known]
        choices = "|".join([*whole, _POSIX_FOLDERS, _WINDOWS_FOLDERS])
        self._pattern = re.compile(f"(?:{choices}){_CUT_OFF_NAME}")

    def in_text(self, text: str) -> str:
        return self._pattern.sub(_replacement, text) if "/" in text or "\\" in text else text

    def in_data(self, data: object) -> object:
        """A copy of plain data, with the paths in all its strings hidden."""
        if isinstance(data, str):
            return self.in_text(data)
        text = json.dumps(data)  # This is much quicker than visiting each item.
        if "/" not in text and "\\\\" not in text:
            return data
        if isinstance(data, dict):
            return {key: self.in_data(value) for key, value in data.items()}
        return [self.in_data(item) for item in cast(Iterable[object], data)]


def _replacement(match: re.Match[str]) -> str:
    """Text such as `/a/b` may be a division. It is a path only if there is a folder `/a`."""
    return match[0] if match["top"] and not _is_folder(match["top"]) else "…/"


@lru_cache(maxsize=256)
def _is_folder(name: str) -> bool:
    return name in ("/home", "/Users") or os.path.isdir(name)  # noqa: PTH112 (it never raises)
