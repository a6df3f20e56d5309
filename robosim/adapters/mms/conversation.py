"""Answer a program's lines until it exits, has finished its runs, or meets a limit."""

import codecs
import os
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic, sleep
from typing import IO, cast

from robosim.adapters.mms import display
from robosim.adapters.mms.mouse import Command, Mouse
from robosim.adapters.mms.words import words_of
from robosim.core.errors import OutOfMoves, ProgramError
from robosim.core.judging.explain import count
from robosim.core.recording.events import COMMANDS_IN_AN_EVENT, Kind
from robosim.core.running.ending import describe_exit_status
from robosim.core.running.robot import Robot, RobotControls
from robosim.core.running.rules import Rules

DEFAULT_RUNS = 5
_FEWEST_COMMANDS = 1_000_000
"""The limit on commands is the move limit, or this if that is more."""
_IDLE_COMMANDS, _IDLE_COMMANDS_PER_CELL = 20_000, 20
"""Commands without a move, after which a mouse is taken to be stuck."""
_ACTIONS, _ACTIONS_PER_CELL = 10_000, 40
"""Half-steps and turns, after which a mouse is taken to finish no further run."""
_LEAST_SILENT_SECONDS = 2
_EVENTS_BETWEEN_MOVES = 500_000 // COMMANDS_IN_AN_EVENT
"""A mouse gets more time for its drawing commands, but only for this many between two moves."""
_LONGEST_LINE = 1 << 16
_MOST_REMEMBERED, _REMEMBERED_BELOW = 100_000, 100
"""So many lines are kept with what they mean, if they are shorter than so many bytes."""
_SMALL_READS, _PAUSE_SECONDS = 50, 0.0005
"""After so many reads of only drawing, wait a little for more. Each read takes time."""


class _Finished(Exception):
    """The mouse is ended on purpose. The message says why."""


class Conversation:
    def __init__(self, program: "subprocess.Popen[bytes]", robot: Robot, rules: Rules) -> None:
        self._controls = controls = RobotControls(robot)
        self._program, self._rules = program, rules
        self._mouse, self._display = Mouse(controls, rules.motion), display.Display(controls)
        self._commands: dict[bytes, Command] = {}
        self._drawings: dict[bytes, display.Action] = {}
        cells = len(controls.world.cells)
        self._most_commands = max(_FEWEST_COMMANDS, rules.moves_in(controls.world))
        self._most_idle = _IDLE_COMMANDS + _IDLE_COMMANDS_PER_CELL * cells
        self._most_actions = _ACTIONS + _ACTIONS_PER_CELL * cells
        self._most_runs = rules.runs or DEFAULT_RUNS
        self._silent_seconds = max(_LEAST_SILENT_SECONDS, rules.seconds_in(controls.world) / 3)
        self._command_count = self._last_move = self._half_steps = self._drawing_count = 0
        self._events_left = _EVENTS_BETWEEN_MOVES
        self._has_drawn = self._was_silent = False
        self._last_output_time = monotonic()
        self._recording = threading.Lock()
        """Two threads write events: this one, and the one that copies the console."""
        self._over = threading.Event()

    def run(self) -> None:
        copier = threading.Thread(target=self._copy_stderr, daemon=True)
        silence_timer = threading.Thread(target=self._end_if_silent, daemon=True)
        copier.start()
        silence_timer.start()
        status = 0
        try:
            self._answer_all()
            status = self._program.wait()
            if self._was_silent:
                self._check_runs()
                raise _Finished(f"It was ended after {self._silent_seconds:.2g} s of silence.")
        except _Finished as reason:
            status, self._controls.remarks["warning"] = 0, str(reason)
        finally:
            self._program.kill()
            copier.join(0.5)
            with self._recording:
                self._over.set()
                self._display.record()
            silence_timer.join()
        if status:
            raise ProgramError(f"The program failed ({describe_exit_status(status)}).")

    def _answer_all(self) -> None:
        pipes = self._program.stdout, self._program.stdin
        source, sink = (cast(IO[bytes], pipe).fileno() for pipe in pipes)
        rest, quiet_reads = b"", 0
        while True:
            chunk = os.read(source, _LONGEST_LINE)
            if len(self._mouse.card.runs) < self._most_runs:  # Then drawing no longer counts.
                self._last_output_time = monotonic()
            *lines, rest = (rest[:_LONGEST_LINE] + (chunk or b"\n")).split(b"\n")
            with self._recording:
                replies = self._handle(lines)
            if not chunk:
                return
            quiet_reads = 0 if replies else quiet_reads + 1
            if replies:
                try:  # noqa: SIM105 (suppress() would cost a tenth of the round trip)
                    os.write(sink, replies)
                except OSError:
                    pass  # The program has closed its input, but it may still write more.
            elif quiet_reads > _SMALL_READS and len(chunk) < _LONGEST_LINE // 16:
                sleep(_PAUSE_SECONDS)

    def _handle(self, lines: list[bytes]) -> bytes:
        """Returns the replies."""
        drawings, replies, drawn = self._drawings, b"", 0
        for line in lines:
            if line not in self._commands and (draw := drawings.get(line) or self._drawing(line)):
                draw()
                drawn += 1
                self._has_drawn = True
            else:
                replies += self._answer(line)
        events, self._drawing_count = divmod(self._drawing_count + drawn, COMMANDS_IN_AN_EVENT)
        events = min(events, self._events_left)
        self._events_left -= events
        for _ in range(events):
            self._controls.writer.record(Kind.MANY_COMMANDS)
        return replies

    def _drawing(self, line: bytes) -> display.Action | None:
        text = line.decode(errors="replace")
        words = words_of(text)
        if not words or words[0] not in display.COMMANDS:
            return None
        action = self._display.parse(words)
        if action is None:  # mms ignores such a line, but the author should be told once.
            print(f"This is not a valid command: {text.strip()}")
        action = action or (lambda: None)
        if len(self._drawings) < _MOST_REMEMBERED and len(line) < _REMEMBERED_BELOW:
            self._drawings[line] = action
        return action

    def _answer(self, line: bytes) -> bytes:
        # The limits are checked before the next command, so the mouse gets every reply.
        self._check_runs()
        if self._has_drawn:
            self._display.record()
            self._has_drawn = False
        reply = (self._commands.get(line) or self._command(line))()
        self._command_count += 1
        if self._mouse.half_steps != self._half_steps:
            self._half_steps, self._last_move = self._mouse.half_steps, self._command_count
            self._events_left = _EVENTS_BETWEEN_MOVES
        elif self._command_count - self._last_move > self._most_idle:
            self._stop(f"{self._most_idle:,} commands in a row without a move")
        if self._command_count > self._most_commands:
            raise OutOfMoves(
                f"Stopped at the limit of {self._most_commands:,} commands."
                " Raise it with --max-moves."
            )
        return reply

    def _command(self, line: bytes) -> Command:
        text = line.decode(errors="replace")

        def show_in_console() -> bytes:
            if text.strip():
                print(text.strip())
            return b""

        command = self._mouse.parse(words_of(text)) or show_in_console
        if len(self._commands) < _MOST_REMEMBERED and len(line) < _REMEMBERED_BELOW:
            self._commands[line] = command
        return command

    def _check_runs(self) -> None:
        if runs := len(self._mouse.card.runs):
            if runs >= self._most_runs:
                raise _Finished(f"It was ended after {count(runs, 'run')}; --runs changes that.")
            if self._mouse.actions_since_a_run > self._most_actions:
                self._stop(f"{self._most_actions:,} half-steps and turns without another run")

    def _stop(self, reason: str) -> None:
        """This is a failure only if no run has finished, because some mice never exit."""
        if self._mouse.card.runs:
            raise _Finished(f"It was ended after {reason}.")
        raise OutOfMoves(f"Stopped after {reason}.")

    def _end_if_silent(self) -> None:
        """Some mice end with an empty loop, or wait for ever, once they have finished."""
        while not self._over.wait(0.1):
            if (
                self._mouse.card.runs
                and monotonic() > self._last_output_time + self._silent_seconds
            ):
                self._was_silent = True
                self._program.kill()

    def _copy_stderr(self) -> None:
        """Copy the program's standard error to the console."""
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        with suppress(OSError, ValueError):
            while chunk := cast(IO[bytes], self._program.stderr).read(_LONGEST_LINE):
                with self._recording:
                    if self._over.is_set():
                        return
                    sys.stderr.write(decoder.decode(chunk).replace("\r", ""))
