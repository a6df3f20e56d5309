"""Explain a worker that died, from its exit status and the last lines that it wrote."""

import re
from dataclasses import replace
from pathlib import PurePath

from robosim.core.judging.explain import THROUGH_C
from robosim.core.running import tracebacks
from robosim.core.running.ending import Ending, Outcome, describe_exit_status


def crash_report(status: int, dump: list[str]) -> Ending:
    """`dump` is what faulthandler wrote: the innermost frame first, and "..." after a hundred."""
    entries = re.findall(r'File "(.*)", line (\d+) in (.*)', "\n".join(dump))
    places = [tracebacks.Place(file, int(line), name) for file, line, name in entries[::-1]]
    ending = tracebacks.ending_at(
        [p for p in places if tracebacks.is_authors(p.file)], Outcome.ERROR
    )
    where = f", {PurePath(ending.file).name} line {ending.line}" if ending.file else ""
    message = f"The strategy's process died ({describe_exit_status(status)}){where}."
    if any(line.strip() == "..." for line in dump):
        message += f" It was deep in recursion. {THROUGH_C}"
    return replace(ending, message=message)
