"""Start an mms program."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from robosim.adapters.mms.conversation import Conversation
from robosim.core.errors import PluginError, ProgramError
from robosim.core.running.drive import Strategy
from robosim.core.running.robot import Robot
from robosim.core.running.rules import Rules

_WINDOWS_PROGRAM_NAME = re.compile(r'((?:"[^"]*"?|[^ \t"])*)')
"""It ends at the first space or tab that is outside double quotes."""
_PYTHON = "python" if sys.platform == "win32" else "python3"


def arguments_of(command: str) -> list[str] | str:
    """A command as `Popen` takes it, to be run without a shell."""
    if sys.platform == "win32":
        # A Windows program splits its own command line, so only its name is read here.
        _, name, rest = _WINDOWS_PROGRAM_NAME.split(command.strip(), maxsplit=1)
        program = _find_program(name.replace('"', ""), command)
        return f'"{program}"{rest}'
    try:
        name, *arguments = shlex.split(command) or [""]
    except ValueError as error:
        raise PluginError(f"mms:{command}: {str(error).lower()}.") from None
    return [_find_program(name, command), *arguments]


def _find_program(name: str, command: str) -> str:
    if not name:
        raise PluginError(f'mms: needs a command, as in -s "mms:{_PYTHON} Main.py".')
    if (program := shutil.which(os.path.expanduser(name))) is None:  # noqa: PTH111
        raise PluginError(
            f"mms:{command}: '{name}' is not a program that can be run. Write ./NAME for one"
            f" in this folder, or put its interpreter first: mms:{_PYTHON} Main.py"
        )
    return program


def program_strategy(command: str, rules: Rules) -> Strategy:
    def drive(robot: Robot) -> None:
        pipe = subprocess.PIPE
        # Output is read as UTF-8. On Windows, Python would write to a pipe in a legacy code page.
        environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
        try:
            program = subprocess.Popen(
                arguments_of(command),
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=environment,
            )
        except OSError as error:
            raise ProgramError(f"The program could not be started: {error.strerror}.") from None
        with program:
            Conversation(program, robot, rules).run()

    return drive
