"""`robosim grade`."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click

from robosim.cli import batches, options
from robosim.cli.marks import show_class, show_failure
from robosim.core.errors import InputError
from robosim.core.judging.explain import count
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.files import check_output, reporting
from robosim.lab import inputs, ranking, tables
from robosim.lab.failures import MOST_REPLAYS, Failure, worth_replaying
from robosim.lab.marking.feedback import feedback_names, feedback_page
from robosim.lab.marking.marker import Marker
from robosim.lab.marking.marks_file import marks_csv
from robosim.lab.marking.rubric import Group, Rubric
from robosim.lab.marking.rubric_file import read_rubric
from robosim.lab.requirements import Requirements
from robosim.lab.submissions.finding import open_class


@click.command(short_help="Mark a class, and write feedback.", epilog=options.WORLDS)
@click.argument("folder", metavar="FOLDER|ZIP", type=click.Path(path_type=Path))
@click.argument("worlds", metavar="[WORLD]...", nargs=-1)
@options.submitted_file
@options.rubric
@options.file("--marks", about="Write a CSV file with a row for each student.")
@click.option(
    "--feedback",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Write a page for each student.",
)
@options.shortest
@options.perfect
@options.batch_options
def command(
    folder: Path,
    worlds: tuple[str, ...],
    file: str | None,
    rubric: Path | None,
    marks: Path | None,
    feedback: Path | None,
    shortest: bool,
    perfect: bool,
    csv: Path | None,
    html: Path | None,
    jobs: int | None,
    force: bool,
    reading: options.Reading,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Give each student a score, and find a small maze that their strategy gets wrong.

    FOLDER or ZIP is the download from Moodle or Canvas, or has a file or a folder for each student.
    The score comes from a rubric. WORLDs, in its place, are one group with the usual limits.
    """
    if worlds and (rubric or perfect):
        raise InputError("use --rubric and --perfect only without a WORLD.")
    if not worlds and any(reading.values()):
        raise InputError("use --start, --goal, --wall and --costs only with a WORLD.")
    paths = {"--marks": marks, "--csv": csv, "--html": html}
    batches.check_outputs(paths, force)
    requirements, specs = (
        Requirements(rules, shortest, perfect),
        inputs.world_specs(catalog, worlds),
    )
    if worlds:
        scheme = Rubric("the given worlds", (Group("All mazes", 1, list(specs), requirements),))
    else:
        scheme = read_rubric(catalog, rubric, requirements)

    with open_class(folder, file) as submissions:
        pages = [feedback / name for name in feedback_names(submissions)] if feedback else []
        if feedback:
            _make_folder(feedback, pages, force)
        arguments = options.as_arguments(catalog, {}), options.as_arguments(catalog, reading)
        marker = Marker(catalog, scheme, submissions, reading, arguments)
        batch, final_marks = marker.batch, cache(marker.marks)

        def failures_to_replay() -> list[Failure]:
            most = MOST_REPLAYS if html else 0
            if feedback:
                most = len(submissions)
            return worth_replaying(list(filter(None, marker.failures)), most)

        def files(ending: list[str]) -> Iterator[tuple[Path, str]]:
            all_marks, rows = final_marks(), batches.rows_of(batch)
            if batch.records and not rows:
                return
            if marks:
                yield marks, marks_csv(all_marks)
            if csv:
                yield csv, tables.to_csv(rows)
            for page, mark in zip(pages, all_marks, strict=False):
                if mark.groups:
                    yield page, feedback_page(mark, "Maze feedback")
            if html:
                from robosim.lab.marking.class_page import class_page

                mazes = count(len(scheme.worlds) - len(batch.unreadable), "maze")
                about = f"{count(len(all_marks), 'student')}, {mazes}, marked by {scheme.name}."
                remarks = [about, *ending, *batches.unreadable_worlds(batch)]
                title = f"Grades for {folder.resolve().name}"
                yield html, class_page(title, remarks, all_marks, ranking.rank(batch.records))

        end = batches.run_batch(batch, catalog, jobs, failures_to_replay, files)
    batches.mention_source(batch, end, html)
    for mark in final_marks():
        if mark.failure:
            show_failure(mark.failure)
    show_class(final_marks())
    has_nothing_to_run = any(submission.entry is None for submission in submissions)
    return batches.exit_status(batch, end, specs.values()) or int(has_nothing_to_run)


def _make_folder(folder: Path, pages: list[Path], force: bool) -> None:
    """Refuse now, before any marking, pages that could not or should not be written."""
    with reporting(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Give --feedback the name of a folder.")
        folder.mkdir(parents=True, exist_ok=True)
    for page in pages:
        check_output(page, force)
