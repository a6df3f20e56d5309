"""A page for one student. It holds nothing of a classmate, and nothing meant for the teacher."""

import re
import unicodedata

from robosim.core.judging.explain import count
from robosim.lab.marking import wording
from robosim.lab.marking.marks import FLAWS, FailureKind, Mark
from robosim.lab.submissions.submission import Submission

_MOST_NAME_BYTES = 60
"""For the name, and again for the id. Windows limits a whole path to 260 characters."""
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def feedback_names(submissions: list[Submission]) -> list[str]:
    """A file name for each student. No two are alike, even on a disk that ignores case."""
    names, taken = [], set()
    for submission in submissions:
        parts = dict.fromkeys(map(_safe_in_file_name, (submission.student, submission.id)))
        stem = "_".join(filter(None, parts)) or "student"
        name, number = stem, 1
        while _without_case(name) in taken or _WINDOWS_DEVICES.fullmatch(name):
            number += 1
            name = f"{stem}-{number}"
        taken.add(_without_case(name))
        names.append(f"{name}.html")
    return names


def _safe_in_file_name(text: str) -> str:
    """Letters of any script, their accents, digits and hyphens, with _ in place of the rest."""
    kept = "".join(
        letter if letter == "-" or unicodedata.category(letter)[0] in "LMN" else " "
        for letter in unicodedata.normalize("NFC", text)
    )
    joined = "_".join(kept.split()).lstrip("-")
    return joined.encode()[:_MOST_NAME_BYTES].decode(errors="ignore")


def _without_case(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())


def feedback_page(mark: Mark, title: str) -> str:
    from robosim.lab.page import template
    from robosim.page import player_assets

    hide = wording.path_hider(mark).in_text
    why_nothing_ran = wording.why_nothing_ran(mark)
    return template("feedback.html").render(
        title=hide(title),
        mark=mark,
        why_nothing_ran=why_nothing_ran,
        problems={} if why_nothing_ran else _failures_by_flaw(mark),
        meanings=FLAWS,
        wording=wording,
        hide=hide,
        count=count,
        player=player_assets() if mark.replay else "",
    )


def _failures_by_flaw(mark: Mark) -> dict[str, list[tuple[str, FailureKind]]]:
    """Each flaw's failures, with their groups' names. The commonest flaw is first."""
    by_flaw: dict[str, list[tuple[str, FailureKind]]] = {}
    for group in mark.groups or ():
        for kind in group.failures:
            by_flaw.setdefault(kind.flaw, []).append((group.name, kind))

    def order(flaw: str) -> tuple[bool, int]:
        return flaw == "skipped", -sum(kind.count for _, kind in by_flaw[flaw])

    return {flaw: by_flaw[flaw] for flaw in sorted(by_flaw, key=order)}
