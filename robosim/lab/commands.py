"""The command that shows a run again."""

import math
from collections.abc import Iterable

from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.running.motion import Motion
from robosim.core.shell import as_argument, command


def replay(world: object, strategy: str, run: Run, extra: Iterable[object] = ()) -> str:
    """The command that shows a run in the window. It names a limit only if the run met it."""
    rules, words = run.rules, list(extra)
    if rules.seed:
        words += "--seed", rules.seed
    if rules.max_moves is not None and run.outcome is Outcome.MOVE_LIMIT:
        words += "--max-moves", rules.max_moves
    if rules.timeout and run.outcome is Outcome.TIME_LIMIT:
        words += "--timeout", math.ceil(rules.timeout) if run.ending.lines else f"{rules.timeout:g}"
    if rules.symbols is not None:
        words += "--symbols", rules.symbols
    if rules.runs:
        words += "--runs", rules.runs
    if rules.motion != Motion():
        given = (f"{name}={n:g}" for name, n in vars(rules.motion).items() if n is not None)
        words += "--motion", ",".join(given)
    if rules.all_goals:
        words.append("--all-goals")
    if not rules.allow_map:
        words.append("--no-map")
    return command("watch", as_argument(world), "-s", as_argument(strategy), *words)
