"""Follow how the pinned variables look in each cell."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from robosim.core.world.model import World
from robosim.page.looks import Layer, look_of, variable_look
from robosim.page.maze_cells import CellLooks
from robosim.replay import overlay_cells
from robosim.replay.cells import Area
from robosim.replay.entries import Drawing
from robosim.replay.layers import Ints
from robosim.replay.overlay_cells import LABEL, MARK, ORDER
from robosim.replay.overlays import Overlay

_WORK_OF_A_LOOK = 50
"""Finding a cell's new look takes about as long as reading this many cells of a drawing."""
_MAX_CELLS_WITH_ORDER = 2_500
"""A larger world does not number the cells of a queue, because each step changes every number."""

_Key = tuple[str, Layer]
"""A variable's name, and how it is drawn."""


def shows_queue_order(world: World) -> bool:
    return len(world.cells) <= _MAX_CELLS_WITH_ORDER


class _VariableTable:
    """The three numbers that one variable has in each cell of the world."""

    def __init__(self, world: World) -> None:
        self._area = Area(0, 0, world.width, world.height)
        self.numbers: Ints = np.zeros((3, len(world.cells)), np.int32)
        self._shows_queue_order = shows_queue_order(world)
        self.drawing: Drawing | None = None
        self.cells: Ints = np.zeros(0, np.intp)
        self._rows_in_use: set[int] = set()

    def show(self, drawing: Drawing | None) -> Ints:
        """Returns the cells that have changed."""
        cells, rows = self._entries(drawing) if drawing else (self.cells[:0], {})
        changed = []
        for number in rows.keys() | self._rows_in_use:
            row = self.numbers[number]
            before = row[cells]
            row[self.cells] = 0
            row[cells] = rows.get(number, 0)
            changed.append(cells[row[cells] != before])
        # Each cell of a drawing has a mark.
        changed.append(self.cells[self.numbers[MARK][self.cells] == 0])
        self.drawing, self.cells, self._rows_in_use = drawing, cells, set(rows)
        return np.concatenate(changed)

    def _entries(self, drawing: Drawing) -> tuple[Ints, dict[int, Ints | int]]:
        """The cells of a drawing, and those of its three rows of numbers that it uses."""
        area = self._area
        if drawing.order and self._shows_queue_order:
            y, x, numbers = overlay_cells.entries(drawing, area, overlay_cells.CORNERS_FROM)
            rows = dict(enumerate(numbers))
        else:
            y, x, rows = drawing.y, drawing.x, {MARK: overlay_cells.marks(drawing, slice(None))}
            if drawing.labels is not None:
                rows[LABEL] = drawing.labels
        return (y * area.w + x).astype(np.intp), rows


class VariableLooks:
    def __init__(self, world: World, cells: CellLooks, label_text: Callable[[int], str]) -> None:
        self._world, self._cells, self._label_text = world, cells, label_text
        self.looks: list[list[Any] | None] = [None]
        """Each is the number of a style, and then the texts that the style places in the cell."""
        self.styles: list[list[Any]] = []
        """Each is from `variable_look`. In place of a text, it has its position in a look."""
        self._style_numbers: dict[object, int] = {}
        self.work = 0
        """How many cells have been handled."""
        self._look_numbers: dict[object, int] = {}
        self._tables: dict[_Key, _VariableTable] = {}
        self._shown: list[_Key] = []
        self._far_order: list[_Key] = []
        self._shown_looks: dict[int, int] = {}

    def changes(self, overlays: list[Overlay], changed_cells: Iterable[int]) -> dict[int, int]:
        """The new look of each cell in which the variables look different from the last call.

        `changed_cells` are those in which something else has changed.
        """
        drawings: dict[_Key, Drawing] = {
            (each.variable.name, (each.drawing.shape, each.color)): each.drawing
            for each in overlays
            if each.drawing.shape not in overlay_cells.FIGURES
        }
        maybe_changed = {cell for cell in changed_cells if self._shown_looks.get(cell)}
        maybe_changed.update(self._show(drawings))
        if not maybe_changed:
            return {}
        self.work += _WORK_OF_A_LOOK * len(maybe_changed)
        cells = np.array(sorted(maybe_changed))
        columns = [self._tables[key].numbers[:, cells].T for key in self._shown]
        contents = np.column_stack([*columns, self._cells.underneath(cells)]).tolist()
        changed = {}
        for cell, content in zip(cells.tolist(), contents, strict=True):
            number = self._look_number(content)
            if number != self._shown_looks.get(cell, 0):
                changed[cell] = self._shown_looks[cell] = number
        return changed

    def _show(self, drawings: dict[_Key, Drawing]) -> list[int]:
        """Returns the cells that may look different now."""
        shown, maybe_changed = list(drawings), []
        for key in dict.fromkeys([*self._shown, *shown]):
            if key not in self._tables:
                self._tables[key] = _VariableTable(self._world)
            table = self._tables[key]
            if table.drawing is not drawings.get(key):
                maybe_changed += table.show(drawings.get(key)).tolist()
                self.work += len(table.cells)
        layers = [(look_of(layer), drawing) for (_, layer), drawing in drawings.items()]
        far_order = [shown[n] for n in overlay_cells.far_order(layers)]
        for key in _reordered(self._shown, shown) + _reordered(self._far_order, far_order):
            maybe_changed += self._tables[key].cells.tolist()
        self._shown, self._far_order = shown, far_order
        return maybe_changed

    def _look_number(self, content: list[int]) -> int:
        """Only the variables that are in the cell count, so others can come and go."""
        present = [n for n in range(len(self._shown)) if content[3 * n + MARK]]
        if not present:
            return 0
        keys = [self._shown[n] for n in present]
        layers = tuple(layer for _, layer in keys)
        numbers = (*(each for n in present for each in content[3 * n : 3 * n + 3]), content[-1])
        far_layers = [keys.index(key) for key in self._far_order if key in keys]
        far_layer = far_layers[-1] if far_layers else None
        look = layers, numbers, far_layer
        if look not in self._look_numbers:
            self._look_numbers[look] = len(self.looks)
            self.looks.append(self._new_look(*look))
        return self._look_numbers[look]

    def _new_look(
        self, layers: tuple[Layer, ...], numbers: tuple[int, ...], far_layer: int | None
    ) -> list[Any]:
        """Most looks differ only in their texts, so they share a style. That keeps a page small."""
        texts, content = [], list(numbers)
        for n in range(len(layers)):
            for at, text_of in ((3 * n + LABEL, self._label_text), (3 * n + ORDER, str)):
                if numbers[at]:
                    texts.append(text_of(numbers[at]))
                    content[at] = len(texts)
        style = layers, tuple(content), far_layer
        if style not in self._style_numbers:
            self._style_numbers[style] = len(self.styles)
            self.styles.append(variable_look(*style, str, self._world.costs is not None))
        return [self._style_numbers[style], *texts]


def _reordered(before: list[_Key], after: list[_Key]) -> list[_Key]:
    """The keys that are in both lists, but at different positions among those keys."""
    old, new = [key for key in before if key in after], [key for key in after if key in before]
    return [key for key, other in zip(old, new, strict=True) if key != other]
