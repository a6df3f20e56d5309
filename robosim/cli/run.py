"""`robosim run`."""

import json
import os
import signal
import tempfile
from pathlib import Path

import click

from robosim.adapters.script import Script
from robosim.cli import options
from robosim.cli.render import check_replay_file, save_replay
from robosim.cli.starting import without_garbage_collection
from robosim.cli.terminal import tell
from robosim.core.errors import InputError
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.files import reporting
from robosim.window import NoDisplay, Setup
from robosim.window.importing import load_window
from robosim.worker.program import Program, ShownProgram
from robosim.worker.program_client import ProgramWorker
from robosim.worker.program_job import ProgramJob


@click.command(
    short_help="Run any Python program, and watch its search.",
    context_settings={"allow_interspersed_args": False},
)
@click.argument("file", metavar="PROGRAM.py")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.option("--table", metavar="NAME", help="The table to show (default: the one read most).")
@click.option("--wall", metavar="VALUES", help="The values in the table that are walls.")
@options.file("--output", "-o", about="Save an .html page, a .png or a .gif, and open no window.")
@options.force
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, and open no window.")
@click.option("--timeout", metavar="SECONDS", type=float, help="Limit the CPU time (default: 10).")
def command(
    file: str,
    arguments: tuple[str, ...],
    table: str | None,
    wall: str | None,
    output: Path | None,
    force: bool,
    as_json: bool,
    timeout: float | None,
) -> int:
    """Run a program as `python PROGRAM.py` would, and then show it in the window.

    Put robosim's options before PROGRAM.py. All that follows it belongs to the program.
    """
    job = ProgramJob(_find_script(file, arguments), Rules(timeout=timeout), as_json)
    program = Program(job, table, wall)
    if output:
        check_replay_file(output, force)
    if as_json:
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as captured:
            shown = _run(program, captured.fileno())
            captured.seek(0)
            print(json.dumps(_summary(shown, captured.read())))
    else:
        shown = _run(program, 1, opens_window=not output)
    if shown.run.was_stopped:
        tell(f"robosim: {shown.run.explanation}")
    if table and shown.run.why_no_maze:
        tell(f"robosim: {shown.run.why_no_maze}")
    if output:
        check_replay_file(output, force)  # The program itself may have written a file of that name.
        _save(shown, output)
    elif not as_json:
        _watch(program, shown)
    return shown.run.exit_status


def _find_script(file: str, arguments: tuple[str, ...]) -> Script:
    path = Path(file)
    with reporting(path):
        if not path.is_file():
            problem = "is not a file" if path.exists() else "does not exist"
            raise InputError(f"{file} {problem}. Name a Python program, such as maze.py.")
        path.open("rb").close()
        # Python does not tidy the name either, and tracebacks show it.
        full_name = file if path.is_absolute() else os.path.join(Path.cwd(), file)  # noqa: PTH118
    return Script((file, *arguments), os.path.normpath(full_name) if os.name == "nt" else full_name)


def _run(program: Program, output: int, opens_window: bool = False) -> ShownProgram:
    """While the program runs, Ctrl-C is meant for it."""
    with ProgramWorker([0, output, 2]) as worker:
        if opens_window:  # The worker starts meanwhile, on another core.
            with without_garbage_collection():
                load_window()

        def on_ctrl_c(*details: object) -> None:
            if not worker.alive:
                raise KeyboardInterrupt
            worker.interrupt()

        usual = signal.signal(signal.SIGINT, on_ctrl_c)
        try:
            return program.run(worker)
        finally:
            signal.signal(signal.SIGINT, usual)


def _summary(shown: ShownProgram, output: str) -> dict[str, object]:
    from robosim.replay.following.showing import shown_cells
    from robosim.replay.program_calls import deepest_recursion

    world = shown.recording.world if shown.table_name else None
    return {
        "table": shown.table_name,
        "width": world.width if world else None,
        "height": world.height if world else None,
        "cells": shown_cells(shown.recording) if world else [],
        "depth": deepest_recursion(shown.recording.trace),
        "output": output,
        "exit_status": shown.run.exit_status,
    }


def _save(shown: ShownProgram, output: Path) -> None:
    from robosim.replay.views import Views

    tell(save_replay([shown.recording], Views(tree=shown.table_name is None), output))


def _watch(program: Program, shown: ShownProgram) -> None:
    setup = Setup(Catalog(), shown.recording.world, (), program.job.rules, program=(program, shown))
    try:
        load_window()(setup)
    except NoDisplay as reason:
        tell(f"robosim: cannot open a window: {reason}. Use -o FILE.html or -o FILE.png instead.")
