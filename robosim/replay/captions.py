"""The words around a maze: its live counts, its result, and its place in a race."""

from pathlib import PurePath
from typing import Literal, NamedTuple

from robosim.core.judging.explain import sentences
from robosim.core.judging.program_run import ProgramRun
from robosim.core.judging.run import Run
from robosim.core.world.grid import Cell
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay

_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
OWN_COORDINATES = "mms"
"""The name of the coordinates in which y counts up from the lowest row."""


class ResultLine(NamedTuple):
    word: str
    sentence: str
    tone: Literal["good", "bad", "winner", "plain"]


def own_cell(cell: Cell, world_height: int) -> Cell:
    """A cell as it is named by a program whose y counts up."""
    return Cell(cell.x, world_height - 1 - cell.y)


def counts(run_replay: RunReplay) -> dict[str, int]:
    """The numbers above the maze, the most important first."""
    moment = run_replay.state.moment
    walk = {"moves": moment.moves, "path": moment.path_length}
    if run_replay.index.expanded and not run_replay.index.moves and run_replay.recording.table_name:
        return {"expanded": moment.expanded}  # A search that only jumps has no moves to count.
    first = {"cost": moment.path_cost} if run_replay.index.world.costs else {}
    if (goals_left := run_replay.state.goals_left) is not None:
        first["goals left"] = goals_left
    if run_replay.used_map:
        return {**first, "expanded": moment.expanded, **walk, "frontier": moment.frontier}
    return {**first, **walk, "visited": moment.visited}


def ranking_key(run: Run, run_replay: RunReplay) -> tuple[int, int]:
    """The lowest key wins a race.

    An explorer is ranked by the cost of all its moves. A planner is ranked by the cost of its
    path, and then by how many cells it expanded.
    """
    if run.expanded is not None:
        return run.cost or 0, run.expanded
    return run_replay.index.path.cost_of_moves if run.world.costs else run.moves, 0


def place(replay: Replay, run_replay: RunReplay) -> int | None:
    """The place in the race, once the robot has arrived. Equal keys share a place."""
    runs = {other: other.run for other in replay.runs if other.run}
    # An objective's own keys can be compared only if every racer has one.
    own_keys = {other: run.objective.race_key(run) for other, run in runs.items()}
    has_own_keys = None not in own_keys.values()
    keys = {
        other: (has_own_keys and own_keys[other]) or ranking_key(run, other)
        for other, run in runs.items()
        if run.outcome == "solved"
    }
    run = run_replay.run
    if run is None or run_replay not in keys or run_replay.state.moment.moves < run.moves:
        return None
    return 1 + sum(key < keys[run_replay] for key in keys.values())


def why_no_maze(run_replay: RunReplay) -> str:
    """Empty unless this is a whole program in which no table was found."""
    run = run_replay.recording.result
    return run.why_no_maze if isinstance(run, ProgramRun) else ""


def result_line(run: Run) -> ResultLine:
    if isinstance(run, ProgramRun):
        return ResultLine(run.word, run.explanation, "bad" if run.ending.fault else "plain")
    score = "" if run.score is None else f"{run.objective.score_name}: {run.score:g}."
    sentence = sentences(run.explanation, score)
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
        sentence = _race_figures(run, run_replay)
        return ResultLine(_PLACES[number - 1], sentence, "winner" if number == 1 else "good")
    if run.outcome.correct:
        return ResultLine(run.outcome, "There is no route.", "good")
    return result_line(run)


def _race_figures(run: Run, run_replay: RunReplay) -> str:
    if words := run.objective.race_figures(run):
        return words
    if run.world.costs:
        figures = {"cost": run.cost, "cheapest": run.cheapest}
        if run.expanded is None:
            figures["all moves cost"] = run_replay.index.path.cost_of_moves
    else:
        figures = {"path": run.path_length, "shortest": run.shortest}
    figures["expanded"] = run.expanded
    return ", ".join(f"{word} {number:,}" for word, number in figures.items() if number is not None)


def waiting_text(run_replay: RunReplay) -> str:
    """What a race shows for a robot that has no result yet."""
    return "planning…" if run_replay.used_map and not run_replay.state.moment.moves else ""
