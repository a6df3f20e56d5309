"""What the legend lists."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

import numpy as np

from robosim.core.world.grid import Mark
from robosim.replay import land, layers
from robosim.replay.cells import EXPLORED_TINT, FRONTIER_TINT, Area, CellView
from robosim.replay.clock import Clock
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import HEAT_STEPS, Views

Symbol = Literal[
    "start",
    "goal",
    "land",
    "explored",
    "frontier",
    "path",
    "shortest",
    "fog",
    "heat",
    "trail",
    "dead end",
    "known wall",
    "breakpoint",
    "variable",
    "tested wall",
]
"""In the order in which they are listed. Those that come and go most often are last."""

_KEPT_SECONDS, _KEPT_STEPS = 3, 12
_MAX_SAMPLES = 500
"""How many cells are read across the area. The limit keeps the cost of a frame low."""
_CELLS_AT_ONCE = 2_000


class LegendEntry(NamedTuple):
    symbol: Symbol
    text: str
    level: int = 0
    """The step of the heat map, or the level of land."""
    shape: str = ""
    color: int = 0
    """For a variable: how it is drawn, and the number of its colour."""
    is_far: bool = False
    """For a search: whether it has the stronger colours of tiny cells."""


class SteadyLegend:
    """While a replay plays, an entry stays for a while after it was last needed."""

    def __init__(self) -> None:
        self._last_needed: dict[tuple[Symbol, str], tuple[LegendEntry, float]] = {}

    def update(self, needed: list[LegendEntry], clock: Clock) -> list[LegendEntry]:
        """Returns what to list, given the entries for what is shown at this moment."""
        longest = max(_KEPT_STEPS, _KEPT_SECONDS * clock.speed)
        # An old entry is removed at once if a needed one has the same picture.
        pictures = {entry._replace(text="") for entry in needed}
        texts = {entry.text for entry in needed}
        self._last_needed = {
            key: (entry, time)
            for key, (entry, time) in self._last_needed.items()
            if clock.moving
            and 0 <= (clock.time - time) * clock.direction <= longest
            and (entry.text in texts or entry._replace(text="") not in pictures)
        } | {(entry.symbol, entry.text): (entry, clock.time) for entry in needed}
        entries = (entry for entry, _ in self._last_needed.values())
        return sorted(entries, key=lambda entry: get_args(Symbol).index(entry.symbol))


def _best_route_name(run_replay: RunReplay) -> str:
    if run_replay.index.path.all_goals:
        return "best tour"
    return "cheapest" if run_replay.index.world.costs else "shortest"


def _shows_fog(view: CellView, step: int, has_detail: bool) -> bool:
    if not view.views.fog:
        return False
    if not has_detail:
        return bool(np.any(view.overview(step).unseen == 1))
    # A page asks at every moment, so this stops at the first rows that have fog. It begins at the
    # bottom, because a robot usually starts at the top.
    x, y, w, h = view.area
    rows = max(1, _CELLS_AT_ONCE // max(1, w))
    parts = (Area(x, top, w, min(rows, y + h - top)) for top in reversed(range(y, y + h, rows)))
    return any(view._replace(area=part).under_fog().any() for part in parts)


def legend_entries(
    run_replay: RunReplay, views: Views, area: Area, has_detail: bool = True
) -> Iterator[LegendEntry]:
    """An entry for each thing that is drawn in an area of the maze now, except for variables.

    `has_detail` is false if the cells are so small that each has only one colour.
    """
    state, world = run_replay.state, run_replay.index.world
    moment, view, robot = state.moment, CellView(state, views, area), RobotView(state, smooth=False)
    step = max(area.w, area.h) // _MAX_SAMPLES + 1
    in_area = slice(area.y, area.y + area.h), slice(area.x, area.x + area.w)
    flags = state.layer(layers.FLAGS)[in_area]
    is_whole = (area.w, area.h) == (world.width, world.height)

    def in_view(layer: layers.Layer, mask: int, value: int) -> bool:
        """Whether the area has a cell with these bits. The world is known to have one."""
        return is_whole or bool((state.layer(layer)[in_area] & mask == value).any())

    shows_ends = run_replay.recording.shows_ends
    shows_search = views.paint and not views.heat
    shows_walls = views.paint and run_replay.shows_known_walls
    has_explored = moment.expanded and in_view(layers.SEARCH, EXPLORED_TINT, EXPLORED_TINT)
    has_frontier = moment.frontier and in_view(layers.SEARCH, EXPLORED_TINT, FRONTIER_TINT)
    has_path = moment.path_length and in_view(layers.FLAGS, layers.ON_PATH, layers.ON_PATH)
    has_trail = moment.moves > moment.path_length and (
        is_whole or ((flags & layers.TRAIL != 0) & (flags & layers.ON_PATH == 0)).any()
    )
    has_shortest = views.shortest and bool(view.best_route())
    if has_shortest and not is_whole:
        has_shortest = bool(np.any(view.overview(step).shortest == 1))
    marks = (flags[::step, ::step] & layers.MARK).tobytes()
    sees_every_goal = is_whole and not run_replay.index.path.all_goals
    has_goal = world.goals if sees_every_goal else len(view.goals())
    shown: list[tuple[Symbol, str, object]] = [
        ("start", "start", shows_ends and area.holds(world.start)),
        ("goal", "goal", shows_ends and has_goal),
        ("explored", "explored", shows_search and has_explored),
        ("frontier", "frontier", shows_search and has_frontier),
        ("path", "path", has_path),
        ("shortest", _best_route_name(run_replay), has_shortest),
        ("fog", "unseen", _shows_fog(view, step, has_detail)),
        ("trail", "trail", has_trail),
        ("dead end", "dead end", Mark.DEAD_END.code << layers.MARK_SHIFT in marks),
        (
            "known wall",
            "wall believed",
            shows_walls and state.layer(layers.KNOWN_WALLS)[in_area].any(),
        ),
        ("breakpoint", "breakpoint", any(map(area.holds, views.breakpoints.cells))),
        ("tested wall", "wall tested", area.holds(robot.cell) and robot.tested_walls()),
    ]
    for symbol, text, is_shown in shown:
        if is_shown:
            is_search = symbol in ("explored", "frontier")
            yield LegendEntry(symbol, text, is_far=is_search and not has_detail)
    if world.costs:
        for n, (level, costs) in enumerate(land.level_names(world).items()):
            yield LegendEntry("land", costs if n else f"cost {costs}", level)
    if views.heat and moment.moves:
        texts = {0: "1 visit", 1: "2", 3: f"{HEAT_STEPS[3]}+", 6: f"{HEAT_STEPS[6]}+"}
        yield from (LegendEntry("heat", text, step) for step, text in texts.items())
