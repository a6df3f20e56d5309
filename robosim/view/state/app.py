"""Everything that the window shows, in one place."""

from robosim.discovery.observers import announce
from robosim.view.playback.transport import speed_for
from robosim.view.setup import Setup
from robosim.view.state.camera import Camera
from robosim.view.state.lane import Lane
from robosim.view.state.show import Show
from robosim.view.state.views import Views
from robosim.worker.job import Job
from robosim.worker.live import LiveRun

_INTAKE = 0.008
"""Seconds of each frame spent on taking in new events."""


class App:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        world = setup.world
        jobs = [Job(plugin, world, setup.rules) for plugin in setup.strategies]
        lanes = [Lane(job.strategy.name, world, LiveRun(job)) for job in jobs]
        self.show = Show(world, lanes, speed_for(world.open_count))
        self.camera = Camera(world.width, world.height)
        self.views = Views()
        self.helping = False
        self.closed = False
        self._unannounced = list(lanes)

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether there is anything new to draw."""
        show = self.show
        changed = show.take_in(_INTAKE) or show.transport.moving
        show.transport.tick(seconds)
        show.settle()
        for lane in [lane for lane in self._unannounced if lane.run]:
            self._unannounced.remove(lane)
            if lane.run and not lane.run.ending.unusable:
                announce(self.setup.catalog, lane.run)
        if self.camera.following:
            changed |= self.camera.follow(*show.lanes[0].robot_at(show.smooth), seconds)
        return changed

    def toggle_help(self) -> None:
        self.helping = not self.helping

    def close(self) -> None:
        self.show.stop()
        self.closed = True
