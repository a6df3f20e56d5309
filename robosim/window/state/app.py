"""Put the parts of the window's state together, and pass time on to them."""

from collections.abc import Callable

from robosim.core.world.grid import Cell
from robosim.replay.captions import why_no_maze
from robosim.replay.clock import speed_for
from robosim.replay.replay import Replay
from robosim.replay.robot import RobotView
from robosim.replay.views import Views
from robosim.window import Setup
from robosim.window.state.camera import Camera
from robosim.window.state.dialog import Dialogs
from robosim.window.state.document import Document
from robosim.window.state.notices import BackgroundTask, Notices, Tasks
from robosim.window.state.pickers import Pickers
from robosim.window.state.program_runs import ProgramRuns
from robosim.window.state.runs import Runs


class App:
    def __init__(self, setup: Setup, export: Callable[["App", str], BackgroundTask]) -> None:
        """`export` saves a picture with a given suffix. It is passed in because it needs pygame."""
        self.export = export
        self.views = Views()
        self.camera = Camera(setup.world.width, setup.world.height)
        self.dialogs = Dialogs()
        self.notices = Notices()
        self.tasks = Tasks(self.notices)
        self.document = Document(setup, self.dialogs, self.notices, self.tasks, self._world_changed)
        self.runs: Runs
        if setup.program:
            self.runs = ProgramRuns(*setup.program, setup, self.document, self.notices)
        else:
            self.runs = Runs(setup, self.document, self.notices)
        self.views.tree = not self.has_maze
        self.pickers = Pickers(setup.catalog, self.dialogs, self.document, self.runs)
        self.pointed_cell: Cell | None = None
        """The cell that was under the pointer when the last key was pressed."""
        self.closed = False
        self.runs.mention_all_goals()

    @property
    def replay(self) -> Replay:
        return self.runs.replay

    @property
    def shows_code(self) -> bool:
        return (self.views.code or not self.has_maze) and self.replay.runs[0].recording.follows_code

    @property
    def has_maze(self) -> bool:
        return not why_no_maze(self.replay.runs[0])

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether there is anything new to draw."""
        changed = self.document.reload_if_saved(seconds)
        changed |= self.runs.reload_if_saved(seconds)
        changed |= self.tasks.tick()
        changed |= self.notices.tick(seconds)
        changed |= self.runs.tick(seconds, self.views.breakpoints)
        if self.camera.following:
            robot = RobotView(self.replay.runs[0].state, self.replay.smooth).center
            changed |= self.camera.follow(*robot, seconds)
        return changed

    def close(self) -> None:
        self.runs.close()
        self.tasks.cancel_all()
        self.closed = True

    def _world_changed(self) -> None:
        """A world of another size also gets a new camera and a speed that suits it."""
        world = self.document.world
        if (world.width, world.height) == self.camera.world_size:
            self.runs.rerun()
        else:
            self.camera = Camera(world.width, world.height)
            self.views.breakpoints.cells.clear()
            self.runs.rerun(speed_for(world.open_count))
        self.runs.mention_all_goals()
