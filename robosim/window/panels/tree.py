"""The recursion tree. Only the nodes that are in view are drawn."""

import math
from functools import partial

from robosim.core.world.grid import Cell
from robosim.replay.call_tree import CallTree, NodeState
from robosim.replay.calls import Frame
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import Color, mix, status_color
from robosim.window.drawing import fonts
from robosim.window.drawing.pen import Pen
from robosim.window.state.geometry import Box, Point, Target
from robosim.window.state.tree_view import SMALLEST_WITH_LABELS, TreeDrag, TreeView

_ALWAYS_CURRENT_UP_TO = 2000
"""While a run with more calls is loading, its tree is laid out again only when it has doubled."""


class TreePanel:
    def __init__(self) -> None:
        self.view = TreeView()
        self._tree: CallTree | None = None
        self._is_final = False
        self._followed: object = None

    def draw(self, pen: Pen, box: Box, replay: Replay, current: Frame | None) -> Cell | None:
        """Returns the cell of the call under the pointer."""
        tree, view = self._tree_of(replay.runs[0]), self.view
        if not (tree.height and box.w and box.h):
            return None
        view.fit(box, pen.unit, tree.width, tree.height)
        node = tree.node_of(current.call if current else None)
        if self._followed != (followed := (tree, node, box)):
            self._followed = followed
            view.show(tree.columns[node or 0], tree.levels[node or 0])
        painter = _TreePainter(pen, box, replay, tree, view, node)
        with pen.within(box):
            painter.draw()
        return painter.hovered

    def _tree_of(self, run_replay: RunReplay) -> CallTree:
        tree, count = self._tree, len(run_replay.index.calls.calls)
        if tree is None or (run_replay.run and not self._is_final):
            tree, self._is_final = CallTree(run_replay), run_replay.run is not None
        else:
            growth_needed = 1 if count <= _ALWAYS_CURRENT_UP_TO else 2
            if count > tree.call_count * growth_needed:
                tree = CallTree(run_replay)
        self._tree = tree
        return tree


class _TreePainter:
    """Draws the tree once."""

    def __init__(
        self, pen: Pen, box: Box, replay: Replay, tree: CallTree, view: TreeView, node: int | None
    ) -> None:
        self.hovered: Cell | None = None
        self._pen, self._box, self._replay = pen, box, replay
        self._tree, self._view, self._current = tree, view, node
        self._event = replay.runs[0].state.moment.event
        self._drag = TreeDrag(view)
        self._zoom = partial(view.zoom_at, pen.pointer)
        self._font = pen.font(12 * max(view.zoom, 0.85))

    def draw(self) -> None:
        tree, box, theme = self._tree, self._box, self._pen.theme
        self._pen.targets.append(Target(box, "tree", drag=self._drag.move, scroll=self._zoom))
        left, top = self._view.place((box.x, box.y))
        right, bottom = self._view.place((box.right, box.bottom))
        levels = range(max(0, math.floor(top)), min(tree.height, math.ceil(bottom) + 1))
        nodes = [node for level in levels for node in tree.nodes_between(level, left, right)]
        states = {node: tree.state(node, self._event) for node in nodes}
        for node in nodes:
            for child in (tree.first_children[node], tree.last_children[node]):
                self._draw_line_to(child, theme.raised, 1)
            self._draw_line_to(node, theme.raised, 1)
        for node, state in states.items():
            if state.status != "not begun":
                self._draw_line_to(node, theme.faint, 1)
        current = self._current
        branch = set() if current is None else {tree.ancestor(current, level) for level in levels}
        for node_on_branch in branch:
            if node_on_branch is not None:
                self._draw_line_to(node_on_branch, theme.path, 2)
        for node, state in states.items():
            self._draw_node(node, state, node in branch)

    def _center(self, node: int) -> Point:
        return self._view.pixel(self._tree.columns[node], self._tree.levels[node])

    def _draw_line_to(self, node: int, color: Color, thickness: int) -> None:
        """The line from a node's parent: down, across, and down again."""
        if node < 0 or (parent := self._tree.parents[node]) < 0:
            return
        pen, (x, y), (to_x, to_y) = self._pen, self._center(parent), self._center(node)
        width = pen(thickness) if self._view.zoom > 0.4 else 1
        x, to_x, middle = x - width // 2, to_x - width // 2, (y + to_y - width + 1) // 2
        pen.fill(Box(x, y, width, middle - y), color)
        pen.fill(Box(min(x, to_x), middle, abs(to_x - x) + width, width), color)
        pen.fill(Box(to_x, middle, width, to_y - middle), color)

    def _draw_node(self, node: int, state: NodeState, is_on_branch: bool) -> None:
        pen, tree, theme = self._pen, self._tree, self._pen.theme
        (across, down), (x, y) = self._view.pitch, self._center(node)
        count = len(tree.calls_in(node))
        label = self._label(node, state) if self._view.zoom >= SMALLEST_WITH_LABELS else ""
        w, h = max(2, round(across * 0.88)), max(2, round(down * 0.66))
        if label and len(tree.row(tree.levels[node])) == 1:
            w = max(w, fonts.width(label, self._font) + pen(12))
        box = Box(x - w // 2, y - h // 2, w, h)
        # A long label stays where it can be scrolled to.
        box = box._replace(x=max(box.x, min(self._box.x, self._view.pixel(-0.5, 0)[0])))
        left, top = max(box.x, self._box.x), max(box.y, self._box.y)
        right, bottom = min(box.right, self._box.right), min(box.bottom, self._box.bottom)
        if left >= right or top >= bottom:
            return
        visible = Box(left, top, right - left, bottom - top)

        color = theme.path if is_on_branch else status_color(state.status, theme)
        is_solid = node == self._current or state.status == "lost" or not label
        fill = color if is_solid else mix(theme.card, color, 0.28)
        text_color = theme.card if is_solid else theme.text
        if state.status == "not begun":
            fill, text_color = theme.card, theme.faint
        is_hovered = visible.holds(pen.pointer)
        # A node that stands for several calls has square corners.
        radius = 0 if count > 1 or not label else h / 2 / pen.unit
        pen.box(box, theme.text if is_hovered else color, radius)
        if label:
            pen.box(box.inset(pen(1)), fill, radius)
            pen.text(label, box, text_color, self._font, "center")
        if state.running and state.returned:
            status = tree.status(tree.calls_in(node)[state.running], self._event)
            part = box.cut_right(w * state.returned // count)[0].cut_bottom(max(1, h // 5))[0]
            pen.fill(part, status_color(status, theme))

        tip = ""
        if is_hovered:
            number = self._call_at(node, box, pen.pointer)
            tip = tree.describe(number, self._event)
            self.hovered = self._replay.world.cell_at(tree.call(number).cell)
        click = partial(self._drag.release, partial(self._seek, node, box))
        name = f"call {tree.calls_in(node)[0]}"
        pen.targets.append(
            Target(visible, name, tip, click, self._drag.move, self._zoom, cursor="hand")
        )

    def _label(self, node: int, state: NodeState) -> str:
        calls = self._tree.calls_in(node)
        if len(calls) == 1:
            return self._tree.label(calls[0])
        return f"{state.running}/{len(calls)}" if node == self._current else f"×{len(calls)}"

    def _call_at(self, node: int, box: Box, point: Point) -> int:
        """If a node stands for several calls, they go from its left edge to its right edge."""
        calls = self._tree.calls_in(node)
        share = min(max((point[0] - box.x) / max(1, box.w - 1), 0), 1)
        return calls[round(share * (len(calls) - 1))]

    def _seek(self, node: int, box: Box, point: Point) -> None:
        self._replay.to_call(self._tree.call(self._call_at(node, box, point)))
