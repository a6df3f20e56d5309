"""Note what the code, stack and variables panes show at each moment."""

from collections.abc import Callable
from pathlib import PurePath

from robosim.page.columns import Columns, ValueTable
from robosim.replay import stack, variable_rows
from robosim.replay.calls import Frame
from robosim.replay.changes import RecentChanges
from robosim.replay.code_steps import highest_level
from robosim.replay.narration import describe_line
from robosim.replay.overlays import overlays_of
from robosim.replay.run_replay import RunReplay
from robosim.replay.source import code_position, pieces_by_kind, source_lines
from robosim.replay.variable_rows import PageRow, Row
from robosim.replay.views import Views

NO_VARIABLES = "This page has no room for variables this far. Rewind, or use the window."
VALUE_WIDTH = 72


class PaneNotes:
    def __init__(self, run_replay: RunReplay, views: Views, table: ValueTable) -> None:
        self._run_replay, self._views, self._table = run_replay, views, table
        self._columns = Columns()
        self._files: dict[str, int] = {}
        self._frames: dict[Frame | None, int] = {None: table.number_of(None)}
        self.row_count = 0
        """How many rows of variables have been written so far."""

    def capture(self, with_variables: bool) -> None:
        run_replay, number_of = self._run_replay, self._table.number_of
        file, line, failed = code_position(run_replay)
        now = run_replay.code_moment()
        frame = now.frame if now else None
        returned = stack.call_stack(run_replay, 0, 0).returned
        remark, rows = self._variables() if with_variables else ("", [NO_VARIABLES])
        self.row_count += len(rows)
        self._columns.append(
            file=self._files.setdefault(file, len(self._files)),
            line=line,
            failed=failed,
            lineWords=number_of(describe_line(run_replay)),
            overLevel=highest_level(frame, "over"),
            outLevel=highest_level(frame, "out"),
            frame=self._frame_number(frame),
            returned=number_of(returned and (self._frame_number(returned.frame), *returned[1:])),
            stackNote=number_of(stack.lost_call_warning(run_replay) if now else stack.NOT_RECORDED),
            scope=number_of(remark),
            variables=number_of(tuple(map(number_of, rows))),
        )

    def data(self, hide_paths: Callable[[str], str]) -> dict[str, object]:
        files = [
            {
                "name": PurePath(file).name,
                "lines": _tokens(hide_paths(self._run_replay.source_of(file))),
            }
            for file in self._files
        ]
        return {"files": files, "columns": self._columns.data()}

    def _frame_number(self, frame: Frame | None) -> int:
        """A frame is note_of once, with the number of its caller. So a deep stack takes no room."""
        missing, outer = [], frame
        while outer and outer not in self._frames:
            missing.append(outer)
            outer = outer.caller
        for each in reversed(missing):
            place = stack.place_of(self._run_replay, each)
            row = self._frames[each.caller], each.depth, each.call.text, place
            self._frames[each] = self._table.number_of(row)
        return self._frames[frame]

    def _variables(self) -> tuple[str, list[object]]:
        """The words beside the heading, and the rows. A row that is a string is a remark."""
        run_replay, overlays = self._run_replay, overlays_of(self._run_replay)
        values, event = run_replay.index.values, run_replay.state.moment.event
        frames = overlays.scopes.frames(run_replay)
        if not frames:
            return "", [variable_rows.why_no_variables(run_replay)]
        pinned = {each.variable.name: each for each in overlays.pinned(run_replay, self._views)}
        changes = RecentChanges(values, run_replay.index.calls, event)
        changes.ignore_new_closure(frames[0].call)

        def note_of(row: Row | PageRow | str) -> object:
            if not isinstance(row, Row):
                return row.text if isinstance(row, PageRow) else row
            variable, overlay = row.variable, pinned.get(row.variable.name)
            return (
                row.label,
                variable_rows.value_text(values, variable, event, VALUE_WIDTH),
                ", ".join(variable_rows.notes_of(values, variable, event)),
                variable_rows.has_changed(variable, changes),
                row.depth,
                overlay and (overlay.drawing.shape, overlay.color),
            )

        on_maze = [each.variable for each in pinned.values()]
        choices = self._views.variables
        rows = variable_rows.variable_rows(overlays.scopes, frames, event, choices, on_maze)
        remark = variable_rows.scope_name(frames[0], event)
        return remark, [note_of(row) for row in rows] or [variable_rows.NONE_IN_CALL]


def _tokens(source: str) -> list[list[tuple[int, str]]]:
    """For each line, its pieces. Each has an index into `TOKEN_KINDS`, and its text."""
    return [pieces_by_kind(text, kinds) for text, kinds in source_lines(source)]
