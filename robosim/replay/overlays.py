"""The variables that are drawn on the maze."""

from typing import NamedTuple, get_args
from weakref import WeakKeyDictionary

from robosim.core.world.grid import Cell
from robosim.replay.calls import Frame
from robosim.replay.cells import Area
from robosim.replay.default_pins import DefaultPins
from robosim.replay.drawings import Drawings
from robosim.replay.entries import Drawing
from robosim.replay.legend import LegendEntry, Symbol
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.scopes import Scopes, Variable, attributes_of
from robosim.replay.values import Slot
from robosim.replay.views import Views

COLORS = 7
_USUAL_COLORS = {"values": 0, "arrows": 1, "sequence": 2, "heap": 2, "cell": 3, "direction": 3}
_COLOR_OF_SETS = 4


class Overlay(NamedTuple):
    variable: Variable
    drawing: Drawing
    color: int
    is_pinned: bool
    is_pointed: bool = False


class Overlays:
    """Keeps what it found last for one run. Get it from `overlays_of`."""

    def __init__(self, run_replay: RunReplay) -> None:
        sources = run_replay.recording.sources.values()
        uses_heaps = any("heapq" in text for text in sources)
        self.coordinates = run_replay.recording.coordinates
        self.drawings = Drawings(run_replay.index, uses_heaps, self.coordinates)
        self.scopes = Scopes(run_replay.index.values)
        self._default_pins = DefaultPins(run_replay.index, self.drawings)
        self.shows_arrows = True
        """A painter clears this while its cells are too small for arrows."""
        self.source_count = len(sources)
        self._colors: dict[str, int] = {}
        self._key: object = None
        self._pinned: list[Overlay] = []

    def pinned(self, run_replay: RunReplay, views: Views) -> list[Overlay]:
        event, frames = run_replay.state.moment.event, self.scopes.frames(run_replay)
        pins, index = views.variables.pinned, run_replay.index
        has_defaults = views.paint and not views.heat  # Tints would change the heat's colours.
        key = event, frames, dict(pins), has_defaults, len(index.chunks)
        if key == self._key:
            return self._pinned
        variables: dict[str, Variable] = {}
        for frame in frames:
            for variable in self.scopes.variables(frame, event):
                variables.setdefault(variable.name, variable)
        waiting = list(variables.values())
        for variable in waiting:
            if variable.name == "self" or _has_pinned_attribute(variable, pins):
                attributes = attributes_of(index.values, variable, event)
                variables.update({each.name: each for each in attributes})
                waiting += attributes
        names = self._default_pins.choose(waiting, event) if has_defaults else []
        self._key, self._pinned = key, []
        drawn_values = set()
        if table := self._table(run_replay, variables, frames, event):
            variable, whole = table
            drawn_values.add(self.drawings.of(variable, event))
            if pins.get(variable.name, has_defaults):
                color = self._color(variable.name, whole, [])
                self._pinned.append(Overlay(variable, whole, color, is_pinned=True))
                variables.pop(variable.name, None)
        for name in dict.fromkeys([*names, *pins]):
            if pins.get(name, True) and (found := variables.get(name)):
                drawing = self.drawings.of(found, event)
                if drawing and (name in pins or drawing not in drawn_values):
                    drawn_values.add(drawing)
                    color = self._color(name, drawing, self._pinned)
                    self._pinned.append(Overlay(found, drawing, color, is_pinned=True))
        if table and table[0].name not in pins and _is_covered(self._pinned, table[1]):
            del self._pinned[0]
        return self._pinned

    def _table(
        self, run_replay: RunReplay, variables: dict[str, Variable], frames: list[Frame], event: int
    ) -> tuple[Variable, Drawing] | None:
        """The table that a program searches is drawn even where the current call cannot see it."""
        recording, index = run_replay.recording, run_replay.index
        if not (recording.table_id and index.calls.frames and index.values.is_recorded(event)):
            return None
        name, frame = recording.table_name, (frames or index.calls.frames)[0]
        first = Variable(name, Slot(name, recording.table_id), frame)
        for variable in filter(None, (variables.get(name), first)):
            drawing = self.drawings.of_table(variable, event)
            if drawing and drawing.shape in ("values", "set"):
                return variable._replace(is_final=False), drawing
        return None

    def shown(self, run_replay: RunReplay, views: Views) -> list[Overlay]:
        """The pinned variables, and last the one under the pointer."""
        pinned, pointed = self.pinned(run_replay, views), views.variables.pointed
        if not (pointed and pointed[0] is run_replay and views.code):
            return pinned
        variable = pointed[1]
        drawing = self.drawings.of(variable, run_replay.state.moment.event)
        if drawing is None:
            return pinned
        others = [each for each in pinned if each.variable.name != variable.name]
        color = self._color(variable.name, drawing, others)
        return [*others, Overlay(variable, drawing, color, len(others) < len(pinned), True)]

    def _color(self, name: str, drawing: Drawing, others: list[Overlay]) -> int:
        """A variable keeps its colour, unless another that is drawn now has the same."""
        taken = {other.color for other in others}
        if name not in self._colors or (self._colors[name] in taken and len(taken) < COLORS):
            usual = _USUAL_COLORS.get(drawing.shape, _COLOR_OF_SETS)
            choices = [usual, *reversed(range(COLORS))]
            self._colors[name] = next((color for color in choices if color not in taken), usual)
        return self._colors[name]


def _has_pinned_attribute(variable: Variable, pins: dict[str, bool]) -> bool:
    return bool(pins) and any(name.startswith(f"{variable.name}.") for name in pins)


def _is_covered(overlays: list[Overlay], table: Drawing) -> bool:
    """Whether a table shows only floor, while another variable has values for the same cells."""
    with_values = [overlay for overlay in overlays if overlay.drawing.shape == "values"]
    is_plain = table.labels is not None and bool((table.labels == table.labels[:1]).all())
    return is_plain and len(with_values) > 1 and overlays[0].drawing is table


_OVERLAYS: WeakKeyDictionary[RunReplay, Overlays] = WeakKeyDictionary()


def overlays_of(run_replay: RunReplay) -> Overlays:
    known = _OVERLAYS.get(run_replay)
    recording = run_replay.recording
    made_from = len(recording.sources), recording.coordinates
    if known is None or (known.source_count, known.coordinates) != made_from:
        known = _OVERLAYS[run_replay] = Overlays(run_replay)
    return known


def variable_legend(run_replay: RunReplay, views: Views) -> list[LegendEntry]:
    """An entry with the symbol "variable" for each variable that is drawn now."""
    world = run_replay.index.world
    return variable_legend_in(run_replay, views, Area(0, 0, world.width, world.height))


def variable_legend_in(
    run_replay: RunReplay, views: Views, area: Area, robot_covers: bool = False
) -> list[LegendEntry]:
    """The same, for one area. With `robot_covers`, a figure on the robot's cell cannot be seen."""
    overlays = overlays_of(run_replay)
    covered = RobotView(run_replay.state, smooth=False).cell if robot_covers else None
    return [
        _legend_entry(overlay)
        for overlay in overlays.shown(run_replay, views)
        if (overlays.shows_arrows or overlay.drawing.shape != "arrows")
        and _can_be_seen(overlay.drawing, area, covered)
    ]


def _can_be_seen(drawing: Drawing, area: Area, covered: Cell | None) -> bool:
    x, y = drawing.x, drawing.y
    if not len(x):
        return False
    cell = pointed_at = Cell(int(x[0]), int(y[0]))
    if drawing.shape not in ("cell", "direction"):
        if area.holds(cell):
            return True
        in_columns = (x >= area.x) & (x < area.x + area.w)
        return bool((in_columns & (y >= area.y) & (y < area.y + area.h)).any())
    if drawing.steps:  # The arrow of a direction lies between two cells.
        pointed_at = Cell(cell.x + int(drawing.steps[0][0]), cell.y + int(drawing.steps[1][0]))
    return area.holds(cell) and covered not in (cell, pointed_at)


def _legend_entry(overlay: Overlay) -> LegendEntry:
    variable = overlay.variable
    text = variable.name
    if variable.is_final:
        text += " (final)"
    elif text in get_args(Symbol):  # Such as "frontier", which the legend may list already.
        text += " (variable)"
    return LegendEntry("variable", text, shape=overlay.drawing.shape, color=overlay.color)
