"""`robosim check`."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from textwrap import indent

import click

from robosim.adapters import find_strategy
from robosim.cli import options
from robosim.cli.marks import show_failure, show_mark
from robosim.cli.tables import show_table
from robosim.cli.terminal import show, tell
from robosim.core.errors import InputError, PluginError
from robosim.core.judging.run import Run
from robosim.core.running.ending import Outcome
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.core.world.text import to_text
from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import DRIVE, Plugin
from robosim.files import check_output, keep_text, write_text
from robosim.lab.commands import replay
from robosim.lab.inputs import BatchEntry
from robosim.lab.marking.gradescope import results_json
from robosim.lab.marking.marker import Marker
from robosim.lab.marking.marks import Mark
from robosim.lab.marking.rubric import Rubric
from robosim.lab.marking.rubric_file import read_rubric
from robosim.lab.requirements import Requirements
from robosim.lab.submissions.choosing import note_on_function
from robosim.lab.submissions.finding import open_submission
from robosim.lab.submissions.programs import Program
from robosim.lab.submissions.submission import Submission
from robosim.lab.suite import Suite, suite_for
from robosim.lab.tester import StrategyTester, simplest_failure
from robosim.worker.background import in_background, result_of
from robosim.worker.runner import Runner

_HANDED_IN = (".zip", ".ipynb", ".py.txt")


@click.command(
    short_help="Search for a maze that a strategy gets wrong.",
    epilog=f"STRATEGY: {options.STRATEGY} It may also be a folder, a zip or a notebook.",
)
@click.argument("strategy")
@options.rubric
@options.file("--gradescope", about="Write the score as Gradescope's results.json.")
@options.submitted_file
@options.force
@options.shortest
@options.perfect
@click.option(
    "--terrain/--no-terrain",
    default=None,
    help="Also use mazes with costs (default: if the strategy reads costs).",
)
@options.tight_rules
@options.catalog
def command(
    strategy: str,
    rubric: Path | None,
    gradescope: Path | None,
    file: str | None,
    force: bool,
    shortest: bool,
    perfect: bool,
    terrain: bool | None,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Search for a maze that a strategy gets wrong, and give the score that `grade` would.

    With --rubric or --gradescope, or for a folder, a zip or a notebook, only the rubric's mazes
    are tried.
    """
    check_output(gradescope, force)
    requirements = Requirements(rules, shortest, perfect)
    path = Path(strategy)
    is_handed_in = path.is_dir() or strategy.lower().endswith(_HANDED_IN)
    if is_handed_in and not file and not path.suffix and _is_a_plugin(catalog, strategy):
        is_handed_in = False
    if is_handed_in or file:
        scheme = read_rubric(catalog, rubric, requirements)
        with open_submission(path, file) as submission:
            return _report(_mark(_marker(catalog, scheme, submission)), scheme, gradescope)
    strategy = _with_grid_function(strategy)
    if rubric or gradescope:
        scheme = read_rubric(catalog, rubric, requirements)
        submission = _submission(catalog, strategy, must_exist=not gradescope)
        return _report(_mark(_marker(catalog, scheme, submission)), scheme, gradescope)

    adapter = find_strategy(catalog, strategy)
    with Runner() as runner, ExitStack() as cleanup:
        tester = StrategyTester(runner, adapter, replace(requirements, tight_limits=True))
        terrain = adapter.reads_costs if terrain is None else terrain
        suite, scoring = suite_for(catalog, adapter, perfect, terrain, rules.all_goals), None
        if adapter.suite == "standard":
            scheme = read_rubric(catalog, None, requirements)
            submission = _submission(catalog, strategy, must_exist=True)
            marker = _marker(catalog, scheme, submission, shrink=False)
            cleanup.callback(marker.batch.pool.stop)
            marker.batch.pool.start(1)
            scoring = in_background(partial(_mark, marker))
        runs = _try_all(partial(_run_beside, scoring, tester), suite, shortest)
        if scoring:
            show("")
            show_mark(result_of(scoring), scheme.name)
        failures = [run for run in runs if run.flaw(shortest)]
        if not failures:
            show(f"\n{adapter.name} passed all {len(runs)} mazes.")
            return 0
        tried = [run for run in failures if run.outcome is not Outcome.SKIPPED]
        failure = tester.shrunk(simplest_failure(tried))
    small = ", made small" if adapter.can_be_shrunk else ""
    counts = f"{adapter.name} failed {len(tried)} of {len(runs)} mazes"
    if skipped := len(failures) - len(tried):
        counts = (
            f"Of {len(runs)} mazes, {adapter.name} passed {len(runs) - len(failures)} and failed"
            f" {len(tried)}. The other {skipped} were skipped after its third timeout"
        )
    show(f"\n{counts}. Here is one failure{small}:\n")
    _show_failure(failure, shortest)
    try:
        saved = keep_text(Path(f"{adapter.file_stem}-fails.txt"), to_text(failure.world))
    except InputError as error:
        tell(f"robosim: the maze could not be saved: {error}")
    else:
        show(f"\nSaved as {saved}. To see it happen:\n")
        show(f"  {replay(saved, strategy, failure, options.as_arguments(catalog, {}))}")
    return 1


def _with_grid_function(strategy: str) -> str:
    """For a file with no hook, `FILE.py:FUNCTION` with the function that `grade` would mark."""
    path = Path(strategy)
    if path.suffix.lower() != ".py":
        return strategy
    name = PurePosixPath(path.name)
    function = Program(name, name, path).function
    if function is None or not Plugin(path.stem, path).is_a_program_with_grid_functions:
        return strategy
    show(note_on_function(name, function))
    return f"{strategy}:{function}"


def _is_a_plugin(catalog: Catalog, name: str) -> bool:
    """`robosim new NAME --package` makes a folder that has the name of its strategy."""
    return any(plugin.name == name for plugin in catalog.offering(DRIVE))


def _submission(catalog: Catalog, strategy: str, must_exist: bool) -> Submission:
    """A service that marks needs a result even if the student's file is missing."""
    try:
        adapter = find_strategy(catalog, strategy)
    except PluginError as error:
        if must_exist:
            raise
        return Submission(strategy, "", None, (str(error),))
    return Submission(adapter.name, "", BatchEntry(adapter, strategy))


def _marker(
    catalog: Catalog, rubric: Rubric, submission: Submission, shrink: bool = True
) -> Marker:
    arguments = options.as_arguments(catalog, {})
    return Marker(catalog, rubric, [submission], {}, (arguments, arguments), shrink)


def _mark(marker: Marker) -> Mark:
    marker.batch.run(1)
    return marker.marks()[0]


def _report(mark: Mark, rubric: Rubric, gradescope: Path | None) -> int:
    if gradescope:
        write_text(gradescope, results_json(mark))
    if mark.failure:
        show_failure(mark.failure)
    for note in mark.submission.notes:
        show(note)
    show_mark(mark, rubric.name)
    return 0 if mark.score == 100 else 1


def _run_beside(scoring: Future[Mark] | None, tester: StrategyTester, world: World) -> Run:
    """Two runs at once could spoil a file, so a run that writes one waits for the score."""
    if scoring and not scoring.done():
        run = tester.run(world, in_parallel=True)
        if not run.ending.was_about_to_write:
            return run
        result_of(scoring)
    return tester.run(world)


def _try_all(run_in: Callable[[World], Run], suite: Suite, shortest: bool) -> list[Run]:
    """Run every maze, and show a row for each kind."""
    all_runs = []
    for kind, worlds in suite.items():
        runs = list(map(run_in, worlds))
        if runs[0].ending.unusable:
            raise PluginError(runs[0].explanation)
        flaws = list(filter(None, (run.flaw(shortest) for run in runs)))
        passed = f"{len(runs) - len(flaws)} of {len(runs):<3}"
        # Each row is printed as soon as it is known, so the widths are fixed.
        row = [kind, passed, ", ".join(dict.fromkeys(flaws)) or "ok"]
        show_table([row], min_widths=[14, 10], indented=True)
        all_runs += runs
    return all_runs


def _show_failure(run: Run, shortest: bool) -> None:
    lines = to_text(run.world).splitlines()
    costs = lines.pop() if run.world.costs else ""
    for maze, marked in zip(lines, run.marked_text().splitlines(), strict=False):
        show(f"  {maze}     {marked}" if len(maze) < 37 else f"  {marked}")
    if costs:
        show(f"  {costs}")
    if run.ending.called_as:
        show(f"\nIt was called as {run.ending.called_as}.")
    show(f"\n{run.flaw(shortest)}: {run.explanation}")
    if run.outcome is Outcome.ERROR and run.traceback:
        show(f"\n{indent(run.traceback, '  ')}", end="")
