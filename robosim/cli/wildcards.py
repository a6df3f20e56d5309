"""Expand `*` and `?` in the names of files, which the shells of Windows leave to the program.

Click can do this too, but it would also turn `--wall *` into a list of files.
"""

import glob
import os
import re

import click

_NOT_A_FILE = re.compile(r"[\w-]{2,}:")
"""Such as `maze:` and `mms:`. One letter and a colon is a drive."""


def expand_wildcards(command: click.Command, arguments: list[str]) -> list[str]:
    """Expand the arguments, and the values of the options that name several files, such as -s."""
    takes_value = {
        name: option
        for option in command.params
        if isinstance(option, click.Option) and not option.is_flag
        for name in option.opts
    }
    expanded: list[str] = []
    remaining = iter(arguments)
    for word in remaining:
        if word not in takes_value:
            expanded += [word] if word.startswith("-") else _matches(word)
        elif (value := next(remaining, None)) is None:
            expanded.append(word)
        else:
            option = takes_value[word]
            names_files = option.multiple and option.name in ("strategy", "plugins")
            for each in _matches(value) if names_files else [value]:
                expanded += [word, each]
    return expanded


def _matches(word: str) -> list[str]:
    """The files that a pattern stands for; or else the word itself."""
    if not re.search(r"[*?]", word) or _NOT_A_FILE.match(word) or os.path.lexists(word):
        return [word]
    pattern = os.path.expanduser(word).replace("[", "[[]")  # noqa: PTH111 (Path's can raise)
    found = sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
    return [f"./{name}" if name.startswith("-") else name for name in found] or [word]
