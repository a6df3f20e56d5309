"""The command line: thin commands, one to a module. Only the one that is wanted is imported."""

import io
import logging
import os
import sys
from importlib import import_module

import click

from robosim.cli.terminal import Messages, tell
from robosim.core.errors import InputError

_COMMANDS = ("watch", "solve", "render", "generate", "new", "check", "compare", "grade", "list")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            ctx.fail(f"{cmd_name!r} is not a command. Choose from: {', '.join(_COMMANDS)}.")
        command: click.Command = import_module(f"robosim.cli.{cmd_name}").command
        return command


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
    """Exit with 0 for solved or passed, 1 for ran and did not, 2 for unusable input."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread a core, unused.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would redirect in a legacy code page.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("robosim").addHandler(Messages())
    try:
        sys.exit(_robosim(sys.argv[1:] or ["watch"], prog_name="robosim", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except click.Abort:
        sys.exit(130)
    except InputError as error:
        tell(f"robosim: {error}")
        sys.exit(2)
