"""What `compare` and `grade` share: running a batch, and writing its results."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from robosim.cli.interrupts import InterruptGuard
from robosim.cli.terminal import prints_to_stderr, progress_bar, tell
from robosim.core.errors import InputError
from robosim.core.judging.explain import count
from robosim.discovery.catalog import Catalog
from robosim.files import check_output, is_stream, write_text
from robosim.lab.batch import Batch, core_count
from robosim.lab.failures import Failure, worth_replaying
from robosim.lab.tables import to_csv

_INTERRUPTED = "Interrupted: these are the runs that had finished."
_REPLAYS_INTERRUPTED = "Interrupted: all the runs had finished, but some failures have no replay."


def check_outputs(csv: Path | None, html: Path | None, force: bool) -> None:
    check_output(csv, force)
    check_output(html, force)
    if csv and html and csv.resolve() == html.resolve():
        raise InputError(f"--csv and --html both name {csv}. Give each a file of its own.")


@dataclass
class BatchEnd:
    interrupted: bool = False
    unsaved: bool = False
    """Whether a file of results could not be written."""


def run_batch(
    batch: Batch,
    catalog: Catalog,
    jobs: int | None,
    csv: Path | None,
    html: Path | None,
    find_failures: Callable[[], list[Failure]],
    make_page: Callable[[list[str]], str],
) -> BatchEnd:
    """Run it, and write its files however it ends. `make_page` is given remarks to include."""
    end, problems = BatchEnd(), []
    for_streams: list[tuple[Path, str]] = []

    def run() -> None:
        with progress_bar("Running", batch.total) as advance_to, prints_to_stderr():
            batch.run(jobs or core_count(), advance_to, catalog.hooks.run_finished)

    def make_replays() -> None:
        failures = worth_replaying(find_failures()) if html else []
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
                for path, text in _reports(batch, csv, html, partial(make_page, remarks)):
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
    elif not any(record.results() for record in batch.records):
        raise InputError("none of the worlds could be read.")
    if batch.replays and html and not problems:
        tell(f"robosim: the replays in {html} include the source code of the strategies.")
    end.unsaved = bool(problems)
    return end


def _reports(
    batch: Batch, csv: Path | None, html: Path | None, make_page: Callable[[], str]
) -> Iterator[tuple[Path, str]]:
    """Each file and its text. With no results there are none, so older files are kept."""
    rows = [result.row for record in batch.records for result in record.results() if result.row]
    if csv and rows:
        yield csv, to_csv(rows)
    if html and rows:
        yield html, make_page()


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
