"""The mms commands that only draw. They get no reply.

Many mice wipe and redraw the whole maze at every step. So drawing is gathered until the mouse next
asks for something, and only what has changed by then is recorded.
"""

from collections.abc import Callable
from functools import partial

from robosim.adapters.mms.words import integer
from robosim.core.recording.events import Kind
from robosim.core.running.robot import RobotControls
from robosim.core.world.grid import Cell, Direction

COMMANDS = (
    *("setWall", "clearWall", "setColor", "clearColor", "clearAllColor"),
    *("setText", "clearText", "clearAllText"),
)
_COMPASS = dict(zip("nesw", Direction, strict=True))
_COLORS = {
    "k": "black",
    "b": "blue",
    "a": "gray",
    "c": "cyan",
    "g": "green",
    "o": "orange",
    "r": "red",
    "w": "white",
    "y": "yellow",
    "B": "#1a2f99",
    "C": "#00707a",
    "A": "#45474d",
    "G": "#146339",
    "O": "#a35400",
    "R": "#8c1c1c",
    "V": "#5b2a86",
    "Y": "#8f7a00",
}
_LONGEST_TEXT = 10

Action = Callable[[], object]


class _Layer:
    """A value for each cell, where None means that nothing is drawn."""

    def __init__(self, draw: Callable[[Cell, str | None], None]) -> None:
        self.wanted: dict[Cell, str | None] = {}
        self._shown: dict[Cell, str] = {}
        self._draw = draw
        self._is_wiped = False

    def wipe(self) -> None:
        self.wanted.clear()
        self._is_wiped = True

    def record(self) -> None:
        if self._is_wiped:
            self.wanted.update(
                dict.fromkeys(cell for cell in self._shown if cell not in self.wanted)
            )
        for cell, value in self.wanted.items():
            if self._shown.get(cell) != value:
                self._draw(cell, value)
                if value is None:
                    del self._shown[cell]
                else:
                    self._shown[cell] = value
        self.wanted.clear()
        self._is_wiped = False


class Display:
    def __init__(self, controls: RobotControls) -> None:
        self._world, self._writer = controls.world, controls.writer
        self._colors, self._texts = _Layer(controls.robot.paint), _Layer(controls.robot.label)
        self._wanted_walls: dict[tuple[Cell, Direction], bool] = {}
        self._walls: set[tuple[Cell, Direction]] = set()

    def parse(self, words: list[str]) -> Action | None:
        """What a line asks for, ready to be done any number of times; None if it is wrong."""
        match words:
            case ["clearAllColor"]:
                return self._colors.wipe
            case ["clearAllText"]:
                return self._texts.wipe
            case [name, x, y, *rest] if (row := integer(y)) is not None:
                # In mms, y counts up from the bottom.
                cell = Cell(integer(x) or 0, self._world.height - 1 - row)
                action = self._for_cell(name, cell, rest)
                return action if action is None or cell in self._world else lambda: None
        return None

    def record(self) -> None:
        """Record what has changed since the last call."""
        self._colors.record()
        self._texts.record()
        for (cell, side), is_wall in self._wanted_walls.items():
            if ((cell, side) in self._walls) != is_wall:
                self._walls ^= {(cell, side)}
                kind = Kind.WALL_SHOWN if is_wall else Kind.WALL_HIDDEN
                for place, way in ((cell, side), (cell.step(side), side.opposite)):
                    if place in self._world:
                        self._writer.recorder(kind, way.index)(self._world.index(place), 0)
        self._wanted_walls.clear()

    def _for_cell(self, name: str, cell: Cell, rest: list[str]) -> Action | None:
        match name, rest:
            case "setWall" | "clearWall", [letter] if letter.lower() in _COMPASS:
                side = _COMPASS[letter.lower()]
                if side in (Direction.WEST, Direction.NORTH):  # Each wall has only one name.
                    cell, side = cell.step(side), side.opposite
                return partial(self._wanted_walls.__setitem__, (cell, side), name == "setWall")
            case "setColor", [letter] if letter in _COLORS:
                return partial(self._colors.wanted.__setitem__, cell, _COLORS[letter])
            case "clearColor", []:
                return partial(self._colors.wanted.__setitem__, cell, None)
            case ("setText", _) | ("clearText", []):
                text = " ".join(rest)[:_LONGEST_TEXT] or None
                return partial(self._texts.wanted.__setitem__, cell, text)
        return None
