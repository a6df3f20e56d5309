"""The changes to one run's maze from each moment to the next, for the page's script to paint."""

from typing import Any

import numpy as np

from robosim.page.looks import DETAIL_SIZES, THEMES, theme_data
from robosim.page.maze_cells import CellLooks
from robosim.page.maze_variables import VariableLooks
from robosim.replay import figures, overlay_cells
from robosim.replay.captions import OWN_COORDINATES
from robosim.replay.cells import STRATEGY_LABELS_FROM, Area
from robosim.replay.overlays import Overlay, overlays_of
from robosim.replay.run_replay import RunReplay
from robosim.replay.views import Views

Figure = tuple[str, int, int, int, int, int]
"""Something that a variable draws on top of the cells: its shape, colour, x, y, dx and dy."""


class MazeChanges:
    """Seek the replay forwards, and call `capture` at each moment. Then call `data`.

    The state of the maze is a list of numbers, each of which is in a "slot". There is a slot for
    each cell's look, then one for the look of the variables in each cell, and then one for each
    figure, which holds 1 while the figure is shown. A change gives a slot a new number.
    """

    def __init__(self, run_replay: RunReplay, views: Views) -> None:
        self._run_replay, self._views = run_replay, views
        self._world = run_replay.index.world
        self._overlays = overlays_of(run_replay)
        self._cells = CellLooks(run_replay, views)
        self._variables = VariableLooks(
            self._world, self._cells, self._overlays.drawings.label_text
        )
        self._pinned: list[Overlay] = []
        self._figure_numbers: dict[Figure, int] = {}
        self._shown_figures: set[Figure] = set()
        self._long_arrows: dict[str, tuple[object, list[list[int]]]] = {}
        self._counts: list[int] = []
        self._slots: list[int] = []
        self._values: list[int] = []

    @property
    def change_count(self) -> int:
        return len(self._slots)

    @property
    def variable_work(self) -> int:
        """The effort spent on pinned variables so far, as a number of cells."""
        return self._variables.work

    def capture(self, with_variables: bool) -> None:
        """Add the present moment. Without variables, it shows none on the maze."""
        changes, size = self._cells.changes(), len(self._world.cells)
        pinned = self._overlays.pinned(self._run_replay, self._views) if with_variables else []
        is_unchanged = _appearances(pinned) == _appearances(self._pinned)
        self._pinned = pinned
        if (changes and pinned) or not is_unchanged:
            looks = self._variables.changes(pinned, changes)
            changes.update({size + cell: look for cell, look in looks.items()})
        if not is_unchanged:
            shown = self._figures_of(pinned)
            for figure in sorted(shown ^ self._shown_figures):
                number = self._figure_numbers.setdefault(figure, len(self._figure_numbers))
                changes[2 * size + number] = int(figure in shown)
            self._shown_figures = shown
        self._counts.append(len(changes))
        self._slots += changes
        self._values += changes.values()

    def data(self) -> dict[str, Any]:
        """What `MazeView` in `static/maze.js` takes."""
        world, ringed = self._world, []
        if self._run_replay.recording.shows_ends:
            goals = sorted(world.goals) if len(world.goals) <= figures.MAX_RINGED_GOALS else []
            ringed = [world.index(cell) for cell in (world.start, *goals)]
        y_counts_up = self._run_replay.recording.coordinates.y_counts_up
        return {
            "width": world.width,
            "height": world.height,
            "thin": world.thin,
            "ownCoordinates": OWN_COORDINATES if y_counts_up else "",
            "costs": list(world.costs or ()),
            "landMarksFrom": figures.LAND_MARKS_FROM,
            "strategyLabelsFrom": STRATEGY_LABELS_FROM,
            "themes": {name: theme_data(theme) for name, theme in THEMES.items()},
            "detailSizes": DETAIL_SIZES,
            "tiles": self._cells.tiles,
            "cellLooks": self._cells.looks,
            "variableLooks": self._variables.looks,
            "variableStyles": self._variables.styles,
            "figures": list(self._figure_numbers),
            "ringed": ringed,
            "first": self._cells.first,
            "counts": self._counts,
            "slotSteps": np.diff(np.array(self._slots, np.int64), prepend=0).tolist(),
            "values": self._values,
        }

    def _figures_of(self, pinned: list[Overlay]) -> set[Figure]:
        shown: set[Figure] = set()
        for overlay in pinned:
            drawing, color = overlay.drawing, overlay.color
            if drawing.shape == "arrows":
                arrows = self._long_arrows_of(overlay)
                shown.update(("arrow", color, x, y, dx, dy) for x, y, dx, dy in arrows)
            elif drawing.shape in overlay_cells.FIGURES and len(drawing.x):
                dx, dy = (int(step[0]) for step in drawing.steps) if drawing.steps else (0, 0)
                shown.add((drawing.shape, color, int(drawing.x[0]), int(drawing.y[0]), dx, dy))
        return shown

    def _long_arrows_of(self, overlay: Overlay) -> list[list[int]]:
        """They are found again only when the variable's drawing has changed."""
        name, size = overlay.variable.name, (self._world.width, self._world.height)
        drawing, arrows = self._long_arrows.get(name, (None, []))
        if drawing is not overlay.drawing:
            arrows = overlay_cells.long_arrows(overlay.drawing, Area(0, 0, *size), *size)
            self._long_arrows[name] = overlay.drawing, arrows
        return arrows


def _appearances(overlays: list[Overlay]) -> list[object]:
    """All that matters for how some variables are drawn."""
    return [(each.variable.name, each.drawing, each.color) for each in overlays]
