"""Rank the strategies of a batch: by correct runs first, and then by moves.

Strategies that use the map are ranked by the cost of their paths instead of by moves, and then by
how many cells they expanded. Mice are ranked by their mms score alone.

A strategy that fails the hard mazes must not get a better average for it. So a failed run
counts as the worst that any strategy did correctly in that world. A world in which none was correct
is left out of the averages.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import inf
from statistics import fmean

from robosim.lab.batch import StrategyResults
from robosim.lab.failures import describe_flaws
from robosim.lab.messages import Result, Row

FIGURES = ("moves", "detour", "cells_visited", "seconds", "cost", "expanded", "best_seconds")


@dataclass(eq=False)
class StrategyStats:
    """The figures of one strategy over all the worlds."""

    record: StrategyResults
    results: list[Result]
    figures: dict[str, list[tuple[int, float]]]
    """For each figure, the number of cells in each world that counts, and its value there."""

    @property
    def name(self) -> str:
        return self.record.entry.strategy.name

    @property
    def correct(self) -> int:
        return sum(not result.flaw for result in self.results)

    @property
    def share(self) -> float:
        return self.correct / max(1, len(self.results))

    @property
    def flaws(self) -> str:
        return describe_flaws(Counter(str(result.flaw) for result in self.results if result.flaw))

    @property
    def used_map(self) -> bool:
        return any(result.row and result.row["used_map"] for result in self.results)

    @property
    def score(self) -> float | None:
        """The mean score; None unless its objective gives scores."""
        of_failure = self.record.entry.strategy.objective.score_of_failure
        if of_failure is None or not self.results:
            return None
        return fmean(
            max(of_failure, row.get("score", 0)) if flaw else row["score"]
            for _, row, flaw, *_ in self.results
            if row
        )

    @property
    def met_costs(self) -> bool:
        """Whether any of its paths cost more than its length."""
        return any(row and row["cost"] != row["path_length"] for _, row, *_ in self.results)

    def mean(self, figure: str) -> float | None:
        values = [value for _, value in self.figures[figure]]
        return fmean(values) if values and self.correct else None

    def ranking_key(self) -> tuple[float, float, float, str]:
        """The best strategy has the lowest key."""
        if (score := self.score) is not None:
            return 0, score, self.mean("best_seconds") or 0, self.name
        if self.used_map:
            expanded = self.mean("expanded")  # A grid function has no such count, so it loses ties.
            work = inf if expanded is None else expanded
            return -self.share, self.mean("cost") or 0, work, self.name
        return -self.share, self.mean("moves") or 0, 0, self.name

    def growth(self) -> list[tuple[int, float]]:
        """Mean moves for each size of world."""
        by_size = defaultdict(list)
        for cells, moves in self.figures["moves"] if self.correct else ():
            by_size[cells].append(moves)
        return [(cells, fmean(moves)) for cells, moves in sorted(by_size.items())]


def rank(records: list[StrategyResults]) -> list[StrategyStats]:
    all_stats = [StrategyStats(record, record.results(), {}) for record in records]
    for figure in FIGURES:
        worst: dict[int, float] = {}
        for stats in all_stats:
            for world, row, flaw, *_ in stats.results:
                if row and not flaw and (value := _value(row, figure)) is not None:
                    worst[world] = max(value, worst.get(world, value))
        for stats in all_stats:
            stats.figures[figure] = [
                (row["width"] * row["height"], worst[world] if flaw else value or 0)
                for world, row, flaw, *_ in stats.results
                if row and world in worst
                if (value := _value(row, figure)) is not None or flaw
            ]
    return sorted(all_stats, key=StrategyStats.ranking_key)


def _value(row: Row, figure: str) -> float | None:
    if figure != "detour":
        return row.get(figure)
    return row["cost"] / row["cheapest"] if row["cost"] and row["cheapest"] else None
