"""The true path of a robot that drives in half-steps and turns by eighths of a whole turn.

The clock still counts the moves from cell to cell. The half-steps and turns that lead up to a move
share its step, and those after the last move share the rest of the run.
"""

import math
from array import array
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from robosim.core.recording.events import EIGHTHS, Events, Kind
from robosim.core.world.grid import EIGHT_WAYS
from robosim.core.world.model import World
from robosim.core.world.pose import Pose
from robosim.replay.layers import CORNER_SIDES, WHOLE, Writes

_ACTIONS = (Kind.HALF_STEP, Kind.TURN, Kind.RESET)
_SIDE_BITS = {way: 1 << number for number, way in enumerate(EIGHT_WAYS[::2])}
_MOST_ACTIONS = 200
"""Of a step with more half-steps and turns than this, only the last are shown."""
_TURN_LENGTH, _REST_LENGTH = 0.25, 0.5
"""A turn of 45°, and the rest after a reset, take as long as driving this many cells."""
_BLENDED_SHARE = 2 / 3
"""The part of the next half-step that a turn takes, if the robot does not stop for it."""


class Waypoint(NamedTuple):
    progress: float
    """When the robot is here, from 0 to 1. It jumps between two that have the same progress."""
    x: float
    y: float
    """In cells, from the top left corner of the world."""
    degrees: float


class Glide(NamedTuple):
    """How the robot gets through one step."""

    waypoints: tuple[Waypoint, ...]
    is_whole_move: bool
    """Whether it only drives from the centre of a cell to the centre of the next."""

    def reached(self, progress: float) -> tuple[Waypoint, ...]:
        return self.waypoints[: bisect_right(self.waypoints, progress, key=lambda each: each[0])]

    def at(self, progress: float) -> Waypoint:
        count = len(self.reached(progress))
        if count == len(self.waypoints):
            return self.waypoints[-1]
        before, after = self.waypoints[count - 1 : count + 1]
        share = (progress - before.progress) / (after.progress - before.progress)
        return Waypoint(*(a + (b - a) * share for a, b in zip(before, after, strict=True)))

    def line(self, progress: float) -> list[tuple[float, float]]:
        """The points that it has driven through in this step, since any jump."""
        points = [self.waypoints[0][1:3]]
        for before, after in pairwise(self.reached(progress)):
            if before.progress == after.progress:
                points.clear()
            points.append(after[1:3])
        return [*points, self.at(progress)[1:3]]


class Track:
    """Every `Pose` that the robot has had."""

    def __init__(self, world: World) -> None:
        self._pose = Pose(world)
        self._poses = array("i", (self._pose.x, self._pose.y, 0))
        """The x, the y and the sum of the eighths turned, at first and after each action."""
        self._kinds = bytearray(1)
        self._step_starts = array("i", [0])
        """How many actions come before each step."""
        self._corner = 0
        self._cut_cells: set[int] = set()

    @property
    def is_used(self) -> bool:
        return len(self._kinds) > 1

    def follow(self, events: Events) -> Writes:
        """Returns the writes to `layers.CORNER`."""
        writes: list[tuple[int, int, int]] = []
        kinds = events.kind.tobytes()
        if self.is_used or any(kind in kinds for kind in _ACTIONS):
            at = events.where(Kind.MOVE, *_ACTIONS)
            columns = (
                column[at].tolist() for column in (events.kind, events.variant, events.robot)
            )
            for event, kind, variant, cell in zip(at.tolist(), *columns, strict=True):
                if kind != Kind.MOVE:
                    self._act(kind, variant)
                    continue
                self._step_starts.append(len(self._kinds) - 1)
                if self._corner or cell in self._cut_cells:
                    self._cut_cells.add(cell)
                    writes.append((event, cell, self._corner))
                self._corner = 0
        return Writes(WHOLE, *np.array(writes, np.int32).reshape(-1, 3).T)

    def glide(self, moves: int, stops_to_turn: bool) -> Glide:
        """The step that follows so many moves."""
        first, *later = self._step_starts[moves : moves + 2]
        last = later[0] if later else len(self._kinds) - 1
        first = max(first, last - _MOST_ACTIONS)
        points, length = [self._waypoint(first, 0)], 0.0
        for action in range(first + 1, last + 1):
            before, after = points[-1], self._waypoint(action, length)
            if self._kinds[action] == Kind.RESET:
                length += _REST_LENGTH
                points += [before._replace(progress=length)]
                points += [after._replace(progress=length)]
                length += _REST_LENGTH
            elif self._kinds[action] == Kind.HALF_STEP:
                distance = math.dist(before[1:3], after[1:3])
                if before.degrees != after.degrees:
                    length_then = length + distance * _BLENDED_SHARE
                    x, y = (
                        a + (b - a) * _BLENDED_SHARE
                        for a, b in zip(before[1:3], after[1:3], strict=True)
                    )
                    points.append(Waypoint(length_then, x, y, after.degrees))
                length += distance
            elif stops_to_turn or not later:
                length += _TURN_LENGTH * abs(after.degrees - before.degrees) / 45
            else:
                continue
            points.append(after._replace(progress=length))
        kinds = self._kinds[first + 1 : last + 1].replace(bytes([Kind.TURN]), b"")
        is_whole_move = kinds == bytes([Kind.HALF_STEP] * 2) and all(
            point.x % 1 == point.y % 1 == 0.5 for point in (points[0], points[-1])
        )
        scaled = (point._replace(progress=point.progress / (length or 1)) for point in points)
        return Glide(tuple(scaled), is_whole_move and bool(later))

    def _waypoint(self, action: int, progress: float) -> Waypoint:
        x, y, eighths = self._poses[3 * action : 3 * action + 3]
        return Waypoint(progress, x / 2, y / 2, 45 * eighths)

    def _act(self, kind: int, variant: int) -> None:
        pose, eighths = self._pose, self._poses[-1]
        self._corner = 0
        if kind == Kind.TURN:
            pose.turn(EIGHTHS[variant])
            eighths += EIGHTHS[variant]
        elif kind == Kind.RESET:
            pose.go_to_start()
            eighths = 0
        else:
            self._corner = _corner_ahead(pose)
            pose.half_step()
        self._poses.extend((pose.x, pose.y, eighths))
        self._kinds.append(kind)


def _corner_ahead(pose: Pose) -> int:
    """The value in `layers.CORNER` for the next half-step. It is 0 unless that is diagonal."""
    dx, dy = EIGHT_WAYS[pose.heading]
    if not (dx and dy):
        return 0
    # An odd x is the middle of a north or a south side, so it drives to an east or a west side.
    sides = ((0, -dy), (dx, 0)) if pose.x % 2 else ((-dx, 0), (0, dy))
    return CORNER_SIDES.index(sum(_SIDE_BITS[side] for side in sides))
