"""The runs in the window: which strategies run, their workers, and running them again."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Literal

from robosim.adapters import Adapter
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.world.grid import Direction
from robosim.core.world.model import World
from robosim.replay import pausing
from robosim.replay.breakpoints import Breakpoints
from robosim.replay.clock import speed_for
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.window import Setup
from robosim.window.state.document import Document
from robosim.window.state.driver import Driver
from robosim.window.state.notices import Notices
from robosim.window.state.watcher import Watcher
from robosim.worker.client import Worker
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

Mode = Literal["watch", "edit", "drive"]

_LOAD_SECONDS = 0.008
"""How much of each frame is spent on loading new events."""
_SECONDS_BEFORE_SPARES = 0.1
"""Workers for the next run start this long after a run, so that they do not slow its start."""


@lru_cache(maxsize=1)
def _has_lone_goal(world: World) -> bool:
    """Whether there are several goals, and one of them has no other goal next to it."""
    goals = world.goals
    return len(goals) > 1 and any(goals.isdisjoint(world.neighbors(goal)) for goal in goals)


class Runs:
    is_program = False
    """Whether a whole program is shown, which has its own maze and is no strategy."""

    def __init__(self, setup: Setup, document: Document, notices: Notices) -> None:
        self.strategies = setup.strategies
        self.used_strategies = list(setup.strategies)
        """Every strategy that has run here, so that one given by path can be picked again."""
        self.mode: Mode = "watch"
        self._catalog, self._rules = setup.catalog, setup.rules
        self._document, self._notices = document, notices
        self._watcher = Watcher()
        self._spare_workers = [setup.worker] if setup.worker else []
        self._seconds_since_start = 0.0
        self._finished = setup.finished
        self._live: list[LiveRun] = []
        self._unfinished: list[RunReplay] = []
        self._driver: Driver | None = None
        self.replay = self._start(speed_for(document.world.open_count))
        """Each new run replaces this object."""
        self._watch_files()

    @property
    def is_running(self) -> bool:
        return bool(self._unfinished)

    @property
    def all_goals(self) -> bool:
        """Whether every goal must be visited."""
        return self._rules.all_goals

    @property
    def has_choice_of_goals(self) -> bool:
        """Whether to offer the rule. Goals side by side are one place, as in micromouse."""
        return not self.is_program and (self.all_goals or _has_lone_goal(self._document.world))

    def set_all_goals(self, all_goals: bool) -> None:
        self._rules = replace(self._rules, all_goals=all_goals)
        self.rerun()
        self._notices.say("Every goal must be visited." if all_goals else "Any one goal will do.")

    def mention_all_goals(self) -> None:
        """Say how to ask for every goal, if the world has several and one is enough now."""
        if self.mode == "watch" and not self.all_goals and self.has_choice_of_goals:
            self._notices.say(
                f"Any one of the {len(self._document.world.goals):,} goals will do."
                " To visit them all, click Goals in the top bar, or press Ctrl+A."
            )

    def tick(self, seconds: float, breakpoints: Breakpoints) -> bool:
        """Load new events and move the clock. Returns whether there is anything new to draw."""
        replay = self.replay
        changed = replay.load_events(_LOAD_SECONDS) | replay.clock.moving
        breakpoints.follow_edits(replay.runs[0].recording.sources)
        if notice := pausing.play(replay, breakpoints, seconds):
            self._notices.say(notice)
        self._announce_finished()
        self._seconds_since_start += seconds
        if self._seconds_since_start > _SECONDS_BEFORE_SPARES:
            self._start_a_spare_worker()
        return changed

    def reload_if_saved(self, seconds: float) -> bool:
        """Run again if one of the strategies' files was saved. Returns whether one was."""
        saved = self._watcher.saved(self._files, seconds)
        if saved and self.mode != "drive":
            self.rerun()
            self._notices.say(f"Reloaded {min(saved).name}.")
        return bool(saved)

    def rerun(self, speed: float | None = None) -> None:
        """Run the strategies again. While editing or driving, go straight to the end."""
        self._stop()
        self._seconds_since_start = 0
        self.replay = self._start(speed or self.replay.clock.speed)
        if self.mode != "watch":
            self.replay.clock.seek_end()

    def use_strategies(self, strategies: tuple[Adapter, ...]) -> None:
        self.strategies, self._finished = strategies, None
        self.used_strategies = list(dict.fromkeys((*self.used_strategies, *strategies)))
        if self.mode == "drive":
            self.mode = "watch"
        self._watch_files()
        self.rerun()
        self.mention_all_goals()

    def toggle_mode(self, mode: Mode) -> None:
        self._document.editor.end_stroke()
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

    def close(self) -> None:
        self._stop()
        while self._spare_workers:
            self._spare_workers.pop().close()

    def _start_a_spare_worker(self) -> None:
        """Keep a worker ready for each strategy, so that the next run begins at once."""
        if len(self._spare_workers) < len(self._live):
            self._spare_workers.append(Worker())

    def _start(self, speed: float) -> Replay:
        world, self._unfinished = self._document.world, []
        if self.mode == "drive":
            self._driver = Driver(world, self.all_goals)
            return Replay(world, [RunReplay(self._driver.recording, eager=True)], speed)
        if self._document.editor.in_stroke:  # Nothing runs until the user has finished drawing.
            empty = [Recording(strategy.name, Trace(world)) for strategy in self.strategies]
            return Replay(world, [RunReplay(recording) for recording in empty], speed)
        if self._finished and self._finished.world == world:
            return Replay(world, [RunReplay(Recording.of(self._finished))], speed)
        follow_code = len(self.strategies) == 1 and self.mode == "watch"
        for strategy in self.strategies:
            worker = self._spare_workers.pop(0) if self._spare_workers else None
            live = LiveRun(Job(strategy, world, self._rules, follow_code), worker)
            self._live.append(live)
            self._unfinished.append(RunReplay(live.recording))
        return Replay(world, list(self._unfinished), speed)

    def _stop(self) -> None:
        while self._live:
            self._live.pop().stop()
        self._driver = None

    def _announce_finished(self) -> None:
        for run_replay in list(self._unfinished):
            if run_replay.run is None:
                continue
            self._unfinished.remove(run_replay)
            if not run_replay.run.ending.unusable:
                self._catalog.hooks.run_finished(run_replay.run)
            if not self._unfinished:
                self.replay.speed_up_long_planning()

    def _files(self) -> set[Path]:
        """The strategies' own files, and the user's other files that they imported."""
        imported = {Path(file) for run in self.replay.runs for file in list(run.recording.sources)}
        own = {strategy.path for strategy in self.strategies if strategy.path}
        fixed_files = [strategy.fixed_files for strategy in self.strategies]
        fixed = frozenset.intersection(*fixed_files) if fixed_files else frozenset()
        return (own | imported) - fixed

    def _watch_files(self) -> None:
        for path in self._files():
            self._watcher.note(path)
