"""Some lanes on one world and one clock."""

import math
from time import perf_counter

from robosim.core.world import World
from robosim.view.playback.transport import Transport
from robosim.view.state.lane import Lane

_SMOOTH_FROM = 6
"""From this speed on, a robot that stopped at every cell to look around would stutter."""


class Show:
    def __init__(self, world: World, lanes: list[Lane], speed: float) -> None:
        self.world = world
        self.lanes = lanes
        self.transport = Transport(speed)

    @property
    def start_line(self) -> int:
        """The beat at which all planning is over."""
        return max(lane.reel.planning for lane in self.lanes)

    @property
    def smooth(self) -> bool:
        return bool(self.transport.direction) and self.transport.speed >= _SMOOTH_FROM

    def take_in(self, seconds: float = math.inf) -> bool:
        """Spend about this long on what the strategies have sent. Returns whether there was any."""
        deadline, changed = perf_counter() + seconds, False
        while sum(lane.take_in() for lane in self.lanes):
            changed = True
            if perf_counter() > deadline:
                break
        start = self.start_line
        self.transport.end = max(lane.shared_clock(lane.reel.end, start) for lane in self.lanes)
        self.transport.complete = all(lane.run for lane in self.lanes)
        return changed

    def settle(self) -> None:
        """Bring every lane to the clock."""
        start = self.start_line
        for lane in self.lanes:
            lane.playhead.seek(lane.own_clock(self.transport.clock, start))

    def stop(self) -> None:
        for lane in self.lanes:
            lane.feed.stop()
