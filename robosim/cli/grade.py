"""`robosim grade`."""

from pathlib import Path
from textwrap import indent

import click

from robosim.cli import batches, options
from robosim.cli.terminal import show
from robosim.core.errors import InputError
from robosim.core.judging.explain import count
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import RUN_FINISHED
from robosim.discovery.worlds import inline
from robosim.lab import commands, entrants, ranking, tables
from robosim.lab.batch import Batch
from robosim.lab.examiner import Standard
from robosim.lab.orders import Brief
from robosim.lab.page import Failure, to_page
from robosim.lab.suite import standard_suite

_MOST_CELLS_SHOWN = 400


@click.command(short_help="Score a folder of students' strategies.", epilog=options.WORLDS)
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("worlds", metavar="[WORLD]...", nargs=-1)
@options.shortest
@options.perfect
@options.of_a_batch
def command(
    folder: Path,
    worlds: tuple[str, ...],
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
    """Score each student's strategy, and find a small maze that it gets wrong.

    FOLDER has a .py file, or a folder, for each student. With no WORLD,
    the mazes and the tighter limits are those of `robosim check`.
    """
    if perfect if worlds else any(reading.values()):
        raise InputError(
            "--perfect is for check's mazes, and --start, --goal and --wall for yours."
        )
    standard = Standard(rules, shortest, perfect, not worlds)
    batches.check_outputs(csv, html, force)
    students, specs = entrants.students(folder), entrants.world_specs(catalog, worlds)
    suite = (
        [] if worlds else [w for kind in standard_suite(catalog, perfect).values() for w in kind]
    )
    brief = Brief(
        standard,
        catalog.folders,
        reading,
        True,
        0,
        bool(catalog.offering(RUN_FINISHED)),
        folder.resolve(),
    )
    batch = Batch(students, [*specs, *suite], brief)

    def results() -> tuple[list[ranking.Standing], list[Failure]]:
        standings = ranking.rank(batch.records)
        standings.sort(key=lambda standing: students.index(standing.record.entrant))
        failures = []
        for standing in standings:
            if run := standing.record.shrunk:
                whole = run.world.name in specs
                world = run.world.name if whole else inline(run.world)
                extra = options.words(catalog, reading if whole else {})
                command = commands.replay(world, standing.record.entrant.spec, run, extra)
                failures.append(Failure(standing.name, run, run.flaw(shortest), command))
        return standings, failures

    def make_page(ending: list[str]) -> str:
        from robosim.window.export import thumbnail

        standings, failures = results()
        mazes = count(len(specs) + len(suite) - len(batch.unreadable), "maze")
        about = (
            f"{count(len(students), 'student')}, {mazes}. The score is the share of correct runs."
        )
        remarks = [about, *ending, *batches.unread(batch)]
        table = tables.grade_table(standings)
        return to_page(f"Grades for {folder}", remarks, [table], standings, failures, thumbnail)

    end = batches.run_batch(batch, catalog, jobs, csv, html, make_page)
    standings, failures = results()
    for failure in failures:
        _show_failure(failure)
    batches.show_tables([tables.grade_table(standings)])
    return batches.exit_status(batch, end, specs.values())


def _show_failure(failure: Failure) -> None:
    run = failure.run
    small = len(run.world.cells) <= _MOST_CELLS_SHOWN and not run.ending.unusable
    maze = f"{run.marked_text()}{failure.command}" if small else failure.command
    show(f"{failure.name}: {failure.flaw}\n{indent(run.explanation, '  ')}")
    show(f"{indent(maze, '    ')}\n")
