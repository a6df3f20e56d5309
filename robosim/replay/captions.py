"""The words around a maze: its live counts, its result, and its place in a race."""

from pathlib import PurePath
from typing import Literal, NamedTuple

from robosim.core.judging.run import Run
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


class ResultLine(NamedTuple):
    word: str
    sentence: str
    tone: Literal["good", "bad", "winner"]


def counts(run_replay: RunReplay) -> dict[str, int]:
    """The numbers above the maze, the most important first."""
    moment = run_replay.state.moment
    return {"moves": moment.moves, "path": moment.path_length, "visited": moment.visited}


def result_line(run: Run) -> ResultLine:
    sentence = run.explanation
    if run.score is not None:
        sentence += f" mms score: {run.score:g}."
    if run.ending.file:
        sentence = sentence.replace(run.ending.file, PurePath(run.ending.file).name)
    return ResultLine(run.outcome, sentence, "good" if run.outcome.correct else "bad")


def race_line(replay: Replay, run_replay: RunReplay) -> ResultLine | None:
    """The shorter result that a race has room for. It is None until the robot has finished."""
    place = replay.place(run_replay)
    run = run_replay.run if place else run_replay.result
    if run is None:
        return None
    if place:
        sentence = f"path {run.path_length:,}, shortest {run.shortest:,}"
        return ResultLine(_PLACES[place - 1], sentence, "winner" if place == 1 else "good")
    if run.outcome.correct:
        return ResultLine(run.outcome, "There is no route.", "good")
    return result_line(run)


def waiting_text(run_replay: RunReplay) -> str:
    """What a race shows for a robot that has no result yet."""
    return "planning…" if run_replay.used_map and not run_replay.state.moment.moves else ""
