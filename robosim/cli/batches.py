"""What `compare` and `grade` share: running a batch, and writing its results."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from robosim.cli.interrupts import InterruptGuard
from robosim.cli.terminal import prints_to_stderr, progress_bar, tell
from robosim.core.errors import InputError
from robosim.core.judging.explain import count
from robosim.discovery.catalog import Catalog
from robosim.files import check_output, is_stream, write_text
from robosim.lab.batch import Batch, core_count
from robosim.lab.failures import Failure
from robosim.lab.messages import Row

_INTERRUPTED = "Interrupted: these are the runs that had finished."
_REPLAYS_INTERRUPTED = "Interrupted: all the runs had finished, but some failures have no replay."


def check_outputs(paths: Mapping[str, Path | None], force: bool) -> None:
    """`paths` are the files to write, by their options."""
    options: dict[Path, str] = {}
    for option, path in paths.items():
        check_output(path, force)
        if path and (first := options.setdefault(path.resolve(), option)) != option:
            raise InputError(f"{first} and {option} both name {path}. Give each a file of its own.")


@dataclass
class BatchEnd:
    interrupted: bool = False
    unsaved: bool = False
    """Whether a file of results could not be written."""


def run_batch(
    batch: Batch,
    catalog: Catalog,
    jobs: int | None,
    failures_to_replay: Callable[[], list[Failure]],
    files: Callable[[list[str]], Iterable[tuple[Path, str]]],
) -> BatchEnd:
    """Run it, and write its files however it ends.

    `files` is given remarks about how it ended, and gives each file with its text. With no results
    it should give none, so that older files are kept.
    """
    end, problems = BatchEnd(), []
    for_streams: list[tuple[Path, str]] = []

    def run() -> None:
        with progress_bar("Running", batch.total) as advance_to, prints_to_stderr():
            batch.run(jobs or core_count(), advance_to, catalog.hooks.run_finished)

    def make_replays() -> None:
        failures = failures_to_replay()
        if not failures:
            return
        try:
            with progress_bar("Recording failures", len(failures)) as advance_to:
                batch.make_replays(failures, jobs or core_count(), advance_to)
        except InputError as error:  # The results are complete without the replays.
            tell(f"robosim: some failures have no replay, because {error}")

    def save(path: Path, text: str) -> None:
        try:
            write_text(path, text)
        except InputError as error:
            problems.append(f"robosim: {error}")

    try:
        with InterruptGuard() as guard:
            remarks = ["Stopped by an error: these are the runs that had finished."]
            try:
                end.interrupted = not guard.run_interruptibly(run)
                remarks = [_INTERRUPTED] if end.interrupted else []
                if not end.interrupted and not guard.run_interruptibly(make_replays):
                    end.interrupted, remarks = True, [_REPLAYS_INTERRUPTED]
            finally:
                for path, text in files(remarks):
                    if is_stream(path):  # A pipe may block for ever, so Ctrl-C must work then.
                        for_streams.append((path, text))
                    else:
                        save(path, text)
    finally:
        for path, text in for_streams:
            save(path, text)
        for problem in problems:
            tell(problem)
    if end.interrupted:
        tell(f"robosim: {remarks[0]}")
    elif batch.records and not rows_of(batch):
        raise InputError("none of the worlds could be read.")
    end.unsaved = bool(problems)
    return end


def rows_of(batch: Batch) -> list[Row]:
    return [result.row for record in batch.records for result in record.results() if result.row]


def mention_source(batch: Batch, end: BatchEnd, html: Path | None) -> None:
    if batch.replays and html and not end.unsaved:
        tell(f"robosim: the replays in {html} include the source code of the strategies.")


def unreadable_worlds(batch: Batch) -> list[str]:
    problems = [f"Left out {problem}" for _, problem in sorted(batch.unreadable.items())]
    if len(problems) > 10:
        return [*problems[:10], f"Left out {count(len(problems) - 10, 'more file')}."]
    return problems


def exit_status(batch: Batch, end: BatchEnd, named: Iterable[bool]) -> int:
    """`named` says of each world whether the user named it, rather than its folder."""
    if end.interrupted:
        return 130
    if end.unsaved:
        return 2
    if any(wanted for number, wanted in enumerate(named) if number in batch.unreadable):
        return 2
    return int(any(result.flaw for record in batch.records for result in record.results()))
