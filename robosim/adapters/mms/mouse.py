"""The mms commands, carried out by a robot."""

from collections.abc import Callable
from functools import partial

from robosim.adapters.mms.scorecard import Scorecard
from robosim.core.errors import ProgramError
from robosim.core.recording.events import Kind
from robosim.core.running.robot import RobotControls
from robosim.core.world.grid import Cell, Direction, strides
from robosim.core.world.search import shortest_route

Command = Callable[[], bytes | None]
"""Returns the reply, if there is one."""

_ACK, _CRASH, _YES, _NO = b"ack\n", b"crash\n", b"true\n", b"false\n"
_SIDES = {"wallFront": 0, "wallRight": 1, "wallBack": 2, "wallLeft": 3}
_DIAGONALS = {f"wall{end}{side}" for end in ("Front", "Back") for side in ("Left", "Right")}
_TURNS = {"turnRight": 1, "turnRight90": 1, "turnLeft": 3, "turnLeft90": 3}
_COMPASS = dict(zip("nesw", Direction, strict=True))
_WAYS = tuple(Direction)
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
    "R": "#8c1c1c",
    "V": "#5b2a86",
    "Y": "#8f7a00",
}
_MOST_BLOCKED = 1000
_LONGEST_TEXT = 10


class Mouse:
    def __init__(self, controls: RobotControls) -> None:
        self.moves = 0
        self._controls, self._robot = controls, controls.robot
        self._world, self._writer = controls.world, controls.writer
        self._strides = strides(self._world.width)
        self._card = Scorecard(self._world)
        # Mice redraw the whole maze at each step, so only what changes is recorded.
        self._paint: dict[Cell, str] = {}
        self._labels: dict[Cell, str] = {}
        self._walls: set[tuple[Cell, Direction]] = set()

    @property
    def has_solved(self) -> bool:
        return self._card.best is not None

    def parse(self, line: str) -> Command | None:
        """What a line asks for, ready to be done any number of times; None if it is no command."""
        try:
            return self._question(line.split()) or self._display(line)
        except (ValueError, KeyError):
            return None

    def _question(self, words: list[str]) -> Command | None:
        match words:
            case [name, *count] if name in _SIDES and len(count) < 2:
                return partial(self._wall, _SIDES[name], (int(*count or "1") + 1) // 2)
            case ["moveForward", *count] if len(count) < 2:
                return partial(self._forward, int(*count or "1"))
            case ["moveForwardHalf", halves] if int(halves) % 2 == 0:
                return partial(self._forward, int(halves) // 2)
            case [name, *_] if name in (
                "moveForwardHalf",
                "turnLeft45",
                "turnRight45",
                *_DIAGONALS,
            ):
                raise ProgramError(
                    f"The program sent {name}, but this robot moves in whole steps: it has no"
                    " half-steps, 45° turns or diagonals."
                )
            case [name] if name in _TURNS:
                return partial(self._turn, _TURNS[name])
            case ["mazeWidth" | "mazeHeight" as name]:
                return lambda: b"%d\n" % self._robot.size[name == "mazeHeight"]
            case ["wasReset"]:
                return lambda: _NO
            case ["ackReset"]:
                return self._reset
            case ["getStat", name]:
                self._stat(name)
                return partial(self._stat, name)
        return None

    def _display(self, line: str) -> Command | None:
        robot = self._robot
        match line.split():
            case ["setWall" | "clearWall" as name, x, y, side]:
                return partial(
                    self._show_wall, self._cell(x, y), _COMPASS[side.lower()], name == "setWall"
                )
            case ["setColor", x, y, color]:
                return partial(_show, self._paint, robot.paint, self._cell(x, y), _COLORS[color])
            case ["clearColor", x, y]:
                return partial(_show, self._paint, robot.paint, self._cell(x, y), None)
            case ["setText", x, y, *words]:
                text = " ".join(words)[:_LONGEST_TEXT] or None
                return partial(_show, self._labels, robot.label, self._cell(x, y), text)
            case ["clearText", x, y]:
                return partial(_show, self._labels, robot.label, self._cell(x, y), None)
            case ["clearAllColor"]:
                return partial(_wipe, self._paint, robot.paint)
            case ["clearAllText"]:
                return partial(_wipe, self._labels, robot.label)
        return None

    def _cell(self, x: str, y: str) -> Cell:
        """In mms, y counts up from the bottom."""
        return Cell(int(x), self._world.height - 1 - int(y))

    def _free_cells(self, way: Direction, most: int) -> int:
        at, cells = self._controls.index, 0
        while cells < most and self._world.cells[at] & way.bit:
            at, cells = at + self._strides[way.index], cells + 1
        return cells

    def _wall(self, side: int, reach: int) -> bytes:
        way = _WAYS[(self._robot.heading.index + side) & 3]
        free = self._robot.can_move(way) and (reach <= 1 or self._free_cells(way, reach) == reach)
        return _NO if free else _YES

    def _forward(self, wanted: int) -> bytes:
        robot, origin = self._robot, self._controls.index
        way = robot.heading
        cells = self._free_cells(way, wanted)
        blocked = min(wanted - cells, _MOST_BLOCKED if cells else 1)
        self._writer.record(Kind.STRAIGHT)
        for _ in range(cells):
            robot.move(way)
        for _ in range(blocked):
            self._writer.record(Kind.BUMP, way.index)
        if cells:
            self.moves += cells
            self._card.forward(origin, cells + blocked, self._controls.index)
        return _ACK if cells == wanted > 0 else _CRASH

    def _turn(self, quarters: int) -> bytes:
        self._controls.turn_to(_WAYS[(self._robot.heading.index + quarters) & 3])
        self._card.turn()
        return _ACK

    def _reset(self) -> bytes:
        """A robot cannot be picked up, so it walks back to the start. That is not scored."""
        world = self._world
        route = shortest_route(
            world.cells, world.width, self._controls.index, [world.index(world.start)]
        )
        self._writer.record(Kind.RESET)
        self._robot.follow(world.cells_at(route or ()))
        self._controls.turn_to(Direction.NORTH)
        self._writer.record(Kind.STRAIGHT)
        self._card.reset()
        return _ACK

    def _stat(self, name: str) -> bytes:
        card = self._card
        if name == "score":
            return f"{card.score:g}\n".encode()
        which, _, figure = name.replace("-run", "").partition("-")
        tally = {"total": card.total, "current": card.current, "best": card.best}[which]
        value = vars(tally or card.total)[figure.replace("-", "_")]
        return b"%d\n" % (value if tally else -1)

    def _show_wall(self, cell: Cell, side: Direction, standing: bool) -> None:
        if cell in self._world and ((cell, side) in self._walls) != standing:
            for wall in ((cell, side), (cell.step(side), side.opposite)):
                if wall[0] in self._world:
                    self._walls ^= {wall}
                    kind = Kind.WALL_SHOWN if standing else Kind.WALL_HIDDEN
                    self._writer.recorder(kind, wall[1].index)(self._world.index(wall[0]), 0)


Draw = Callable[[Cell, str | None], None]


def _show(shown: dict[Cell, str], draw: Draw, cell: Cell, value: str | None) -> None:
    if shown.get(cell) != value:
        draw(cell, value)
        if value is None:
            del shown[cell]
        else:
            shown[cell] = value


def _wipe(shown: dict[Cell, str], draw: Draw) -> None:
    while shown:
        draw(shown.popitem()[0], None)
