"""How a grid function uses its table, read from its source."""

import ast
import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from robosim.discovery.outline import TABLE_NAMES, Outline

_AXIS = re.compile(r"(?:.*_|[a-z]|new|next|cur|curr|start)?([xy])(?:_.*|\d*)|.*[a-z]([XY])")


class CellUse(NamedTuple):
    """An expression such as `maze[y][x]`."""

    node: ast.Subscript
    first: ast.expr
    second: ast.expr

    @property
    def axes(self) -> str:
        """ "xy" for `maze[x][y]`, "yx" for `maze[y][x]`, with no letter for an unclear name."""
        return axis_of(self.first) + axis_of(self.second)


def axis_of(node: ast.AST) -> str:
    """ "x" for an expression such as `x + 1` or `new_x`, "y" likewise, or nothing."""
    names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
    axes = {(m[1] or m[2]).lower() for name in names if (m := _AXIS.fullmatch(name))}
    return axes.pop() if len(axes) == 1 else ""


def cell_use(node: ast.AST) -> CellUse | None:
    match node:
        case ast.Subscript(value=ast.Subscript(slice=first), slice=second):
            return CellUse(node, first, second)
    return None


class FunctionSource:
    """The source of a function and of its helpers. It is empty if the source is not known."""

    def __init__(self, outline: Outline, name: str) -> None:
        self.outline, self.name = outline, name
        known = name in outline.functions
        self.nodes = list(outline.nodes_of(name)) if known else []
        self.global_table = outline.global_table(name) if known else None
        self.functions = [node for node in self.nodes if isinstance(node, ast.FunctionDef)]
        uses = filter(None, map(cell_use, self.nodes))
        self.uses = sorted(uses, key=lambda use: (use.node.lineno, use.node.col_offset))
        self.writes_cells = not known or any(
            isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
            for node in self.nodes
        )

    @cached_property
    def x_is_the_row(self) -> bool:
        """Whether it writes `maze[x][y]`. Other tables count only if the maze does not tell."""
        of_maze = [use for use in self.uses if _is_of_the_maze(use) and len(use.axes) == 2]
        axes = [use.axes for use in of_maze or self.uses]
        return axes.count("xy") > axes.count("yx")

    @cached_property
    def constants(self) -> set[object]:
        """The constants that it mentions, itself or through global names."""
        names = self.outline.globals_read_by(self.name) if self.nodes else set()
        statements = (each for each in self.outline.statements if each.assigns & names)
        nodes = [*self.nodes]
        for statement in statements:
            if not statement.is_definition and not {n.lower() for n in statement.assigns} & {
                *TABLE_NAMES
            }:
                nodes += statement.nodes
        return {node.value for node in nodes if isinstance(node, ast.Constant)}


def _is_of_the_maze(use: CellUse) -> bool:
    return re.match(r"(maze|grid|board)\[", ast.unparse(use.node), re.IGNORECASE) is not None


function_source = lru_cache(maxsize=16)(FunctionSource)
