"""Everything that the window shows, in one place."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import Literal

from robosim.adapters import Adapter
from robosim.core.errors import InputError
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.world.grid import Direction
from robosim.core.world.model import World
from robosim.replay.clock import speed_for
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views
from robosim.window.setup import Origin, Setup
from robosim.window.state import driver
from robosim.window.state.camera import Camera
from robosim.window.state.dialog import Dialog
from robosim.window.state.editor import Editor
from robosim.window.state.watcher import Watcher
from robosim.worker.client import Worker
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

Mode = Literal["watch", "edit", "drive"]
BackgroundTask = Iterator[str | None]
"""Work that is done a little at each frame, and yields what to say meanwhile."""

_INTAKE = 0.008
"""Seconds of each frame spent on taking in new events."""
_NOTICE_SECONDS = 3.5


class App:
    def __init__(self, setup: Setup, export: Callable[["App", str], BackgroundTask]) -> None:
        self.catalog, self.rules = setup.catalog, setup.rules
        self.strategies, self.origin = setup.strategies, setup.origin
        self.met = list(setup.strategies)
        """Every strategy that has run here, so that one given by path can be picked again."""
        self.opened = {setup.origin.file: setup.origin} if setup.origin else {}
        """Likewise every file of a world, to be read again with the same options."""
        self.editor = Editor(setup.world)
        self.camera = Camera(setup.world.width, setup.world.height)
        self.views = Views()
        self.mode: Mode = "watch"
        self.dialog: Dialog | None = None
        self.helping = self.quitting = self.closed = False
        self.notice = ""
        self.world_problem = ""
        """Why the world's file could not be read again."""
        self.world_file_changed = False
        self.watcher = Watcher()
        self.chores: list[BackgroundTask] = []
        self.export = export
        self._notice_left = 0.0
        self._spare: Worker | None = setup.worker
        self._unannounced: list[RunReplay] = []
        self._live: list[LiveRun] = []
        self._driver: driver.Driver | None = None
        self.replay = Replay(self.world, self._lanes(), speed_for(self.world.open_count))
        for path in self._files():
            self.watcher.note(path)

    @property
    def world(self) -> World:
        return self.editor.world

    @property
    def is_running(self) -> bool:
        return bool(self._unannounced)

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether there is anything new to draw."""
        changed = self._reload(seconds) | self._do_chores() | self._fade_notice(seconds)
        replay = self.replay
        changed |= replay.load_events(_INTAKE) | replay.clock.moving
        replay.clock.tick(seconds)
        replay.sync_to_clock()
        for run_replay in [run_replay for run_replay in self._unannounced if run_replay.run]:
            self._unannounced.remove(run_replay)
            if run_replay.run and not run_replay.run.ending.unusable:
                self.catalog.hooks.run_finished(run_replay.run)
            if not self._unannounced:  # Get ready now, so that the next run starts at once.
                self._spare = self._spare or Worker()
        if self.camera.following:
            changed |= self.camera.follow(*replay.runs[0].robot_at(replay.smooth), seconds)
        return changed

    def rerun(self, speed: float | None = None) -> None:
        """Run the strategies afresh. While editing, it is the result that is wanted."""
        self._stop_runs()
        self.replay = Replay(self.world, self._lanes(), speed or self.replay.clock.speed)
        if self.mode != "watch":
            self.replay.clock.seek_end()

    def use_strategies(self, strategies: tuple[Adapter, ...]) -> None:
        self.strategies, self.dialog = strategies, None
        self.met = list(dict.fromkeys((*self.met, *strategies)))
        self.mode = "watch" if self.mode == "drive" else self.mode
        for path in self._strategy_files():
            self.watcher.note(path)
        self.rerun()

    def use_world(self, world: World, origin: Origin | None) -> None:
        resized = (world.width, world.height) != self.camera.world_size
        if resized:
            self.camera = Camera(world.width, world.height)
        self.opened |= {origin.file: origin} if origin else {}
        self.editor, self.origin, self.world_problem = Editor(world), origin, ""
        self.rerun(speed_for(world.open_count) if resized else None)

    def load(
        self,
        work: Callable[[], World],
        then: Callable[[World], object],
        failed: Callable[[str], object],
    ) -> None:
        """Read or make a world in the background, as a large one takes seconds."""
        future: Future[World] = Future()

        def attempt() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        def chore() -> BackgroundTask:
            thread = threading.Thread(target=attempt, daemon=True)
            thread.start()
            thread.join(0.05)
            while not future.done():
                yield "Working on the maze…"
            try:
                then(future.result())
            except (InputError, MemoryError) as error:
                failed(str(error) or "There is not enough memory.")

        self.chores.append(chore())

    def toggle_mode(self, mode: Mode) -> None:
        self.editor.end_stroke()
        self.mode = "watch" if self.mode == mode else mode
        self.rerun()

    def restart(self) -> None:
        if self.mode == "drive":
            self.rerun()
        else:
            self.replay.clock.restart()

    def drive(self, direction: Direction) -> None:
        if self._driver:
            self._driver.go(direction)
            self.replay.load_events()
            self.replay.clock.animate_to(self.replay.clock.end)

    def edit(self, change: Callable[[Editor], object]) -> None:
        """Change the world, and have the run follow."""
        before, was_drawing = self.world, self.editor.in_stroke
        change(self.editor)
        if self.world != before or was_drawing != self.editor.in_stroke:
            self.rerun()

    def say(self, notice: str) -> None:
        self.notice, self._notice_left = notice, _NOTICE_SECONDS + len(notice) / 40

    def toggle_help(self) -> None:
        self.helping = not self.helping

    def dismiss(self) -> None:
        self.dialog, self.helping = None, False

    def close(self) -> None:
        self._stop_runs()
        if self._spare:
            self._spare.close()
        self._spare, self.closed = None, True
        self.chores.clear()

    def _lanes(self) -> list[RunReplay]:
        world, self._unannounced = self.world, []
        if self.mode == "drive":
            self._driver = driver.Driver(world)
            return [RunReplay(self._driver.recording, eager=True)]
        if self.editor.in_stroke:
            return [
                RunReplay(Recording(strategy.name, Trace(world))) for strategy in self.strategies
            ]
        for strategy in self.strategies:
            followed = len(self.strategies) == 1 and self.mode == "watch"
            run, self._spare = (
                LiveRun(Job(strategy, world, self.rules, followed), self._spare),
                None,
            )
            self._live.append(run)
            self._unannounced.append(RunReplay(run.recording))
        return list(self._unannounced)

    def _stop_runs(self) -> None:
        while self._live:
            self._live.pop().stop()
        self._driver = None

    def _strategy_files(self) -> set[Path]:
        helpers = {
            Path(file)
            for run_replay in self.replay.runs
            for file in list(run_replay.recording.sources)
        }
        return {strategy.path for strategy in self.strategies if strategy.path} | helpers

    def _files(self) -> Iterator[Path]:
        yield from self._strategy_files()
        yield from [self.origin.file] if self.origin else ()

    def _reload(self, seconds: float) -> bool:
        saved = self.watcher.saved(self._files(), seconds)
        if self.origin and self.origin.file in saved:
            self.world_file_changed = True
        if saved and self.mode != "drive" and (changed := saved & self._strategy_files()):
            self.rerun()
            self.say(f"Reloaded {min(changed).name}.")
        return bool(saved)

    def _do_chores(self) -> bool:
        if not self.chores:
            return False
        self.notice, self._notice_left = "", 0
        try:
            self.say((next(self.chores[0]) or "") + " Then robosim will quit." * self.quitting)
        except StopIteration:
            del self.chores[:1]
        return True

    def _fade_notice(self, seconds: float) -> bool:
        self._notice_left -= seconds
        faded = self._notice_left <= 0 and bool(self.notice)
        self.notice = "" if faded else self.notice
        return faded
