"""The teacher's page about a whole class."""

from collections import Counter
from statistics import fmean, median
from typing import NamedTuple

from robosim.core.judging.explain import count
from robosim.lab.failures import MOST_REPLAYS
from robosim.lab.marking import wording
from robosim.lab.marking.marks import FLAWS, Mark
from robosim.lab.page import plots, template
from robosim.lab.ranking import StrategyStats
from robosim.page import player_assets

_MOST_STUDENTS_PLOTTED = 12
"""In a larger class, a bar and a curve for each student cannot be read."""
_NOTHING_RAN = "nothing ran"


class ScoreRange(NamedTuple):
    label: str
    students: int


class CommonFailure(NamedTuple):
    heading: str
    meaning: str
    students: int
    groups: list[tuple[str, int]]
    """The groups in which it happened, each with its number of students."""


def class_page(
    title: str, remarks: list[str], marks: list[Mark], all_stats: list[StrategyStats]
) -> str:
    scores = [score for mark in marks if (score := mark.score) is not None]
    with_replay = [number for number, mark in enumerate(marks) if mark.failure and mark.replay]
    is_small = bool(all_stats) and len(marks) <= _MOST_STUDENTS_PLOTTED
    return template("class.html").render(
        title=title,
        remarks=remarks,
        marks=marks,
        groups=next((mark.groups for mark in marks if mark.groups), ()),
        scores=scores,
        median=median(scores) if scores else None,
        mean=fmean(scores) if scores else None,
        score_ranges=_score_ranges(scores),
        common_failures=_common_failures(marks),
        plots=plots(all_stats) if is_small else "",
        replayed=with_replay[:MOST_REPLAYS],
        most_replays=MOST_REPLAYS,
        wording=wording,
        count=count,
        player=player_assets() if with_replay else "",
    )


def _score_ranges(scores: list[int]) -> list[ScoreRange]:
    """Ranges of ten points. A full score has a range of its own."""
    students = Counter(score // 10 for score in scores)
    ranges = [ScoreRange(f"{10 * n}–{10 * n + 9}", students[n]) for n in range(10)]
    return [*ranges, ScoreRange("100", students[10])]


def _common_failures(marks: list[Mark]) -> list[CommonFailure]:
    """Students are counted, not mazes. Skipped mazes only follow from another failure."""
    students: Counter[str] = Counter()
    groups: dict[str, Counter[str]] = {flaw: Counter() for flaw in FLAWS}
    for mark in marks:
        if wording.why_nothing_ran(mark):
            students[_NOTHING_RAN] += 1
            continue
        failed = [(kind.flaw, group.name) for group in mark.groups or () for kind in group.failures]
        students.update(list(dict.fromkeys(flaw for flaw, _ in failed if flaw != "skipped")))
        for flaw, name in failed:
            groups[flaw][name] += 1
    return [
        CommonFailure("Nothing could be run", "The notes in the table say why.", number, [])
        if flaw == _NOTHING_RAN
        else CommonFailure(
            wording.ADVICE[flaw].heading, FLAWS[flaw], number, groups[flaw].most_common()
        )
        for flaw, number in students.most_common()
    ]
