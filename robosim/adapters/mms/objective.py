"""How a micromouse is judged: by its best run from the start to a stop on a goal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from robosim.adapters.mms.scorecard import HEADINGS, UNSOLVED, Scorecard, scorecard_of
from robosim.core.judging.explain import count, describe_path, first_arrival, sentences
from robosim.core.judging.objective import Objective
from robosim.core.judging.run import Run
from robosim.core.recording.trace import Trace
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.grid import Cell, centre_of
from robosim.core.world.model import World

if TYPE_CHECKING:
    from robosim.core.judging.objective import Trail


@dataclass(frozen=True)
class MouseObjective(Objective):
    score_of_failure = UNSOLVED
    score_name = "mms score"

    def after_run(self, trace: Trace, rules: Rules) -> Objective:
        return _ScoredMouse(scorecard_of(trace, rules.motion))


@dataclass(frozen=True)
class _ScoredMouse(MouseObjective):
    card: Scorecard

    def is_solved(self, world: World, trail: Trail, ending: Ending) -> bool:
        return self.card.best is not None

    def arrival(self, world: World, trail: Trail) -> int | None:
        return None  # A mouse may drive on from a goal.

    def path(self, world: World, trail: Trail) -> list[int]:
        """All that it drove in its best run."""
        best = self.card.best
        return trail[best.trail].tolist() if best else super().path(world, trail)

    def flaw(self, run: Run) -> str:
        """The score of a mouse that was stopped part of the way is not the one that mms gives."""
        return "cut off" if run.ending.fault else ""

    def explain_solved(self, run: Run) -> str:
        best, runs, ending = self.card.best, self.card.runs, run.ending
        assert best is not None
        which = f"Its best, run {runs.index(best) + 1}," if len(runs) > 1 else "It"
        cut_off = ""
        if ending.fault:
            cause = ending.message or f"It met the {ending.fault.replace('-', ' ')}."
            cut_off = f"Then it was cut off, so its score may be wrong. {cause}"
        return sentences(
            f"The mouse finished {count(len(runs), 'run')} in {count(run.moves, 'move')}.",
            f"{which} took about {best.seconds:,.2f} s, and drove {describe_path(run)}.",
            cut_off,
        )

    def explain_gave_up(self, run: Run) -> str:
        return "The program ended without finishing a run."

    def remarks(self, run: Run) -> str:
        world, cell = run.world, self.card.pose.cell
        remarks = []
        if run.outcome is not Outcome.SOLVED:
            remarks.append(f"The mouse was at {_in_both_ways(world, cell)}.")
            if first_arrival(world, run.trail_indexes) is not None:
                remarks.append("It drove through the goal, but a run ends only where it stops.")
        centre = centre_of(world.width, world.height)
        aims_at_centre = cell in centre or (self.card.has_stopped_in_centre and not self.card.best)
        if aims_at_centre and world.goals.isdisjoint(centre):
            remarks.append(
                "It stopped in the centre, which is always the goal in mms, but this maze marks"
                f" {_in_both_ways(world, min(world.goals))}. Pass --goal centre."
            )
        return sentences(*remarks)

    def figures(self, run: Run) -> dict[str, object]:
        return {
            "score": self.card.score,
            "best_seconds": self._best_seconds,
            "cut_off": bool(self.card.best and run.ending.fault),
            "runs": [each.figures() for each in self.card.runs],
        }

    def race_key(self, run: Run) -> tuple[float, ...]:
        """A run that was cut off comes last, because its score may be wrong."""
        return bool(run.flaw()), self.card.score, self._best_seconds or 0

    def race_figures(self, run: Run) -> str:
        words = f"score {self.card.score:g}, best run {self._best_seconds:,.2f} s"
        return f"{flaw}, {words}" if (flaw := run.flaw()) else words

    def table(self, run: Run) -> list[list[str]]:
        rows = [
            [*each.row(number), "best" if each is self.card.best else ""]
            for number, each in enumerate(self.card.runs, 1)
        ]
        return [[*HEADINGS, ""], *rows] if rows else []

    @property
    def _best_seconds(self) -> float | None:
        return round(self.card.best.seconds, 3) if self.card.best else None


def _in_both_ways(world: World, cell: Cell) -> str:
    return f"{cell}, which it calls ({cell.x}, {world.height - 1 - cell.y})"
