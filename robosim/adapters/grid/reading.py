"""How a grid function uses its table, read from its source."""

import ast
import builtins
import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from robosim.discovery.outline import TABLE_NAMES, Outline, called_name, is_search, parameters_of

_AXIS = re.compile(r"(?:.*_|[a-z]|new|next|cur|curr|start)?([xy])(?:_.*|\d*)|.*[a-z]([XY])")


class CellUse(NamedTuple):
    """An expression such as `maze[y][x]`."""

    node: ast.Subscript
    table: ast.expr
    first: ast.expr
    second: ast.expr

    @property
    def axes(self) -> str:
        """ "xy" for `maze[x][y]`, "yx" for `maze[y][x]`, with no letter for an unclear name."""
        return axis_of(self.first) + axis_of(self.second)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def axis_of(node: ast.AST) -> str:
    """ "x" for an expression such as `x + 1` or `new_x`, "y" likewise, or nothing."""
    axes = {(m[1] or m[2]).lower() for name in names_in(node) if (m := _AXIS.fullmatch(name))}
    return axes.pop() if len(axes) == 1 else ""


def cell_use(node: ast.AST) -> CellUse | None:
    match node:
        case ast.Subscript(value=ast.Subscript(value=table, slice=first), slice=second):
            return CellUse(node, table, first, second)
    return None


def is_bounds_test(node: ast.AST) -> bool:
    """Whether it compares a coordinate, and not the content of a cell."""
    if not isinstance(node, ast.Compare) or any(map(cell_use, ast.walk(node))):
        return False
    return isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE) or "range" in names_in(node)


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
    def may_search(self) -> bool:
        """False only if nothing in the source can lead from a cell to its neighbour."""
        if not self.nodes or self.outline.searches(self.name):
            return True
        names = self.outline.globals_read_by(self.name) - {self.global_table or "", *dir(builtins)}
        uses_other_code = any(self.outline.literal(name) is None for name in names)
        return uses_other_code or any(map(_may_find_a_neighbor, self.nodes))

    @cached_property
    def recursive_names(self) -> set[str]:
        return {function.name for function in self.functions if is_search(function)}

    @cached_property
    def arguments(self) -> list[tuple[str, ast.expr]]:
        """Each value that it passes to itself or to a helper, after the name of the parameter."""
        parameters = {function.name: parameters_of(function) for function in self.functions}
        arguments: list[tuple[str, ast.expr]] = []
        for node in self.nodes:
            if isinstance(node, ast.Call) and called_name(node) in parameters:
                arguments += zip(parameters[called_name(node)], node.args, strict=False)
                arguments += [(each.arg, each.value) for each in node.keywords if each.arg]
        return arguments

    @cached_property
    def maze_uses(self) -> list[CellUse]:
        """The uses of the maze itself, which a helper may take under another name."""
        other_names = {parameter for parameter, value in self.arguments if _is_the_maze(value)}
        return [
            u for u in self.uses if _is_the_maze(u.table) or ast.unparse(u.table) in other_names
        ]

    @cached_property
    def x_is_the_row(self) -> bool:
        """Whether it writes `maze[x][y]`. Other tables count only if the maze does not tell."""
        of_maze = [use for use in self.uses if _is_the_maze(use.table) and len(use.axes) == 2]
        axes = [use.axes for use in of_maze or self.uses]
        return axes.count("xy") > axes.count("yx")

    @cached_property
    def constants(self) -> set[object]:
        """The constants that it mentions, itself or through global names."""
        return {node.value for node in self.nodes_and_globals if isinstance(node, ast.Constant)}

    @cached_property
    def nodes_and_globals(self) -> list[ast.AST]:
        """Its nodes, and those of the statements that set its globals, apart from the maze."""
        names = self.outline.globals_read_by(self.name) if self.nodes else set()
        statements = (each for each in self.outline.statements if each.assigns & names)
        nodes = [*self.nodes]
        for statement in statements:
            if not statement.is_definition and not {n.lower() for n in statement.assigns} & {
                *TABLE_NAMES
            }:
                nodes += statement.nodes
        return nodes


def _may_find_a_neighbor(node: ast.AST) -> bool:
    match node:
        case ast.BinOp(left=left, op=ast.Sub()) if called_name(left) == "len":
            return False
        case ast.BinOp(op=sign) | ast.AugAssign(op=sign):
            return not isinstance(sign, ast.Mult)
        case ast.Slice(lower=lower, upper=upper):
            return bool(lower or upper)
        case ast.Name(id=name):
            return name in ("robot", "sum", "zip")
    return isinstance(node, ast.alias)


def _is_the_maze(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id.lower() in TABLE_NAMES


function_source = lru_cache(maxsize=16)(FunctionSource)
