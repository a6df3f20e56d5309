"""Keys and the mouse, as plain values."""

from robosim.view.state.actions import BY_KEY
from robosim.view.state.app import App
from robosim.view.state.geometry import Point
from robosim.view.state.targets import Target

NOWHERE = -1, -1


class Controls:
    def __init__(self, app: App) -> None:
        self.app = app
        self.targets: list[Target] = []
        self.pointer: Point = NOWHERE
        self._held: Target | None = None

    def under_pointer(self) -> Target | None:
        return next((t for t in reversed(self.targets) if t.box.holds(self.pointer)), None)

    def key(self, name: str) -> None:
        if self.app.helping:
            self.app.toggle_help()
        elif action := BY_KEY.get(name):
            action.do(self.app)

    def press(self, point: Point) -> None:
        self.pointer = point
        self._held = self.under_pointer()
        if self._held and self._held.drag:
            self._held.drag(point)

    def move(self, point: Point) -> None:
        before, self.pointer = self.pointer, point
        if self._held and self._held.drag:
            self._held.drag(point)
        elif self._held and self._held.board:
            self.app.camera.pan(point[0] - before[0], point[1] - before[1])

    def release(self, point: Point) -> None:
        held, self._held = self._held, None
        if held and held.click and held.box.holds(point):
            held.click()

    def scroll(self, notches: int) -> None:
        target = self.under_pointer()
        if target and target.scroll:
            target.scroll(notches)
        elif target and target.board:
            x, y = self.pointer
            self.app.camera.zoom(notches, (x - target.box.x, y - target.box.y))
