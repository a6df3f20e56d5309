"""Show marks in the terminal."""

from collections import Counter
from collections.abc import Iterable
from textwrap import fill, indent

from robosim.cli.tables import show_results, show_table
from robosim.cli.terminal import show
from robosim.core.world.text import to_text
from robosim.lab.failures import Failure, describe_flaws
from robosim.lab.marking.marks import GroupMark, Mark
from robosim.lab.marking.wording import shown_points

_MOST_CELLS_SHOWN = 400
_WIDTH = 96


def show_mark(mark: Mark, rubric_name: str) -> None:
    """One student's score, by group."""
    rows = [
        [
            group.name,
            f"{shown_points(group.points):g} of {shown_points(group.most_points):g}",
            f"{group.passed:,}/{group.total:,}",
            _flaws_in([group]),
        ]
        for group in mark.groups or ()
    ]
    show(f"Score by {rubric_name}: {mark.score} of 100")
    show_table([["group", "points", "passed", "failures"], *rows], headings=[0], indented=True)
    for remark in dict.fromkeys(group.remark for group in mark.groups or () if group.remark):
        show(fill(remark, _WIDTH))


def show_failure(failure: Failure) -> None:
    run = failure.run
    show(f"{failure.name}: {failure.flaw}\n{indent(failure.explanation, '  ')}")
    maze = ""
    if len(run.world.cells) <= _MOST_CELLS_SHOWN and not run.ending.unusable:
        maze = run.marked_text() if run.moves or run.ending.table else to_text(run.world)
    show(f"{indent(maze + failure.command, '    ')}\n")


def show_class(marks: list[Mark]) -> None:
    headings = ["student", "score", "correct", "used the map", "failures and notes"]
    show_results([[headings, *map(_row_of_student, marks)]])


def _row_of_student(mark: Mark) -> list[str]:
    groups = mark.groups or ()
    passed, total = sum(group.passed for group in groups), sum(group.total for group in groups)
    return [
        mark.submission.student,
        "–" if mark.score is None else f"{mark.score}%",
        f"{passed:,}/{total:,}",
        "yes" if mark.used_map else "",
        " ".join(filter(None, (_flaws(mark), *mark.notes))),
    ]


def _flaws(mark: Mark) -> str:
    text = _flaws_in(mark.groups or ())
    return f"{text}." if text and mark.notes else text


def _flaws_in(groups: Iterable[GroupMark]) -> str:
    counts: Counter[str] = Counter()
    for group in groups:
        counts.update({kind.flaw: kind.count for kind in group.failures})
    return describe_flaws(counts)
