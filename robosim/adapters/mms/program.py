"""Start an mms program, and answer its lines until it exits or meets a limit."""

import codecs
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO, cast

from robosim.adapters.mms.mouse import Command, Mouse
from robosim.core.errors import OutOfMoves, PluginError, ProgramError
from robosim.core.running.drive import Strategy
from robosim.core.running.ending import describe_exit_status
from robosim.core.running.robot import Robot, RobotControls
from robosim.core.running.rules import Rules

_FEWEST_COMMANDS = 1_000_000
"""The limit on commands is the move limit, or this if that is more. Healthy mice send 150,000."""
_IDLE_COMMANDS = 20_000
"""Commands without a move, and 20 more a cell, after which a mouse is taken to be stuck."""
_LONGEST_LINE = 1 << 16
_MOST_REMEMBERED = 100_000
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
                arguments_of(command), 0, None, pipe, pipe, pipe, env=environment
            )
        except OSError as error:
            raise ProgramError(f"The program could not be started: {error.strerror}.") from None
        with program:
            _Conversation(program, robot, rules).run()

    return drive


class _Conversation:
    def __init__(self, program: "subprocess.Popen[bytes]", robot: Robot, rules: Rules) -> None:
        controls = RobotControls(robot)
        self._program, self._mouse, self._rules = program, Mouse(controls), rules
        self._known: dict[bytes, Command] = {}
        self._most = max(_FEWEST_COMMANDS, rules.moves_in(controls.world))
        self._most_idle = _IDLE_COMMANDS + 20 * len(controls.world.cells)
        self._recording = threading.Lock()
        """Two threads write events: this one, and the one that copies the console."""
        self._over = False

    def run(self) -> None:
        console = threading.Thread(target=self._copy_console, daemon=True)
        console.start()
        status = 0
        try:
            if self._answer_all():
                status = self._program.wait()
        finally:
            self._program.kill()
            console.join(0.5)
            with self._recording:
                self._over = True
        if status:
            raise ProgramError(f"The program failed ({describe_exit_status(status)}).")

    def _answer_all(self) -> bool:
        """Returns whether it was the program that ended the conversation."""
        source, sink = (
            cast(IO[bytes], p).fileno() for p in (self._program.stdout, self._program.stdin)
        )
        mouse, known, rest = self._mouse, self._known, b""
        sent = idle = moves = 0
        while True:
            chunk = os.read(source, _LONGEST_LINE)
            *lines, rest = (rest[:_LONGEST_LINE] + (chunk or b"\n")).split(b"\n")
            replies = b""
            with self._recording:
                for line in lines:
                    if reply := (known.get(line) or self._learn(line))():
                        replies += reply
                    sent, idle = sent + 1, idle + 1
                    if mouse.moves != moves:
                        if self._rules.stop_when_solved and mouse.has_solved:
                            return False
                        moves, idle = mouse.moves, 0
                    if sent > self._most or idle > self._most_idle:
                        raise OutOfMoves(self._why_stopped(idle))
            if not chunk:
                return True
            if replies:
                try:  # noqa: SIM105 (suppress() would cost a tenth of the round trip)
                    os.write(sink, replies)
                except OSError:
                    pass  # It has stopped listening, but may have more to say.

    def _why_stopped(self, idle: int) -> str:
        if idle > self._most_idle:
            return f"Stopped after {self._most_idle:,} commands in a row without a move."
        return f"Stopped at the limit of {self._most:,} commands. Raise it with --max-moves."

    def _learn(self, line: bytes) -> Command:
        text = line.decode(errors="replace").strip()
        command = self._mouse.parse(text) or (lambda: print(text) if text else None)
        if len(self._known) < _MOST_REMEMBERED and len(line) < 100:
            self._known[line] = command
        return command

    def _copy_console(self) -> None:
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with suppress(OSError, ValueError):
            while chunk := cast(IO[bytes], self._program.stderr).read(_LONGEST_LINE):
                with self._recording:
                    if self._over:
                        return
                    sys.stderr.write(decoder.decode(chunk).replace("\r", ""))
