"""Commands for a user to paste, quoted so that the shell never runs a part of a name."""

import os
import re
import shlex
import sys

_PLAIN = re.compile(r"[\w.:/\\=-]+")
_PASSED_DIFFERENTLY = re.compile(r'"|\s.*\\\Z|\A\Z')
"""Words that PowerShell 5 passes on wrongly: with a quote, like `my folder\\`, or empty."""
_READ_DIFFERENTLY = re.compile(r'["$`%!\u201c-\u201e]|[^\w.:/\\=-].*\\\Z|\A\Z')
"""Words that cmd and PowerShell do not read alike in double quotes, which may be curly ones."""
_SINGLE_QUOTES = "['\u2018-\u201b]"
"""PowerShell takes the curly ones for quotes too."""


def command(*words: object) -> str:
    texts = ["robosim", *map(str, words)]
    return windows_command(texts) if sys.platform == "win32" else shlex.join(texts)


def windows_command(words: list[str]) -> str:
    """One line if cmd and PowerShell read it alike, and otherwise a line for each."""
    for_cmd = " ".join(map(_quote_for_cmd, words))
    if not any(map(_READ_DIFFERENTLY.search, words)):
        return for_cmd
    return f"In cmd:\n    {for_cmd}\n  In PowerShell:\n    {_line_for_powershell(words)}"


def _quote_for_cmd(word: str) -> str:
    if _PLAIN.fullmatch(word):
        return word
    # cmd expands %NAME% and !NAME! even inside quotes, but it leaves %"NAME"% alone.
    return re.sub(r"[^%!]+", lambda part: _double_quoted(part[0]), word) or '""'


def _double_quoted(text: str) -> str:
    # Backslashes before a quote are doubled. So is an inner quote: after \" cmd would take the
    # quoted text to have ended, and would obey a & in the rest.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""')
    return f'"{escaped}"'


def _line_for_powershell(words: list[str]) -> str:
    quoted = []
    for number, word in enumerate(words):
        if _PLAIN.fullmatch(word):
            quoted.append(word)
        elif _PASSED_DIFFERENTLY.search(word):
            # After --% every version passes the rest of the line to the program as it is written.
            return " ".join([*quoted, "--%", *map(_quote_for_cmd, words[number:])])
        else:
            escaped = re.sub(_SINGLE_QUOTES, r"\g<0>\g<0>", word)
            quoted.append(f"'{escaped}'")
    return " ".join(quoted)


def as_argument(path: object) -> str:
    """A path that will not be taken for an option."""
    return f".{os.sep}{path}" if str(path).startswith("-") else str(path)
