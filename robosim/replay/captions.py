"""The words around a maze: its live counts, its result, and its place in a race."""

from pathlib import PurePath
from typing import Literal, NamedTuple

from robosim.core.judging.program_run import ProgramRun
from robosim.core.judging.run import Run
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")


class ResultLine(NamedTuple):
    word: str
    sentence: str
    tone: Literal["good", "bad", "winner", "plain"]


def counts(run_replay: RunReplay) -> dict[str, int]:
    """The numbers above the maze, the most important first."""
    moment = run_replay.state.moment
    walk = {"moves": moment.moves, "path": moment.path_length}
    if run_replay.index.expanded and not run_replay.index.moves and run_replay.recording.table_name:
        return {"expanded": moment.expanded}  # A search that only jumps has no moves to count.
    if run_replay.used_map:
        return {"expanded": moment.expanded, **walk, "frontier": moment.frontier}
    return {**walk, "visited": moment.visited}


def ranking_key(run: Run) -> tuple[int, int]:
    """The lowest key wins a race.

    An explorer is ranked by its moves. A planner is ranked by the cost of its path, and then by
    how many cells it expanded.
    """
    return (run.moves, 0) if run.expanded is None else (run.path_length or 0, run.expanded)


def place(replay: Replay, run_replay: RunReplay) -> int | None:
    """The place in the race, once the robot has arrived. Equal keys share a place."""
    solved = [other.run for other in replay.runs if other.run and other.run.outcome == "solved"]
    run = run_replay.run
    if run is None or run not in solved or run_replay.state.moment.moves < run.moves:
        return None
    return 1 + sum(ranking_key(other) < ranking_key(run) for other in solved)


def why_no_maze(run_replay: RunReplay) -> str:
    """Empty unless this is a whole program in which no table was found."""
    run = run_replay.recording.result
    return run.why_no_maze if isinstance(run, ProgramRun) else ""


def result_line(run: Run) -> ResultLine:
    if isinstance(run, ProgramRun):
        return ResultLine(run.word, run.explanation, "bad" if run.ending.fault else "plain")
    sentence = run.explanation
    if run.score is not None:
        sentence += f" mms score: {run.score:g}."
    if run.ending.file:
        sentence = sentence.replace(run.ending.file, PurePath(run.ending.file).name)
    return ResultLine(run.outcome, sentence, "good" if run.outcome.correct else "bad")


def race_line(replay: Replay, run_replay: RunReplay) -> ResultLine | None:
    """The shorter result that a race has room for. It is None until the robot has finished."""
    number = place(replay, run_replay)
    run = run_replay.run if number else run_replay.result
    if run is None:
        return None
    if number:
        sentence = f"path {run.path_length:,}, shortest {run.shortest:,}"
        if run.expanded is not None:
            sentence += f", expanded {run.expanded:,}"
        return ResultLine(_PLACES[number - 1], sentence, "winner" if number == 1 else "good")
    if run.outcome.correct:
        return ResultLine(run.outcome, "There is no route.", "good")
    return result_line(run)


def waiting_text(run_replay: RunReplay) -> str:
    """What a race shows for a robot that has no result yet."""
    return "planning…" if run_replay.used_map and not run_replay.state.moment.moves else ""
