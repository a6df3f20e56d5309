"""Commands for a user to paste, quoted so that no name in them can do anything but be a name."""

import os
import re
import shlex
from collections.abc import Iterable

from robosim.core.ending import Outcome
from robosim.core.run import Run


def command(*words: object) -> str:
    texts = ["robosim", *map(str, words)]
    if os.name == "nt":
        return " ".join(
            text if re.fullmatch(r"[\w.:/\\=-]+", text) else f'"{text}"' for text in texts
        )
    return shlex.join(texts)


def as_argument(path: object) -> str:
    """A path that will not be taken for an option."""
    return f".{os.sep}{path}" if str(path).startswith("-") else str(path)


def replay(world: object, strategy: str, run: Run, extra: Iterable[object] = ()) -> str:
    """The command that shows a run in the window. It names a limit only if the run met it."""
    rules, words = run.rules, list(extra)
    if rules.seed:
        words += "--seed", rules.seed
    if rules.max_moves is not None and run.outcome is Outcome.MOVE_LIMIT:
        words += "--max-moves", rules.max_moves
    if rules.timeout and run.outcome is Outcome.TIME_LIMIT:
        words += "--timeout", f"{rules.timeout:g}"
    if not rules.allow_map:
        words.append("--no-map")
    return command("watch", as_argument(world), "-s", as_argument(strategy), *words)
