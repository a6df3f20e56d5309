"""`robosim grade`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from robosim.cli import options
from robosim.cli.terminal import show
from robosim.core.drive import Rules
from robosim.core.errors import InputError
from robosim.core.explain import count
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import RUN_FINISHED
from robosim.discovery.worlds import inline
from robosim.files import write_text

_MOST_CELLS_SHOWN = 400


def grade(
    folder: Annotated[Path, typer.Argument(help="A .py file, or a folder, for each student.")],
    worlds: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORLD]...", help=options.WORLDS, show_default="those of check"),
    ] = None,
    csv: options.Csv = None,
    html: options.Html = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
    shortest: options.Shortest = False,
    perfect: options.Perfect = False,
    start: options.Start = None,
    goal: options.Goal = None,
    wall: options.Wall = None,
    seed: options.Seed = 0,
    max_moves: options.MaxMoves = None,
    timeout: options.Timeout = None,
    no_map: options.NoMap = False,
    plugins: options.Plugins = None,
) -> None:
    """Score each student's strategy, and find a small maze that it gets wrong.

    With no WORLD, the mazes and the tighter limits are those of `robosim check`.
    """
    from robosim.cli import batches
    from robosim.lab import commands, entrants, ranking, tables
    from robosim.lab.batch import Batch
    from robosim.lab.examiner import Standard
    from robosim.lab.orders import Brief
    from robosim.lab.page import Failure, to_page
    from robosim.lab.suite import standard_suite

    reading = {"start": start, "goal": goal, "wall": wall}
    if perfect if worlds else any(reading.values()):
        raise InputError(
            "--perfect is for check's mazes, and --start, --goal and --wall for yours."
        )
    standard = Standard(Rules(seed, max_moves, timeout, not no_map), shortest, perfect, not worlds)
    batches.check_outputs(csv, html, force)
    catalog = Catalog(plugins or ())
    students, specs = entrants.students(folder), entrants.world_specs(catalog, worlds or [])
    suite = (
        [] if worlds else [w for kind in standard_suite(catalog, perfect).values() for w in kind]
    )
    brief = Brief(standard, catalog.folders, reading, True, 0, bool(catalog.offering(RUN_FINISHED)))
    batch = Batch(students, [*specs, *suite], brief)
    interrupted = batches.run_batch(batch, catalog, jobs, csv)

    standings = sorted(ranking.rank(batch.records), key=lambda s: students.index(s.record.entrant))
    failures = []
    for standing in standings:
        if run := standing.record.shrunk:
            whole = run.world.name in specs
            world = run.world.name if whole else inline(run.world)
            extra = options.words(plugins, reading if whole else {})
            command = commands.replay(world, standing.record.entrant.spec, run, extra)
            failures.append(Failure(standing.name, run, run.flaw(shortest), command))
            small = len(run.world.cells) <= _MOST_CELLS_SHOWN and not run.ending.unusable
            maze = f"{run.marked_text()}{command}" if small else command
            show(f"{standing.name}: {run.flaw(shortest)}\n{indent(run.explanation, '  ')}")
            show(f"{indent(maze, '    ')}\n")
    table = tables.grade_table(standings)
    batches.show_tables([table])
    if html:
        from robosim.view.export import thumbnail

        mazes = count(len(specs) + len(suite) - len(batch.unreadable), "maze")
        about = (
            f"{count(len(students), 'student')}, {mazes}. The score is the share of correct runs."
        )
        remarks = [about, *interrupted, *batches.unread(batch)]
        write_text(
            html, to_page(f"Grades for {folder}", remarks, [table], standings, failures, thumbnail)
        )
    raise typer.Exit(batches.exit_status(batch, bool(interrupted), specs.values()))
