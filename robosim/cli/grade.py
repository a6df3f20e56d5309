"""`robosim grade`."""

from pathlib import Path
from textwrap import indent

import click

from robosim.cli import batches, options
from robosim.cli.tables import show_results
from robosim.cli.terminal import show
from robosim.core.errors import InputError
from robosim.core.judging.explain import count
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import RUN_FINISHED
from robosim.discovery.worlds import inline
from robosim.lab import commands, inputs, ranking, tables
from robosim.lab.batch import Batch
from robosim.lab.failures import Failure
from robosim.lab.messages import BatchConfig
from robosim.lab.suite import standard_suite
from robosim.lab.tester import Requirements

_MOST_CELLS_SHOWN = 400


@click.command(short_help="Score a folder of students' strategies.", epilog=options.WORLDS)
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("worlds", metavar="[WORLD]...", nargs=-1)
@options.shortest
@options.perfect
@options.batch_options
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
    if (worlds and perfect) or (not worlds and any(reading.values())):
        raise InputError(
            "use --perfect only without a WORLD, and --start, --goal and --wall only with one."
        )
    requirements = Requirements(rules, shortest, perfect, tight_limits=not worlds)
    batches.check_outputs(csv, html, force)
    students, specs = inputs.students(folder), inputs.world_specs(catalog, worlds)
    suite = (
        [] if worlds else [w for kind in standard_suite(catalog, perfect).values() for w in kind]
    )
    config = BatchConfig(
        requirements,
        catalog.folders,
        reading,
        shrink=True,
        observed=bool(catalog.offering(RUN_FINISHED)),
        class_folder=folder.resolve(),
    )
    batch = Batch(students, [*specs, *suite], config)

    def results() -> tuple[list[ranking.StrategyStats], list[Failure]]:
        all_stats = ranking.rank(batch.records)
        all_stats.sort(key=lambda stats: students.index(stats.record.entry))
        failures = []
        for stats in all_stats:
            if run := stats.record.shrunk:
                is_original = run.world.name in specs
                world = run.world.name if is_original else inline(run.world)
                extra = options.as_arguments(catalog, reading if is_original else {})
                command = commands.replay(world, stats.record.entry.spec, run, extra)
                failures.append(Failure(stats.record.entry, run, run.flaw(shortest), command))
        return all_stats, failures

    def make_page(ending: list[str]) -> str:
        from robosim.lab.page import to_page
        from robosim.window.export import thumbnail

        all_stats, failures = results()
        mazes = count(len(specs) + len(suite) - len(batch.unreadable), "maze")
        about = (
            f"{count(len(students), 'student')}, {mazes}. The score is the share of correct runs."
        )
        remarks = [about, *ending, *batches.unreadable_worlds(batch)]
        table = tables.grade_table(all_stats)
        title = f"Grades for {folder}"
        return to_page(title, remarks, [table], all_stats, failures, batch.replays, thumbnail)

    end = batches.run_batch(batch, catalog, jobs, csv, html, lambda: results()[1], make_page)
    all_stats, failures = results()
    for failure in failures:
        _show_failure(failure)
    show_results([tables.grade_table(all_stats)])
    return batches.exit_status(batch, end, specs.values())


def _show_failure(failure: Failure) -> None:
    run = failure.run
    small = len(run.world.cells) <= _MOST_CELLS_SHOWN and not run.ending.unusable
    maze = f"{run.marked_text()}{failure.command}" if small else failure.command
    show(f"{failure.name}: {failure.flaw}\n{indent(run.explanation, '  ')}")
    show(f"{indent(maze, '    ')}\n")
