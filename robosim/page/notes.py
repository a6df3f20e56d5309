"""Visit the moments of a replay, as far as a page has room, and gather all that the page needs."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from robosim.core.errors import InputError
from robosim.core.running.ending import Outcome
from robosim.page.columns import Columns, ValueTable
from robosim.page.moments import PageMoment, count_lines, go_to, page_moments
from robosim.page.panes import PaneNotes
from robosim.page.privacy import PathHider
from robosim.page.runs import RunNotes
from robosim.replay import timeline
from robosim.replay.breakpoints import Breakpoints
from robosim.replay.choices import VariableChoices
from robosim.replay.clock import SPEEDS, STEP_SECONDS
from robosim.replay.replay import SMOOTH_FROM, Replay
from robosim.replay.views import Views

MAX_MOMENTS = 60_000
"""Steps and lines together. The runs of a race share this."""
MAX_CELLS = 4_200_000
_MOMENTS_OF_AN_ENDLESS_RUN = 3_000
_OUTCOMES_AT_A_LIMIT = Outcome.MOVE_LIMIT, Outcome.TIME_LIMIT
_MAX_LINES = 6_000
_LINES_OF_A_LONGER_RUN = 1_500
_MAX_CELL_CHANGES = 1_500_000
_MAX_VARIABLE_WORK = 50_000_000
"""In cells that were examined for pinned variables."""
_WORK_OF_A_ROW = 500
"""A row of the variables pane counts as this many cells."""
_TICKS_IN_A_STEP = 100_000
_CURVE_SAMPLES = 400


class ReplayNotes:
    """Iterate over `capture_all` to its end, and then call `data`."""

    def __init__(self, replay: Replay, views: Views, max_moments: int = MAX_MOMENTS) -> None:
        world = replay.world
        if len(world.cells) * len(replay.runs) > MAX_CELLS:
            raise InputError(
                f"{world.name} is too large for a web page, which holds {MAX_CELLS:,} cells in all"
                " its mazes. Save a .png or a .gif instead."
            )
        # The user of a window may change its views while the page is being made.
        choices = VariableChoices(dict(views.variables.pinned), dict(views.variables.opened))
        views = replace(views, variables=choices, breakpoints=Breakpoints())
        self._replay, self._views = replay, views
        if all(each.run and each.run.outcome in _OUTCOMES_AT_A_LIMIT for each in replay.runs):
            max_moments = min(max_moments, _MOMENTS_OF_AN_ENDLESS_RUN)
        self._max_moments = max_moments // len(replay.runs)
        self._table, self._columns = ValueTable(), Columns()
        self._runs = [RunNotes(replay, each, views, self._table) for each in replay.runs]
        first = replay.runs[0]
        self.has_code = views.code and len(replay.runs) == 1 and first.recording.follows_code
        self._panes = PaneNotes(first, views, self._table) if self.has_code else None
        self._last = PageMoment(0)
        self._last_line = PageMoment(0)
        self._has_all_lines = True
        self._variables_until: float | None = None
        self._lost_calls: list[int] = []

    def capture_all(self) -> Iterator[float]:
        """Yields how much is done, from 0 to 1."""
        replay, line_count = self._replay, self._line_count()
        expected = min(self._max_moments, line_count + replay.clock.end + 2)
        after_lost_call = {frame.end + 1 for frame in replay.runs[0].lost_calls}
        moments = islice(page_moments(replay, line_count), self._max_moments)
        for number, moment in enumerate(moments):
            self._capture(moment)
            if moment.event in after_lost_call:
                self._lost_calls.append(number)
            if sum(run.maze.change_count for run in self._runs) > _MAX_CELL_CHANGES:
                break
            if number % 50 == 0:
                yield min(1, number / expected)

    def data(self) -> dict[str, object]:
        replay, world = self._replay, self._replay.world
        hider = PathHider(file for each in replay.runs for file in each.recording.sources)
        curves = timeline.curves(replay, _CURVE_SAMPLES, self._last.time)
        speeds = [speed for speed in SPEEDS if speed != math.inf]
        data = {
            "world": {"name": world.name, "width": world.width, "height": world.height},
            "tableName": replay.runs[0].recording.table_name,
            "isProgram": not replay.runs[0].recording.shows_ends,
            "isLight": self._views.light,
            "isLarge": self._views.large,
            "speeds": speeds,
            "speed": min(replay.clock.speed, max(speeds)),
            "smoothFrom": SMOOTH_FROM,
            "stepSeconds": STEP_SECONDS,
            "ticksInAStep": _TICKS_IN_A_STEP,
            "curveName": timeline.curve_name(replay),
            "curves": (curves * 100).round().astype(int).tolist(),
            "backtracks": [time for time in replay.backtrack_times() if time <= self._last.time],
            "lostCalls": self._lost_calls,
            "notice": self.notice(),
            "columns": self._columns.data(),
            "values": self._table.data(),
            "runs": [run.data(hider.in_text) for run in self._runs],
            "panes": self._panes.data(hider.in_text) if self._panes else None,
        }
        return {name: hider.in_data(value) for name, value in data.items()}

    def notice(self) -> str:
        """What the page leaves out; or nothing, if it holds the whole run."""
        sentences = []
        if self._last.time < (end := self._replay.clock.end):
            runs, step = self._replay.runs, int(self._last.time)
            # A report records only the beginning of a long failure.
            is_partial = any(each.run and each.run.moves > each.index.moves for each in runs)
            length = "" if is_partial else f" of {math.ceil(end):,}"
            sentences.append(
                f"This run is too long for a page, so it is cut at step {step:,}{length}."
            )
            sentences += [
                f"The whole run of {each.name}: {each.run.outcome}. {each.run.explanation}"
                for each in runs
                if each.run
            ]
        if not self._has_all_lines:
            step = int(self._last_line.time)
            sentences.append(f"After step {step:,}, the page pauses at steps and not at each line.")
        if self._variables_until is not None:
            sentences.append(f"Variables are left out after step {int(self._variables_until):,}.")
        return " ".join(sentences)

    def _line_count(self) -> int:
        count = count_lines(self._replay) if self._panes else 0
        self._has_all_lines = count <= min(_MAX_LINES, self._max_moments * 3 // 4)
        if self._has_all_lines:
            return count
        return min(_LINES_OF_A_LONGER_RUN, self._max_moments // 3)

    def _capture(self, moment: PageMoment) -> None:
        go_to(self._replay, moment)
        work = sum(run.maze.variable_work for run in self._runs)
        if self._panes:
            work += _WORK_OF_A_ROW * self._panes.row_count
        if work > _MAX_VARIABLE_WORK and self._variables_until is None:
            self._variables_until = self._last.time
        with_variables = self._panes is not None and self._variables_until is None
        for run in self._runs:
            run.capture(with_variables)
        if self._panes:
            self._panes.capture(with_variables)
        is_line = moment.event is not None
        # Rounding up keeps a line that follows a step from sharing that step's time.
        ticks = math.ceil(moment.time * _TICKS_IN_A_STEP)
        event = self._replay.start_of_line() or self._replay.runs[0].state.moment.event
        level = moment.level if is_line else 0
        self._columns.append(ticks=ticks, isLine=is_line, level=level, event=event)
        self._last = moment
        if is_line:
            self._last_line = moment
