"""The marks of a class as a spreadsheet, with one row for each student."""

from robosim.lab.marking.marks import Mark
from robosim.lab.marking.wording import shown_points, teacher_note
from robosim.lab.tables import spreadsheet_text


def marks_csv(marks: list[Mark]) -> str:
    groups = next((mark.groups for mark in marks if mark.groups), ())
    headings = [f"{group.name} (of {shown_points(group.most_points):g})" for group in groups]
    columns = ["student", "id", "score", *headings, "used_map", "note", "id_text"]
    return spreadsheet_text([columns, *(_row(mark, len(groups)) for mark in marks)])


def _row(mark: Mark, group_count: int) -> list[object]:
    submission = mark.submission
    points = [f"{shown_points(group.points):g}" for group in mark.groups or ()]
    return [
        submission.student,
        submission.id,
        mark.score,
        *(points or [""] * group_count),
        mark.used_map,
        teacher_note(mark),
        # Excel turns an id into a number, which loses leading zeros and digits after the 15th.
        f"id {submission.id}",
    ]
