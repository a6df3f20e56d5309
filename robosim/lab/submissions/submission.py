"""One student's work."""

from typing import NamedTuple

from robosim.lab.inputs import BatchEntry


class Submission(NamedTuple):
    student: str
    id: str
    """The course site's number for the student, or else the name of their folder or file."""
    entry: BatchEntry | None
    """None if nothing can be run. The notes then say why."""
    notes: tuple[str, ...] = ()
    """Whole sentences for the teacher."""
