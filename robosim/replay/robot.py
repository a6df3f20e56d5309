"""Where the robot is shown, which may be between two cells, and the walls it has just tested."""

from typing import NamedTuple

from robosim.core.world.grid import Cell, Direction
from robosim.replay import layers
from robosim.replay.run_state import RunState
from robosim.replay.timing import TOLERANCE
from robosim.replay.track import Glide

_LOOKING_SHARE = 0.3
"""The part of a step in which a robot with a track stands and looks, unless it moves smoothly."""


class RobotView(NamedTuple):
    """With `smooth`, a move takes its whole step. Without it, the robot looks and then moves."""

    state: RunState
    smooth: bool

    @property
    def cell(self) -> Cell:
        """The cell that the robot is in, or is moving out of."""
        return self.state.index.world.cell_at(self.state.moment.robot)

    @property
    def center(self) -> tuple[float, float]:
        """In cells, from the top left corner of the world."""
        if glide := self.glide:
            return glide.at(self.glide_progress)[1:3]
        (x, y), move, share = self.cell, self.state.moment.next_move, self._progress
        if move is None:
            return x + 0.5, y + 0.5
        if not self.smooth:
            share = _eased(share)
        return x + 0.5 + move.dx * share, y + 0.5 + move.dy * share

    @property
    def degrees(self) -> float:
        """Clockwise from north. The robot turns during the first third of a move."""
        if glide := self.glide:
            return glide.at(self.glide_progress).degrees
        moment = self.state.moment
        degrees = moment.heading.index * 90.0
        if moment.next_move:
            # This is -1 for left, 0 for straight on, 1 for right and 2 for back.
            quarter_turns = (moment.next_move.index - moment.heading.index + 1) % 4 - 1
            degrees += 90 * quarter_turns * min(1, 3 * self._progress)
        return degrees

    @property
    def glide(self) -> Glide | None:
        """The current step of a robot that drives in half-steps; None for any other robot."""
        track = self.state.index.track
        return track.glide(self.state.moment.moves, not self.smooth) if track.is_used else None

    @property
    def glide_progress(self) -> float:
        """How far it has got through `glide`, from 0 to 1."""
        index, moment, time = self.state.index, self.state.moment, self.state.time
        if moment.moves == index.moves:
            start = index.planning + index.moves if index.moves else 0
            if time >= index.end - TOLERANCE:
                return 1
            return max(0, (time - start) / (index.end - start))
        if self.smooth:
            return moment.step_progress
        return _eased(max(0, moment.step_progress - _LOOKING_SHARE) / (1 - _LOOKING_SHARE))

    def driven_line(self) -> list[tuple[float, float]]:
        """The points by which the path runs on to the robot. Where it is empty, use `path_end`."""
        glide = self.glide
        return glide.line(self.glide_progress) if glide and not glide.is_whole_move else []

    def path_end(self) -> tuple[Cell, Cell | None]:
        """The cell from which the path runs on to the robot's centre.

        The second value is the cell that the robot is backtracking out of, if there is one.
        """
        here, move = self.cell, self.state.moment.next_move
        if move and self._progress and self._side_of_entry() == move.bit and not self.driven_line():
            return here.step(move), here
        return here, None

    def tested_walls(self) -> list[Direction]:
        """The sides of `cell` on which the robot has found a wall since its last move."""
        moment = self.state.moment
        exits = self.state.index.world.cells[moment.robot]
        return [side for side in moment.tested if not exits & side.bit]

    def _side_of_entry(self) -> int:
        """The side by which the path enters `cell`, unless that part of the path is kept."""
        return int(self.state.layer(layers.PATH)[self.cell.y, self.cell.x]) & layers.ALL_SIDES

    @property
    def _progress(self) -> float:
        moment = self.state.moment
        return moment.step_progress if self.smooth else moment.move_progress


def _eased(share: float) -> float:
    """Speed up, and then slow down."""
    return share**2 * (3 - 2 * share)
