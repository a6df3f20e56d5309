"""Keys and the mouse, as plain values."""

import math

from robosim.core.world.grid import Cell, Direction
from robosim.window.state.actions import BY_KEY, perform
from robosim.window.state.app import App
from robosim.window.state.editor import BRUSH_KEYS, Editor, Spot
from robosim.window.state.geometry import CLICK_TOLERANCE, Point, Target

NOWHERE = -1, -1
_ARROWS = dict(zip("↑→↓←", Direction, strict=True))


class Controls:
    def __init__(self, app: App) -> None:
        self.app = app
        self.targets: list[Target] = []
        self.pointer: Point = NOWHERE
        self._held: Target | None = None
        self._pressed_at: Point | None = None
        """Where the button went down, until the mouse has moved away."""
        self._main_button = True

    def set_targets(self, targets: list[Target]) -> None:
        self.targets = targets

    def leave(self) -> None:
        """The pointer has left the window."""
        self.pointer = NOWHERE

    def under_pointer(self) -> Target | None:
        return next((t for t in reversed(self.targets) if t.box.holds(self.pointer)), None)

    def spot(self, maze: Target) -> Spot:
        """The place in the world that the pointer is over."""
        camera = maze.camera or self.app.camera
        return camera.to_world((self.pointer[0] - maze.box.x, self.pointer[1] - maze.box.y))

    def key(self, name: str, text: str = "") -> None:
        """`text` is what the key types, if anything."""
        app = self.app
        self._release_target()
        if app.dialogs.help_open or (app.dialogs.current and name == "Esc"):
            app.dialogs.dismiss()
        elif app.dialogs.current:
            app.dialogs.current.key(name, text)
        elif name == "Esc" and app.runs.mode != "watch":
            app.runs.toggle_mode(app.runs.mode)
        elif app.runs.mode == "drive" and name in _ARROWS:
            app.runs.drive(_ARROWS[name])
        elif app.runs.mode == "edit" and name in BRUSH_KEYS:
            app.document.editor.choose_brush(BRUSH_KEYS[name])
        elif action := BY_KEY.get(name):
            app.pointed_cell = self._open_cell(self.under_pointer())
            perform(action, app)

    def press(self, point: Point, main_button: bool = True) -> None:
        """The other buttons pan, and set breakpoints on cells."""
        self._release_target()
        self.pointer = point
        target = self.under_pointer()
        if target is None or not (main_button or target.run_replay):
            return
        self._held, self._pressed_at, self._main_button = target, point, main_button
        if target.drag:
            target.drag(point)
        elif target.run_replay and main_button and self.app.runs.mode == "edit":
            self.app.document.edit(lambda editor: editor.stroke_to(self.spot(target)))

    def move(self, point: Point) -> None:
        before, self.pointer, held = self.pointer, point, self._held
        if self._pressed_at and math.dist(point, self._pressed_at) > CLICK_TOLERANCE:
            before, self._pressed_at = self._pressed_at, None
        if held and held.drag:
            held.drag(point)
        elif held and self.app.document.editor.in_stroke:
            self.app.document.edit(lambda editor: editor.stroke_to(self.spot(held)))
        elif held and held.run_replay and not self._pressed_at and before != NOWHERE:
            self.app.camera.pan(point[0] - before[0], point[1] - before[1])

    def release(self, point: Point) -> None:
        held, app, drawing = self._held, self.app, self.app.document.editor.in_stroke
        self._release_target()
        if held and held.click and held.box.holds(point):
            held.click()
        elif held and held.run_replay and self._pressed_at and not drawing:
            if held.run_replay not in app.replay.runs:
                return  # The run was replaced while the button was down.
            cell = self._open_cell(held)
            if cell and self._main_button:
                app.notices.say(app.replay.to_visit(held.run_replay, cell))
            elif cell:
                app.views.breakpoints.toggle_cell(cell)

    def scroll(self, steps: int) -> None:
        target = self.under_pointer()
        if target and target.scroll:
            target.scroll(steps)
        elif target and target.run_replay:
            x, y = self.pointer
            self.app.camera.zoom(steps, (x - target.box.x, y - target.box.y))

    def _open_cell(self, target: Target | None) -> Cell | None:
        """The cell under the pointer, if the target is a maze and the cell is not a wall."""
        if target is None or target.run_replay is None:
            return None
        cell = Cell(*map(math.floor, self.spot(target)))
        return cell if self.app.document.world.is_open(cell) else None

    def _release_target(self) -> None:
        self._held = None
        if self.app.document.editor.in_stroke:
            self.app.document.edit(Editor.end_stroke)
