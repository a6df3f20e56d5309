"""What the pages, the marks file and Gradescope say about a mark."""

import math
import re
import shlex
import sys
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from robosim.core.judging.run import Run
from robosim.core.shell import windows_command
from robosim.discovery.worlds import inline
from robosim.lab import commands
from robosim.lab.failures import Failure
from robosim.lab.marking.marker import INTERRUPTED
from robosim.lab.marking.marks import Mark

if TYPE_CHECKING:  # Importing pages is slow, and a mark in the terminal needs none.
    from robosim.page.privacy import PathHider

MAZE_KEY = "S is the start and G is the goal. + marks the path, and x marks a dead end."
_MOST_CELLS_AS_TEXT = 2_500
_CONVERTED_SUFFIX = re.compile(r"\.(ipynb|py\.txt)(?=:|$)", re.IGNORECASE)


class Advice(NamedTuple):
    heading: str
    look_at: str


ADVICE = {
    "gave-up": Advice(
        "Stopped too early",
        "Does your code try every direction from each cell? After a dead end, does the robot walk"
        " back and try the next one? If you use recursion, do you pass on what the inner call"
        " returns?",
    ),
    "crashed": Advice(
        "Walked into a wall",
        "Check that a side is open before each move. Also check that the robot is where your code"
        " thinks it is: returning from a function does not move the robot back.",
    ),
    "error": Advice(
        "Failed with an error",
        "Read the error's message, and go to the line that it names. Look at the values of the"
        " variables there. A RecursionError often means that the same cells are visited again and"
        " again.",
    ),
    "move-limit": Advice(
        "Never stopped moving",
        "Does your code remember the cells that it has visited? Without that, the robot can walk"
        " in a circle for ever. It must also stop when it has tried everything, because some mazes"
        " have no route.",
    ),
    "time-limit": Advice(
        "Ran out of time",
        "Look for a loop whose condition never changes, or a search that adds the same cell again"
        " and again. Does your code remember the cells that it has visited? What does it do when"
        " there is nothing left to try?",
    ),
    "skipped": Advice(
        "Not tried",
        "Fix the mazes that ran out of time first. These mazes will then be tried too.",
    ),
    "detour": Advice(
        "Not the best path",
        "The first path that a search finds is not always the best one. Look at the order in which"
        " you take cells from the frontier, and at what you do when you find a cheaper way to a"
        " cell that you have seen.",
    ),
    "wandered": Advice(
        "Too many moves",
        "Look for cells that the robot enters many times. Remember where it has been, and do not"
        " explore a dead end twice.",
    ),
    "searched too much": Advice(
        "Searched too many cells",
        "Expand each cell only once, and stop as soon as you take the goal from the frontier. An"
        " estimate of the distance to the goal lets a search leave out many cells.",
    ),
    "not recursive": Advice(
        "Not recursive",
        "The function that explores a cell must call itself for the next cell. A loop with a list"
        " as its stack does not count as recursion.",
    ),
}
"""For each of `FLAWS`, a heading, and what a student should look at."""


def shown_points(points: float) -> float:
    """Rounded down to one decimal, like the score, so that lost points never look like none."""
    return math.floor(round(10 * points, 6)) / 10


def teacher_note(mark: Mark) -> str:
    notes = mark.notes or ((INTERRUPTED,) if mark.groups is None else ())
    if mark.failure and not mark.failure.run.outcome.correct and mark.failure.run.ending.advice:
        notes = *notes, f"About its smallest failing maze: {mark.failure.run.ending.advice}"
    note = " ".join(notes)
    return path_hider(mark).in_text(note) if note else ""


def why_nothing_ran(mark: Mark) -> tuple[str, ...]:
    """Sentences for the student, or none if the code ran. Other notes are only for the teacher."""
    if mark.failure and mark.failure.run.ending.unusable and not mark.score:
        return (mark.failure.explanation,)
    was_tried = any(group.passed or group.failures for group in mark.groups or ())
    if mark.submission.entry is None or (mark.groups is not None and not was_tried):
        return mark.notes or ("No strategy was found.",)
    return ()


def path_hider(mark: Mark) -> "PathHider":
    from robosim.page.privacy import PathHider

    entry = mark.submission.entry
    return PathHider([str(entry.strategy.path), entry.spec] if entry else [])


def maze_as_text(run: Run) -> str:
    """Nothing if the maze is too large to read."""
    return run.marked_text() if len(run.world.cells) <= _MOST_CELLS_AS_TEXT else ""


def command_for_student(failure: Failure) -> str:
    """The command for the student's own folder. It holds the maze, unless that is too large."""
    world = failure.run.world
    is_small = len(world.cells) <= _MOST_CELLS_AS_TEXT
    maze = inline(world) if is_small else PurePath(world.name).name
    command = commands.replay(maze, _spec_for_student(failure), failure.run)
    # The student may be on Windows when the teacher is not. Double quotes work in every shell.
    return command if sys.platform == "win32" else windows_command(shlex.split(command))


def how_to_watch(failure: Failure) -> str:
    """The sentence before `command_for_student`."""
    opening = "To watch it on your own computer,"
    if _CONVERTED_SUFFIX.search(failure.entry.spec):
        file = _spec_for_student(failure).partition(":")[0]
        return f"{opening} save your code as {file}, and run this in that folder:"
    return f"{opening} run this in the folder that has your code:"


def _spec_for_student(failure: Failure) -> str:
    return _CONVERTED_SUFFIX.sub(".py", PurePath(failure.entry.spec).name)
