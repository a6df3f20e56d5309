"""A mark as the `results.json` that Gradescope reads from an autograder."""

import json
from collections.abc import Callable

from robosim.core.judging.explain import count
from robosim.lab.marking import wording
from robosim.lab.marking.marker import INTERRUPTED
from robosim.lab.marking.marks import FLAWS, FailureKind, GroupMark, Mark

_FORMAT = "text"
"""In Gradescope's other formats, what a student's code says would be read as HTML or Markdown."""


def results_json(mark: Mark) -> str:
    hide = wording.path_hider(mark).in_text
    results = {
        "score": mark.score or 0,
        "output": _summary(mark, hide),
        "output_format": _FORMAT,
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [_test(group, hide) for group in mark.groups or ()],
    }
    return json.dumps(results, indent=2) + "\n"


def _summary(mark: Mark, hide: Callable[[str], str]) -> str:
    if reasons := wording.why_nothing_ran(mark):
        return hide("\n".join(["Your code could not be run.", *reasons]))
    if mark.groups is None:
        return INTERRUPTED
    paragraphs = [f"Your score is {mark.score} of 100."]
    if failure := mark.failure:
        maze = wording.maze_as_text(failure.run)
        paragraphs += [
            f"The smallest maze that went wrong:\n{hide(failure.explanation)}",
            hide(failure.run.traceback) if failure.flaw == "error" else "",
            maze + wording.MAZE_KEY if maze else "",
            f"{wording.how_to_watch(failure)}\n{wording.command_for_student(failure)}",
        ]
    return _joined(paragraphs)


def _test(group: GroupMark, hide: Callable[[str], str]) -> dict[str, object]:
    passed = f"Passed {group.passed:,} of {count(group.total, 'maze')}. {group.remark}"
    failures = [_failure_text(kind) for kind in group.failures]
    return {
        "name": group.name,
        "name_format": _FORMAT,
        "score": wording.shown_points(group.points),
        "max_score": wording.shown_points(group.most_points),
        "status": "passed" if group.passed == group.total and not group.remark else "failed",
        "output": hide(_joined([group.demands, passed, *failures])),
        "output_format": _FORMAT,
    }


def _failure_text(kind: FailureKind) -> str:
    lines = [f"In {count(kind.count, 'maze')}: {FLAWS[kind.flaw]}"]
    if kind.flaw != "skipped":
        lines.append(f'For example, in "{kind.world}": {kind.explanation}')
    lines.append(f"What to look at: {wording.ADVICE[kind.flaw].look_at}")
    return "\n".join(lines)


def _joined(paragraphs: list[str]) -> str:
    return "\n\n".join(paragraph.rstrip() for paragraph in paragraphs if paragraph)
