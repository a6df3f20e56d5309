"""Note what one run's card shows at each moment: its maze, its counts and its result."""

from collections.abc import Callable

from robosim.page.columns import Columns, ValueTable
from robosim.page.maze import MazeChanges
from robosim.page.maze_variables import shows_queue_order
from robosim.replay import captions, stack
from robosim.replay.cells import Area
from robosim.replay.legend import LegendEntry, legend_entries
from robosim.replay.narration import describe_robot
from robosim.replay.overlay_cells import ORDERED
from robosim.replay.overlays import variable_legend
from robosim.replay.replay import Replay
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.track import Glide
from robosim.replay.views import Views


class RunNotes:
    def __init__(
        self, replay: Replay, run_replay: RunReplay, views: Views, table: ValueTable
    ) -> None:
        self._replay, self._run_replay, self._views, self._table = replay, run_replay, views, table
        self.maze = MazeChanges(run_replay, views)
        self._columns, self._counts = Columns(), Columns()
        self._printed: list[str] = []
        self._printed_length = 0

    def capture(self, with_variables: bool) -> None:
        run_replay, number_of, world = self._run_replay, self._table.number_of, self._replay.world
        self.maze.capture(with_variables)
        legend = [*legend_entries(run_replay, self._views, Area(0, 0, world.width, world.height))]
        if with_variables:
            legend += map(self._with_remark, variable_legend(run_replay, self._views))
        self._note_printed_text()
        self._counts.append(**captions.counts(run_replay))
        self._columns.append(
            pose=number_of(self._pose()),
            pathLength=run_replay.state.moment.path_length,
            robotWords=number_of(describe_robot(run_replay)),
            legend=number_of(tuple(map(number_of, legend))),
            result=number_of(self._result()),
            printed=len(self._printed),
        )
        if run_replay.index.track.is_used:
            self._columns.append(glide=number_of(self._glide()))
        if run_replay.index.table.headings:
            row_count = run_replay.index.table.count_at(run_replay.state.moment.event)
            self._columns.append(rows=row_count)

    def data(self, hide_paths: Callable[[str], str]) -> dict[str, object]:
        run_replay, table = self._run_replay, self._run_replay.index.table
        return {
            "name": hide_paths(run_replay.name),
            "hasMapChip": run_replay.used_map and not run_replay.recording.table_name,
            "whyNoMaze": captions.why_no_maze(run_replay),
            "maze": self.maze.data(),
            "columns": self._columns.data(),
            "counts": self._counts.data(),
            "printed": self._printed,
            "table": [table.headings, *table.rows] if table.headings else [],
        }

    def _with_remark(self, entry: LegendEntry) -> LegendEntry:
        if entry.shape in ORDERED and not shows_queue_order(self._replay.world):
            return entry._replace(text=f"{entry.text}, not numbered in so large a maze")
        return entry

    def _glide(self) -> tuple[object, ...]:
        """How much of the step is done, and its waypoints with and without stopping to turn."""
        state = self._run_replay.state
        slow, smooth = (state.index.track.glide(state.moment.moves, stop) for stop in (True, False))
        progress = RobotView(state, smooth=True).glide_progress
        return progress, slow.is_whole_move, self._waypoints_of(slow), self._waypoints_of(smooth)

    def _waypoints_of(self, glide: Glide) -> int:
        """Their number in the table of values."""
        rounded = tuple(tuple(round(n, 4) for n in point) for point in glide.waypoints)
        return self._table.number_of(rounded)

    def _pose(self) -> tuple[object, ...]:
        state = self._run_replay.state
        robot = RobotView(state, smooth=False)
        # A robot with a track is placed by its glide. Its tested walls still belong to its cell.
        center = (robot.cell.x + 0.5, robot.cell.y + 0.5) if robot.glide else robot.center
        place = (round(number, 2) for number in (*center, robot.degrees))
        walls = sum(side.bit for side in robot.tested_walls())
        return *place, walls, state.moment.bumped, stack.cell_to_point_out(self._run_replay)

    def _result(self) -> captions.ResultLine | None:
        if len(self._replay.runs) > 1:
            return captions.race_line(self._replay, self._run_replay)
        return stack.result_with_advice(self._run_replay) if self._run_replay.result else None

    def _note_printed_text(self) -> None:
        prints = self._run_replay.index.prints
        length = prints.length_at(self._run_replay.state.moment.event)
        if length > self._printed_length:
            self._printed.append(prints.text[self._printed_length : length])
            self._printed_length = length
