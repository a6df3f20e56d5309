"""Explain why robosim cannot call the search in a student's file as a grid function."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from robosim.discovery.outline import (
    Outline,
    Statement,
    called_name,
    is_search,
    parameters_of,
    unknown_parameters,
)

_KNOWN_NAMES = (
    "maze, grid or board; x and y, row and col, r and c, or i and j; start; goal or end; and robot"
)
_EXAMPLE = "`def find_path(maze, start, goal):`"


class Problem(NamedTuple):
    line: int
    text: str


def problem_with_function(outline: Outline, name: str) -> Problem | None:
    """Why a function at the top level of the file cannot be called, if it cannot."""
    function = outline.functions[name]
    if unknown := unknown_parameters(function):
        noun, each = ("parameter", "it") if len(unknown) == 1 else ("parameters", "each")
        return Problem(
            function.lineno,
            f"robosim has no value for the {noun} {', '.join(map(repr, unknown))} of {name}. It"
            f" knows {_KNOWN_NAMES}. Rename {each}, or give it a default value, or write a"
            f" function with only the known parameters that calls {name}.",
        )
    if outline.takes_a_table(name) or "robot" in parameters_of(function):
        return None
    tables = sorted(_tables_in(outline, outline.definitions[name]) & outline.globals_read_by(name))
    found = f" It uses the global {' and the global '.join(map(repr, tables))}." if tables else ""
    return Problem(
        function.lineno,
        f"{name} cannot be given a maze.{found} Use the name maze, grid or board for a parameter,"
        " or for the global that it searches.",
    )


def problem_with_method(outline: Outline, name: str) -> Problem | None:
    """For a name such as `solve` or `Maze.solve`, if the file has such a method."""
    for statement in outline.definitions.values():
        for owner, method in _methods_of(statement):
            if name in (method.name, f"{owner}.{method.name}"):
                return Problem(
                    method.lineno,
                    f"{method.name} is a method of the class {owner}, and robosim cannot call a"
                    f" method. Write a function outside the class, such as {_EXAMPLE}, that uses"
                    f" {owner} and returns the list of the route's cells.",
                )
    return None


def problem_with_search(outline: Outline) -> Problem | None:
    """The problem with the last search of a table, in a file that has none that can be called."""
    if outline.likely_functions:
        return None
    # A loop at the top level may only read the maze, so the definitions come first.
    statements = sorted(outline.statements, key=lambda each: each.is_definition)
    problems = (problem for each in reversed(statements) for problem in _problems_in(outline, each))
    return next(problems, None)


def _problems_in(outline: Outline, statement: Statement) -> Iterator[Problem | None]:
    node = statement.node
    has_table = isinstance(node, ast.FunctionDef) and outline.takes_a_table(node.name)
    if not (has_table or _tables_in(outline, statement)):
        return
    if isinstance(node, ast.ClassDef):
        for owner, method in reversed(_methods_of(statement)):
            if _searches_without_a_robot(method):
                yield problem_with_method(outline, f"{owner}.{method.name}")
    elif not _searches_without_a_robot(node):
        return
    elif isinstance(node, ast.FunctionDef):
        yield problem_with_function(outline, node.name) or Problem(
            node.lineno, f"{node.name} returns nothing. Return the list of the route's cells."
        )
    elif not statement.is_definition:
        yield Problem(
            node.lineno,
            f"This loop is not in a function. Put the search into one, such as {_EXAMPLE}, that"
            " returns the list of the route's cells.",
        )


def _searches_without_a_robot(code: ast.AST) -> bool:
    """A loop that asks for input is a menu, and not a search."""
    nodes = list(ast.walk(code))
    uses_robot = any(isinstance(node, ast.Name) and node.id == "robot" for node in nodes)
    return any(map(is_search, nodes)) and not uses_robot and "input" not in map(called_name, nodes)


def _methods_of(statement: Statement) -> list[tuple[str, ast.FunctionDef]]:
    """Each method of a class, after the name of the class."""
    node = statement.node
    if not isinstance(node, ast.ClassDef):
        return []
    return [(node.name, each) for each in node.body if isinstance(each, ast.FunctionDef)]


def _tables_in(outline: Outline, statement: Statement) -> set[str]:
    """The `a` of each `a[b][c]` in a statement and its helpers, unless b or c is a constant."""
    tables = set()
    for node in (node for each in outline.with_helpers(statement) for node in each.nodes):
        match node:
            case ast.Subscript(value=ast.Subscript(value=table, slice=first), slice=second):
                if not isinstance(first, ast.Constant) and not isinstance(second, ast.Constant):
                    tables.add(ast.unparse(table))
    return tables
