"""Mark submissions by a rubric. `grade` and `check` both use this, so their marks agree."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, RUN_FINISHED
from robosim.discovery.worlds import inline
from robosim.lab import commands
from robosim.lab.batch import Batch, StrategyResults
from robosim.lab.failures import Failure
from robosim.lab.marking.marks import Mark
from robosim.lab.marking.rubric import Rubric
from robosim.lab.marking.scoring import group_marks
from robosim.lab.messages import BatchConfig
from robosim.lab.submissions.submission import Submission

INTERRUPTED = "Not marked: marking was interrupted first."


class Marker:
    """Run `batch`, and then ask for the marks. After an interrupt, only finished marks count."""

    def __init__(
        self,
        catalog: Catalog,
        rubric: Rubric,
        submissions: list[Submission],
        reading: Mapping[str, Any],
        arguments: tuple[list[object], list[object]],
        shrink: bool = True,
    ) -> None:
        """`arguments` has two lists for a replay's command: for a shrunk and for a named world."""
        self.rubric, self._submissions, self._arguments = rubric, submissions, arguments
        config = BatchConfig(
            tuple(group.requirements for group in rubric.groups),
            catalog.folders,
            reading,
            group_numbers=rubric.group_numbers,
            group_names=tuple(group.name for group in rubric.groups),
            shrink=shrink,
            observed=bool(catalog.offering(RUN_FINISHED)),
        )
        entries = [submission.entry for submission in submissions if submission.entry]
        self.batch = Batch(entries, rubric.worlds, config)

    @cached_property
    def failures(self) -> list[Failure | None]:
        """The smallest failing maze of each strategy. Ask for this only once the batch has run."""
        return [self._failure(record) for record in self.batch.records]

    def marks(self) -> list[Mark]:
        records = zip(self.batch.records, self.failures, strict=True)
        return [
            self._mark(submission, *next(records))
            if submission.entry
            else Mark(submission, group_marks(self.rubric, []), submission.notes)
            for submission in self._submissions
        ]

    def _mark(
        self, submission: Submission, record: StrategyResults, failure: Failure | None
    ) -> Mark:
        if len(record.arrived) < len(self.rubric.worlds):
            return Mark(submission, None, (INTERRUPTED, *submission.notes))
        results, notes = record.results(), submission.notes
        if failure and failure.run.ending.unusable:
            notes = f"It cannot be run: {failure.run.explanation}", *notes
        return Mark(
            submission,
            group_marks(self.rubric, results, self.batch.unreadable),
            notes,
            any(result.row and result.row["used_map"] for result in results),
            failure,
            self.batch.replays.get(failure.run) if failure else None,
        )

    def _failure(self, record: StrategyResults) -> Failure | None:
        if record.shrunk is None:
            return None
        run, flaw = record.shrunk
        is_named = run.world.name in self.rubric.worlds
        world = run.world.name if is_named else inline(run.world)
        if ".ipynb" in record.entry.spec:  # A notebook is not run by a command, but from a cell.
            function = record.entry.strategy.function_name or DRIVE
            rule = ", all_goals=True" if run.rules.all_goals else ""
            command = f"robosim.watch({world!r}, {function}{rule})"
        else:
            for_shrunk, for_named = self._arguments
            arguments = for_named if is_named else for_shrunk
            command = commands.replay(world, record.entry.spec, run, arguments)
        return Failure(record.entry, run, flaw.word, command, flaw.unmet_demand)
