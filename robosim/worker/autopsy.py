"""Explain a worker that died, from its exit status and its last words."""

import re
import signal
from dataclasses import replace
from pathlib import PurePath

from robosim.core import frames
from robosim.core.ending import Ending, Outcome
from robosim.core.explain import THROUGH_C


def autopsy(status: int, dump: list[str]) -> Ending:
    """`dump` is what faulthandler wrote: the innermost frame first, and "..." after a hundred."""
    entries = re.findall(r'File "(.*)", line (\d+) in (.*)', "".join(dump))
    places = [frames.Place(file, int(line), name) for file, line, name in entries[::-1]]
    ending = frames.ending_at([p for p in places if frames.is_authors(p.file)], Outcome.ERROR)
    where = f", {PurePath(ending.file).name} line {ending.line}" if ending.file else ""
    if status >= 0:
        cause = f"exit status {status}"
    else:
        cause = (signal.strsignal(-status) or f"signal {-status}").lower()
    message = f"The strategy's process died ({cause}){where}."
    if any(line.strip() == "..." for line in dump):
        message += f" It was deep in recursion. {THROUGH_C}"
    return replace(ending, message=message)
