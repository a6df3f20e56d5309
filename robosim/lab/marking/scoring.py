"""Turn the results of a strategy's runs into a mark."""

from collections import defaultdict
from collections.abc import Container

from robosim.core.running.ending import Outcome
from robosim.lab.failures import with_demand
from robosim.lab.marking.marks import FailureKind, GroupMark
from robosim.lab.marking.rubric import Rubric
from robosim.lab.messages import Result

_SHARE_FOR_FULL_CREDIT = 0.5
_LITTLE_CREDIT = (
    "Doing nothing would also be right where there is no route. So those mazes earn their full"
    " points only if at least half of the mazes with a route are solved."
)


def group_marks(
    rubric: Rubric, results: list[Result], left_out: Container[int] = ()
) -> tuple[GroupMark, ...]:
    """A world with no result counts as failed, unless its number is in `left_out`."""
    credit, numbers = _credit_for_no_route(results), rubric.group_numbers
    all_weights = sum(group.weight for group in rubric.groups)
    marks = []
    for number, group in enumerate(rubric.groups):
        total = sum(each == number and n not in left_out for n, each in enumerate(numbers))
        own = [result for result in results if numbers[result.world] == number]
        passed = [result for result in own if not result.flaw]
        no_route = sum(_outcome(result) == Outcome.NO_PATH for result in passed)
        earned = len(passed) - no_route + no_route * credit
        most = 100 * group.weight / all_weights
        marks.append(
            GroupMark(
                group.name,
                group.demands,
                most * earned / max(1, total),
                most,
                len(passed),
                total,
                _failure_kinds(own),
                _LITTLE_CREDIT if earned < len(passed) else "",
            )
        )
    return tuple(marks)


def _outcome(result: Result) -> object:
    return result.row and result.row["outcome"]


def _credit_for_no_route(results: list[Result]) -> float:
    solved = sum(_outcome(result) == Outcome.SOLVED for result in results)
    missed = sum(
        _outcome(result) != Outcome.SOLVED
        for result in results
        if result.row and result.row["shortest"] is not None
    )
    return min(1, solved / (solved + missed) / _SHARE_FOR_FULL_CREDIT) if missed else 1


def _failure_kinds(results: list[Result]) -> tuple[FailureKind, ...]:
    """The commonest kind comes first."""
    examples = defaultdict(list)
    for result in results:
        if result.flaw and (row := result.row):
            explanation = with_demand(row["explanation"], result.unmet_demand)
            size = row["width"] * row["height"]
            examples[str(result.flaw)].append((size, result.world, row["world"], explanation))
    kinds = []
    for flaw, found in examples.items():
        _, _, smallest_world, explanation = min(found)
        kinds.append(FailureKind(flaw, len(found), smallest_world, explanation))
    return tuple(sorted(kinds, key=lambda kind: -kind.count))
