"""The command line: each command has a module, which is imported only when it is used."""

import logging
import os
import sys
from importlib import import_module

import click

from robosim.cli.interrupts import treat_all_as_ctrl_c
from robosim.cli.starting import without_garbage_collection
from robosim.cli.streams import protect_streams
from robosim.cli.terminal import Messages, tell
from robosim.cli.wildcards import expand_wildcards
from robosim.core.errors import InputError

_COMMANDS = (
    "watch",
    "run",
    "solve",
    "render",
    "generate",
    "new",
    "check",
    "compare",
    "grade",
    "list",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            ctx.fail(f"{cmd_name!r} is not a command. Choose from: {', '.join(_COMMANDS)}.")
        with without_garbage_collection():
            command: click.Command = import_module(f"robosim.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        # The arguments of a program are its own, so they stay as they were written.
        if command is None or name == "run":
            return name, command, rest
        return name, command, expand_wildcards(command, rest)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="robosim")
def _robosim() -> None:
    """Watch a robot solve mazes, and write the strategy that steers it.

    With no command, the window opens on a demo.
    """


def main() -> None:
    """Exit with 0 if solved or passed, 1 if a run failed, and 2 if the input is unusable."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Or NumPy starts threads that we never use.
    output = protect_streams()
    treat_all_as_ctrl_c()
    logging.getLogger("robosim").addHandler(Messages())
    try:
        status = _run(sys.argv[1:] or ["watch"])
        output.flush()
    except (click.Abort, KeyboardInterrupt):
        status = 130
    if output.problem:
        tell(f"robosim: not everything could be written to standard output: {output.problem}.")
        status = max(status, 2)
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    try:
        return _robosim(arguments, prog_name="robosim", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
    except InputError as error:
        tell(f"robosim: {error}")
    return 2
