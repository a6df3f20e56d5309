"""The failures that a report shows, and which of them get a replay."""

from collections import Counter
from typing import NamedTuple

from robosim.core.judging.run import Run
from robosim.lab.inputs import BatchEntry

MOST_REPLAYS = 60
"""In one report. Each takes about a second to record, and makes the page larger."""
_MOST_CELLS = 250_000


class Failure(NamedTuple):
    entry: BatchEntry
    run: Run
    flaw: str
    command: str
    """The command that shows it in the window."""
    unmet_demand: str = ""
    """A sentence, if the run was correct but did not meet a demand of the rubric."""

    @property
    def explanation(self) -> str:
        return with_demand(self.run.explanation, self.unmet_demand)

    @property
    def name(self) -> str:
        return self.entry.strategy.name


def with_demand(explanation: str, unmet_demand: str) -> str:
    """A run's explanation, followed by what it lacks for a rubric."""
    if not unmet_demand:
        return explanation
    return f"{explanation.replace(' rightly ', ' ')} {unmet_demand}"


def describe_flaws(counts: Counter[str]) -> str:
    """Such as "3 crashed, 1 gave-up". The commonest comes first."""
    return ", ".join(f"{count:,} {flaw}" for flaw, count in counts.most_common())


def worth_replaying(failures: list[Failure], most: int = MOST_REPLAYS) -> list[Failure]:
    """Every strategy's first failure is chosen before any strategy's second."""
    earlier: dict[str, int] = {}
    turns = []
    for failure in failures:
        if not failure.run.ending.unusable and len(failure.run.world.cells) <= _MOST_CELLS:
            earlier[failure.name] = earlier.get(failure.name, 0) + 1
            turns.append((earlier[failure.name], failure))
    return [failure for _, failure in sorted(turns, key=lambda turn: turn[0])[:most]]
