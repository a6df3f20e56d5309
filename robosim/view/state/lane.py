"""One strategy's run in the window."""

from typing import Protocol

from robosim.core.run import Run
from robosim.core.trace import Trace
from robosim.core.world import World
from robosim.view.playback.playhead import Playhead
from robosim.view.playback.reel import Reel


class Feed(Protocol):
    """A trace that grows until its run is set."""

    trace: Trace
    run: Run | None

    def stop(self) -> None: ...


class Lane:
    def __init__(self, name: str, world: World, feed: Feed) -> None:
        self.name = name
        self.feed = feed
        self.reel = Reel(world, feed.trace)
        self.playhead = Playhead(self.reel)
        self.run: Run | None = None
        """Set once the whole run is on the reel."""

    @property
    def result(self) -> Run | None:
        """The run, if it has been played to its end."""
        return self.run if self.playhead.moment.event == len(self.feed.trace) else None

    def take_in(self) -> bool:
        """Put a little more of the trace on the reel. Returns whether anything changed."""
        if self.run:
            return False
        run = self.feed.run  # Read first: the trace is complete only if this was set already.
        if not self.reel.grow(complete=run is not None):
            self.run = run
            return run is not None
        return True

    def own_clock(self, clock: float, start_line: int) -> float:
        """Robots wait for the slowest planner, and then all make one move a beat."""
        planning = self.reel.planning
        return min(clock, planning) if clock < start_line else clock - start_line + planning

    def shared_clock(self, own: float, start_line: int) -> float:
        return own if own < self.reel.planning else own + start_line - self.reel.planning

    def robot_at(self, smooth: bool) -> tuple[float, float]:
        """The robot's centre, in cells. `smooth` spreads each glide over its whole beat."""
        moment = self.playhead.moment
        x, y = self.reel.world.cell_at(moment.robot)
        if moment.going is None:
            return x + 0.5, y + 0.5
        way = moment.beat if smooth else moment.glide**2 * (3 - 2 * moment.glide)
        return x + 0.5 + moment.going.dx * way, y + 0.5 + moment.going.dy * way
