"""`robosim solve`."""

import json
import sys
from pathlib import Path

import click

from robosim.adapters import find_strategy
from robosim.cli import options
from robosim.cli.starting import without_garbage_collection
from robosim.cli.terminal import prints_to_stderr, show, tell
from robosim.core.errors import PluginError
from robosim.core.judging.explain import count
from robosim.core.judging.run import Run
from robosim.core.recording.events import Kind
from robosim.core.running.ending import Ending, Outcome
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.discovery.worlds import open_world
from robosim.files import check_output, write_text
from robosim.simulation import run_here
from robosim.worker.client import Worker
from robosim.worker.job import Job

_MOST_CELLS_SHOWN = 100_000
_INTERRUPTED = Ending(Outcome.ERROR, message="The run was interrupted with Ctrl-C.")


@click.command(short_help="Print the marked maze and the result.", epilog=options.WORLD)
@click.argument("world")
@options.strategy(default=options.DEFAULT_STRATEGY, help=options.STRATEGY, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@options.file("--output", "-o", about="Save the marked maze.")
@options.force
@click.option("--debug", is_flag=True, help="Run in this process, untimed, so breakpoint() works.")
@options.reading
@options.rules
@options.catalog
def command(
    world: str,
    strategy: str,
    as_json: bool,
    output: Path | None,
    force: bool,
    debug: bool,
    reading: options.Reading,
    rules: Rules,
    catalog: Catalog,
) -> int:
    """Run a strategy without a window, and print the marked maze and the result."""
    check_output(output, force)
    with prints_to_stderr(), Worker() as worker:
        with without_garbage_collection():
            adapter = find_strategy(catalog, strategy)
            maze = open_world(catalog, world, **reading)
        if debug:
            run = run_here(catalog, maze, strategy, rules)
        else:
            run = run_with_output(catalog, worker, Job(adapter, maze, rules))
    if output:
        write_text(output, run.marked_text())
    return report(run, as_json)


def run_with_output(catalog: Catalog, worker: Worker, job: Job) -> Run:
    """Run a job, passing on what it prints as it goes. Ctrl-C keeps the trace so far."""
    recording = job.new_recording()
    trace, cursor = recording.trace, recording.trace.beginning

    def echo() -> None:
        nonlocal cursor
        for events in trace.read_all(cursor) if trace.has(Kind.PRINT, cursor.event) else ():
            cursor = events.end
            tell("".join(trace.texts[n] for n in events.value[events.are(Kind.PRINT)]), end="")

    try:
        run = worker.run(job, recording, echo)
    except KeyboardInterrupt:
        worker.kill()
        return job.judge(trace, _INTERRUPTED)
    if run.ending.unusable:
        if run.ending.depth > 1:
            tell(run.traceback, end="")
        raise PluginError(run.explanation)
    catalog.hooks.run_finished(run)
    return run


def report(run: Run, as_json: bool = False) -> int:
    """Print a result. Returns the status to exit with."""
    tell(run.traceback, end="")
    if as_json:
        show(json.dumps(run.summary()))
    else:
        if sys.stdout.isatty() and len(run.world.cells) > _MOST_CELLS_SHOWN:
            tell("The maze is too large to show here. Save it with -o FILE.")
        else:
            show(run.marked_text())
        show(_summary(run))
        if table := run.objective.table(run):
            from robosim.cli.tables import show_table

            show("")
            show_table(table, headings=[0])
    if run.ending is _INTERRUPTED:
        return 130  # This is the usual exit status after Ctrl-C.
    return 0 if run.outcome.correct else 1


def _summary(run: Run) -> str:
    figures = [count(run.moves, "move"), f"{count(run.cells_visited, 'cell')} visited"]
    if run.score is not None:
        figures.append(f"{run.objective.score_name} {run.score:g}")
    if run.expanded is not None:
        figures += ["used the map", f"{count(run.expanded, 'cell')} expanded"]
    called = f"called    {run.ending.called_as}\n" if run.ending.called_as else ""
    reading = f": {run.world.reading}" if run.world.reading else ""
    return (
        f"world     {run.world.name}, {run.width}×{run.height}{reading}\n"
        f"strategy  {run.strategy}: {', '.join(figures)}, {run.seconds:.3f} s\n"
        f"{called}{run.outcome:9} {run.explanation}"
    )
