"""Where the maze, the code, the variables, the calls and the printed text go.

There are two columns: the maze on the left and the code on the right. The maze gets the room that
it needs first, and then the code gets the room to be shown whole. The other panes go in a row under
the code, or else in a row under the maze. If neither has room to spare, the code scrolls.
Where a run's code was no longer followed, there are no calls or variables, and a note says so.
"""

from functools import partial
from typing import Literal, NamedTuple

from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views
from robosim.window.drawing.pen import Pen
from robosim.window.panels import code
from robosim.window.state.geometry import Box, Cursor, Point, Target

Pane = Literal["maze", "code", "variables", "calls", "printed", "note"]

_RECURSIVE_FROM = 5
"""With calls this deep, the call stack needs more room than the variables."""
_GAP = 8
_NARROWEST_PANE, _LOWEST_PANE = 150, 84
_NARROWEST_COLUMN, _LOWEST_MAZE = 260, 190
_TALL_ROW = 200
"""A row of panes of this height has room for one pane above another."""
_FIRST_PANE_WEIGHT = 1.25
"""The first pane of a row is this much wider than each of the others."""
_LOWEST_USEFUL_ROW = 120
"""A row of panes that is lower than this shows too few calls and variables."""
_LEAST_CODE_PERCENT, _MOST_CODE_PERCENT = 40, 66
"""Limits on the share of its column that the code gets, if there are panes under it."""
_NOTE_HEIGHT = 56
_SNAP_DISTANCE = 6
"""A divider that is dragged this close to its usual place goes back to it."""


class Needs(NamedTuple):
    """What the layout knows about a strategy."""

    source: str = ""
    is_recursive: bool = False
    prints: bool = False
    has_code: bool = True
    """False for a program that is not run as Python, such as an mms mouse."""
    has_calls: bool = True
    """False at a moment of a long run at which its code was no longer followed."""


class Layout:
    """It is kept from one replay to the next, so the panes stay still when a strategy is rerun."""

    def __init__(self, shows_grips: bool) -> None:
        self._shows_grips = shows_grips
        self._needs = Needs()
        self._result_lines = 1
        self.frozen = False
        """Set while the maze is being edited, when it must not move under the pointer."""

    @property
    def has_calls(self) -> bool:
        return self._needs.has_calls

    def note_needs(self, run_replay: RunReplay) -> None:
        """Take note of what is known of a run so far."""
        main_file = run_replay.recording.main_file
        if main_file is None and not (run_replay.run or run_replay.index.table.headings):
            return
        source = run_replay.source_of(str(main_file))
        if source != self._needs.source:
            self._needs = Needs(source)
        if not self.frozen:
            self._needs = Needs(
                source,
                self._needs.is_recursive or run_replay.index.calls.deepest >= _RECURSIVE_FROM,
                self._needs.prints or bool(run_replay.index.prints.text),
                has_code=main_file is not None,
                has_calls=run_replay.code_moment() is not None,
            )

    def result_lines(self, needed: int | None) -> int:
        """How many lines to keep free for the result. `needed` is None until that is known."""
        if needed and not self.frozen:
            self._result_lines = needed
        return self._result_lines

    def arrange(
        self, pen: Pen, box: Box, views: Views, maze_size: tuple[int, int]
    ) -> dict[Pane, Box]:
        """Give each pane its box, and draw the dividers. The maze's pane needs `maze_size`."""
        dividers = _Dividers(pen, views, self._shows_grips)
        left, right, height = self._columns(pen, box, views, dividers, maze_size[0])
        if not self._needs.has_code:
            return {"maze": left, "printed": right}
        if not self._needs.has_calls:
            return {"maze": left, **self._code_with_note(pen, right, dividers, height)}
        spare = box.h - height - pen(_GAP)
        under_maze, under_code = self._panes_underneath(pen, spare, views)
        below_maze = box.h - maze_size[1] - pen(_GAP)
        if under_maze and below_maze < pen(_LOWEST_USEFUL_ROW):
            under_maze, under_code = [], under_maze + under_code
            row_height = max(pen(_LOWEST_USEFUL_ROW), box.h * (50 if views.tree else 36) // 100)
            height = min(height, box.h - row_height - pen(_GAP))

        panes: dict[Pane, Box] = {"maze": left, "code": right}
        if under_maze:
            stack_percent = 29 if views.large else 36
            percent = 44 if views.tree else stack_percent
            lower = min(box.h * percent // 100, below_maze)
            name = "tree" if views.tree else "maze"
            panes["maze"], row = dividers.rows(name, left, box.h - lower, _LOWEST_MAZE)
            panes |= dividers.arrange_row(row, under_maze)
        if under_code:
            upper = max(height + pen(_GAP), box.h * _LEAST_CODE_PERCENT // 100)
            panes["code"], row = dividers.rows("code", right, upper, _LOWEST_PANE)
            panes |= dividers.arrange_row(row, under_code)
        return panes

    def arrange_without_maze(self, pen: Pen, box: Box, views: Views) -> dict[Pane, Box]:
        """The calls take the place of the maze."""
        dividers = _Dividers(pen, views, self._shows_grips)
        left, right, height = self._columns(pen, box, views, dividers)
        upper = max(height + pen(_GAP), box.h * _LEAST_CODE_PERCENT // 100)
        upper = min(upper, box.h * _MOST_CODE_PERCENT // 100)
        top, row = dividers.rows("code", right, upper, _LOWEST_PANE)
        under_code: list[Pane] = ["variables", "printed"] if self._needs.prints else ["variables"]
        return {"calls": left, "code": top, **dividers.arrange_row(row, under_code)}

    def _code_with_note(
        self, pen: Pen, box: Box, dividers: "_Dividers", code_height: int
    ) -> dict[Pane, Box]:
        note, box = box.cut_bottom(pen(_NOTE_HEIGHT), pen(_GAP))
        if not self._needs.prints:
            return {"code": box, "note": note}
        upper = min(code_height + pen(_GAP), box.h * _MOST_CODE_PERCENT // 100)
        top, printed = dividers.rows("code", box, upper, _LOWEST_PANE)
        return {"code": top, "printed": printed, "note": note}

    def _columns(
        self, pen: Pen, box: Box, views: Views, dividers: "_Dividers", least_left: int = 0
    ) -> tuple[Box, Box, int]:
        """The left column, the right column, and the height that the code needs."""
        percent_for_large_text = 68 if box.w < pen(1000) else 62
        percent = percent_for_large_text if views.large else 54
        widest = min(box.w * percent // 100, box.w - least_left - pen(_GAP))
        width, height = code.size_wanted(pen, self._needs.source, widest, box.h)
        width = max(width, min(box.w * 42 // 100, pen(620), widest))
        left, right = dividers.columns("code", box, box.w - width, _NARROWEST_COLUMN)
        return left, right, height

    def _panes_underneath(
        self, pen: Pen, spare: int, views: Views
    ) -> tuple[list[Pane], list[Pane]]:
        """The panes under the maze and those under the code, which has `spare` pixels below it."""
        printed: list[Pane] = ["printed"] if self._needs.prints else []
        larger: Pane = "calls" if self._needs.is_recursive or views.tree else "variables"
        smaller: Pane = "variables" if larger == "calls" else "calls"
        if spare < pen(_LOWEST_PANE):
            return [larger, smaller, *printed], []
        enough = pen(150 if larger == "calls" else 230)
        if views.tree or spare < enough:
            return [larger], [smaller, *printed]
        return [], [larger, smaller, *printed]


class _Dividers:
    """Splits boxes where the user has dragged their dividers to, or else at the usual place."""

    def __init__(self, pen: Pen, views: Views, shows_grips: bool) -> None:
        self._pen, self._views, self._shows_grips = pen, views, shows_grips

    def columns(self, name: str, box: Box, usual: int, least: int) -> tuple[Box, Box]:
        at = self._divide(f"left of {name}", box, 0, usual, least, least)
        return box.cut_left(at, self._pen(_GAP))

    def rows(self, name: str, box: Box, usual: int, least: int) -> tuple[Box, Box]:
        at = self._divide(f"below {name}", box, 1, usual, least, _LOWEST_PANE)
        return box.cut_top(at, self._pen(_GAP))

    def arrange_row(self, box: Box, panes: list[Pane]) -> dict[Pane, Box]:
        """Put panes side by side. Printed text goes below its neighbour, if there is room."""
        first, *others = panes
        if not others:
            return {first: box}
        is_tall = box.h >= self._pen(_TALL_ROW)
        if others == ["printed"] and is_tall:
            own, printed = self.rows(first, box, box.h // 2, _LOWEST_PANE)
            return {first: own, "printed": printed}
        other_columns = 1 if is_tall else len(others)
        usual = round(box.w * _FIRST_PANE_WEIGHT / (_FIRST_PANE_WEIGHT + other_columns))
        own, rest = self.columns(others[0], box, usual, _NARROWEST_PANE)
        return {first: own, **self.arrange_row(rest, others)}

    def _divide(
        self, name: str, box: Box, axis: int, usual: int, least_before: int, least_after: int
    ) -> int:
        """The length of the first part. `axis` is 0 for columns and 1 for rows."""
        pen, sizes = self._pen, self._views.pane_sizes
        start, length = (box.x, box.w) if axis == 0 else (box.y, box.h)
        length, gap = max(1, length), pen(_GAP)
        key = name, self._views.large
        wanted = round(sizes[key] * length) if key in sizes else usual - gap
        least = min(pen(least_before), length // 3)
        most = length - gap - min(pen(least_after), length // 3)
        at = max(least, min(wanted, most))

        def drag(point: Point) -> None:
            moved_to = point[axis] - start - gap // 2
            if abs(moved_to - (usual - gap)) <= pen(_SNAP_DISTANCE):
                sizes.pop(key, None)
            else:
                sizes[key] = max(least, min(moved_to, most)) / length

        if axis == 0:
            strip = Box(start + at, box.y, gap, box.h)
            grip = partial(strip.centered, pen(3))
        else:
            strip = Box(box.x, start + at, box.w, gap)
            grip = partial(strip.centered, h=pen(3))
        if strip.holds(pen.pointer):
            pen.box(grip(pen(72)), pen.theme.accent, 2)
        elif self._shows_grips:
            pen.box(grip(pen(32)), pen.theme.faint, 2)
        cursor: Cursor = "columns" if axis == 0 else "rows"
        pen.targets.append(Target(strip, f"divider {name}", drag=drag, cursor=cursor))
        return at
