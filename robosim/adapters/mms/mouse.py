"""The mms commands that get a reply, carried out by a robot.

The robot follows the mouse from cell to cell, so that the referee can check its moves.
"""

from collections.abc import Callable
from functools import partial
from time import monotonic

from robosim.adapters.mms.scorecard import HEADINGS, Scorecard
from robosim.adapters.mms.words import LARGEST_INTEGER, integer
from robosim.core.recording.events import EIGHTHS, Kind
from robosim.core.running.motion import Motion
from robosim.core.running.robot import RobotControls
from robosim.core.world.grid import DIRECTIONS, Cell

Command = Callable[[], bytes]
"""Returns the reply."""

_ACK, _CRASH, _YES, _NO = b"ack\n", b"crash\n", b"true\n", b"false\n"
_SIDES = ("Front", "FrontRight", "Right", "BackRight", "Back", "BackLeft", "Left", "FrontLeft")
_SENSORS = {f"wall{side}": eighths for eighths, side in enumerate(_SIDES)}
_TURNS = {
    **{"turnRight45": 1, "turnRight": 2, "turnRight90": 2},
    **{"turnLeft45": -1, "turnLeft": -2, "turnLeft90": -2},
}
_STATISTICS = {
    f"{tally}-{figure}": (tally, figure.replace("-", "_"))
    for tally in ("total", "current-run", "best-run")
    for figure in ("distance", "effective-distance", "turns")
}
_POLLS_IN_A_ROW, _POLLS_WITHOUT_A_MOVE = 10, 50
_SLOW_POLLS, _SECONDS_OF_SLOW_POLLS = 3, 1
"""After so many of `wasReset`, a mouse that has finished a run is taken to wait for the button."""


class Mouse:
    def __init__(self, controls: RobotControls, motion: Motion) -> None:
        self._controls, self._robot = controls, controls.robot
        self._world, self._writer = controls.world, controls.writer
        self.card = Scorecard(self._world, motion)
        self._pose = self.card.pose
        self.half_steps = 0
        self.actions_since_a_run = 0
        """Half-steps and turns since the last run was finished."""
        self._runs_shown = 0
        self._may_press_reset = self._is_reset_pressed = False
        self._polls_in_a_row = self._polls_without_a_move = 0
        self._first_poll = 0.0
        self._show_row(HEADINGS)

    def parse(self, words: list[str]) -> Command | None:
        """What a line asks for, ready to be done any number of times; None if it is no command."""
        name, *arguments = words or [""]
        if len(arguments) > 1:
            return None
        number = (integer(arguments[0]) or 0) if arguments else 1
        if name in _SENSORS:
            return partial(self._wall, _SENSORS[name], max(1, number))
        match name, arguments:
            case "moveForward", _:
                return partial(self._forward, 2 * number if 2 * number <= LARGEST_INTEGER else 0)
            case "moveForwardHalf", _:
                return partial(self._forward, number)
            case _, [] if name in _TURNS:
                return partial(self._turn, _TURNS[name])
            case "mazeWidth", []:
                return lambda: b"%d\n" % self._world.width
            case "mazeHeight", []:
                return lambda: b"%d\n" % self._world.height
            case "wasReset", []:
                return self._was_reset
            case "ackReset", []:
                return self._reset
            case "getStat", ["score"]:
                return lambda: b"%g\n" % self.card.score
            case "getStat", [statistic] if statistic in _STATISTICS:
                return partial(self._statistic, *_STATISTICS[statistic])
        return None

    def _wall(self, eighths: int, half_steps: int) -> bytes:
        pose, heading = self._pose, (self._pose.heading + eighths) % 8
        self._polls_in_a_row = 0
        if pose.is_in_centre and heading % 2 == 0:
            is_free = self._robot.can_move(DIRECTIONS[heading // 2])
            if half_steps <= 2:  # This is by far the commonest question.
                return _NO if is_free else _YES
        return _NO if pose.free_half_steps(heading, half_steps) == half_steps else _YES

    def _forward(self, wanted: int) -> bytes:
        pose, record = self._pose, self._writer.record
        driven = pose.free_half_steps(pose.heading, max(0, wanted))
        self._polls_in_a_row = 0
        if driven:
            self.card.begin_forward()
            for _ in range(driven):
                record(Kind.HALF_STEP)
                self._follow_to(pose.half_step())
            # For mms, stopping on the side of the start or of a goal may count as being there.
            if pose.cell in self._world.goals or pose.cell == self._world.start:
                self._follow_to(pose.cell)
            for digit in _digits_in_base_four(wanted - driven):
                record(Kind.UNDRIVEN, digit)
            record(Kind.STRAIGHT)
            self.card.end_forward(driven, wanted)
            self.half_steps += driven
            self._polls_without_a_move = 0
            self._count_actions(driven)
        if driven < wanted and pose.is_in_centre and pose.heading % 2 == 0:
            record(Kind.BUMP, pose.heading // 2)
        return _ACK if driven == wanted > 0 else _CRASH

    def _follow_to(self, cell: Cell) -> None:
        if (here := self._robot.position) != cell:
            self._robot.move(here.direction_to(cell))
            self.card.trail_length += 1

    def _turn(self, eighths: int) -> bytes:
        self._writer.record(Kind.TURN, EIGHTHS.index(eighths))
        self.card.turn(eighths)
        self._polls_in_a_row = 0
        self._count_actions(1)
        return _ACK

    def _count_actions(self, count: int) -> None:
        self.actions_since_a_run += count
        if len(self.card.runs) > self._runs_shown:
            self._runs_shown += 1
            self._show_row(self.card.runs[-1].row(self._runs_shown))
            self.actions_since_a_run, self._may_press_reset = 0, True

    def _show_row(self, texts: tuple[str, ...] | list[str]) -> None:
        self._writer.recorder(Kind.TABLE_ROW)(0, self._writer.text_id("\t".join(texts)))

    def _was_reset(self) -> bytes:
        """Many mice ask once at every step. Reset is pressed only for one that waits."""
        if not self._polls_in_a_row:
            self._first_poll = monotonic()
        self._polls_in_a_row += 1
        self._polls_without_a_move += 1
        is_slow = monotonic() > self._first_poll + _SECONDS_OF_SLOW_POLLS
        is_waiting = (
            self._polls_in_a_row >= (_SLOW_POLLS if is_slow else _POLLS_IN_A_ROW)
            or self._polls_without_a_move >= _POLLS_WITHOUT_A_MOVE
        )
        if is_waiting and self._may_press_reset:
            self._is_reset_pressed, self._may_press_reset = True, False
        return _YES if self._is_reset_pressed else _NO

    def _reset(self) -> bytes:
        self._controls.put_on_start()
        self.card.reset()
        self._is_reset_pressed = self._may_press_reset = False
        return _ACK

    def _statistic(self, which: str, figure: str) -> bytes:
        card = self.card
        best = card.best.tally if card.best else None
        tally = {"total": card.total, "current-run": card.current, "best-run": best}[which]
        text = b"%g" % getattr(tally, figure) if tally else b"-1"
        # mms writes six digits, and cannot read its own 1e+06 back as an integer.
        return b"-1\n" if b"e" in text and figure != "effective_distance" else text + b"\n"


def _digits_in_base_four(number: int) -> list[int]:
    digits: list[int] = []
    while number:
        number, digit = divmod(number, 4)
        digits.insert(0, digit)
    return digits
