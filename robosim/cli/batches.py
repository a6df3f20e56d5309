"""What `compare` and `grade` share: running a batch, and writing its results."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from robosim.cli.terminal import plain, prints_aside, progress_bar, show, tell
from robosim.core.errors import InputError
from robosim.core.explain import count
from robosim.discovery.catalog import Catalog
from robosim.discovery.observers import announce
from robosim.files import check_output, write_text
from robosim.lab.batch import Batch, core_count
from robosim.lab.tables import Table, to_csv


def check_outputs(csv: Path | None, html: Path | None, force: bool) -> None:
    check_output(csv, force)
    check_output(html, force)
    if csv and html and csv.resolve() == html.resolve():
        raise InputError(f"--csv and --html both name {csv}. Give each a file of its own.")


def run_batch(batch: Batch, catalog: Catalog, jobs: int | None, csv: Path | None) -> list[str]:
    """Run it, and write the CSV however it ends. Returns remarks on what was not run."""
    remarks = ["Interrupted: these are the runs that had finished."]
    try:
        with suppress(KeyboardInterrupt), progress_bar("Running", batch.total) as advance_to:
            with prints_aside():
                batch.run(jobs or core_count(), advance_to, partial(announce, catalog))
            remarks = []
    finally:
        rows = [result.row for record in batch.records for result in record.results() if result.row]
        if csv and rows:
            write_text(csv, to_csv(rows))
    if not rows and not remarks:
        raise InputError("none of the worlds could be read.")
    for remark in remarks:
        tell(f"robosim: {remark}")
    return remarks


def unread(batch: Batch) -> list[str]:
    problems = [f"Left out {problem}" for _, problem in sorted(batch.unreadable.items())]
    more = [f"Left out {count(len(problems) - 10, 'more file')}."] * (len(problems) > 10)
    return problems[:10] + more


def exit_status(batch: Batch, interrupted: bool, named: Iterable[bool]) -> int:
    """`named` says of each world whether the user named it, rather than its folder."""
    if interrupted:
        return 130
    if any(wanted for number, wanted in enumerate(named) if number in batch.unreadable):
        return 2
    return int(any(result.flaw for record in batch.records for result in record.results()))


def show_tables(tables: list[Table]) -> None:
    from rich.cells import cell_len

    tables = [
        [[" ".join(plain(c).split("\n")).expandtabs(1) for c in row] for row in t] for t in tables
    ]
    widths = [
        max(map(cell_len, column))
        for column in zip(*(row for t in tables for row in t), strict=True)
    ]
    for table in tables:
        for name, *figures, failures in table:
            padded = [
                " " * (w - cell_len(c)) + c for c, w in zip(figures, widths[1:], strict=False)
            ]
            show("  ".join([name + " " * (widths[0] - cell_len(name)), *padded, failures]).rstrip())
        show("")
