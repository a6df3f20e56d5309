"""Run only the top-level code that a grid function needs, with robosim's maze as the file's own.

A student's file usually builds a maze, calls the solver and prints, and it may ask for input. None
of that is wanted here. But `ROWS = len(maze)` and `visited = ...` must be run, for the new maze.
"""

import ast
import re
from functools import lru_cache
from types import CodeType

from robosim.adapters.grid.reading import FunctionSource
from robosim.discovery.outline import TABLE_NAMES, Outline, Statement, called_name, parameters_of

_PREFIX = r"(?:(?:maze|grid|board|num|n|max)_?)?"
_SIZES = {
    "rows": re.compile(rf"{_PREFIX}(rows?|height)|h|r|row_count", re.IGNORECASE),
    "columns": re.compile(rf"{_PREFIX}(cols?|columns?|width)|w|c|m|col_count", re.IGNORECASE),
    "side": re.compile(rf"{_PREFIX}size|n", re.IGNORECASE),
}
_OF_A_MAIN_PROGRAM = {"argv", "stdin", "parse_args", "exit", "mainloop", "done", "exitonclick"}
_END = re.compile(
    r"(?:(start)|goal|end|exit|target|finish)(?:_?(x|y|row|col|r|c)|_pos|_cell)?", re.IGNORECASE
)


class TopLevel:
    def __init__(self, source: FunctionSource, file: str) -> None:
        self._outline, self._name = source.outline, source.name
        self._statements = self._outline.statements
        self.table_names = self._table_names(source)
        """The global names that are given the table."""
        self.roles: dict[str, str] = {}
        """The global constants that are given other values: "rows", "goal", "start x" and so on."""
        self.left_out: dict[str, int] = {}
        """The names that the function needs, but that only the main program sets; and where."""
        needed = self._needed_statements()
        given = self.table_names | self.roles.keys()
        early = next((n for n, each in enumerate(needed) if self._uses(each) & given), len(needed))
        self.before_the_maze = [compiled(each, self._outline, file) for each in needed[:early]]
        self.after_the_maze = [compiled(each, self._outline, file) for each in needed[early:]]

    def _table_names(self, source: FunctionSource) -> set[str]:
        if source.global_table:
            return {source.global_table}
        parameters = list(parameters_of(self._outline.functions[self._name]))
        passed = {
            argument.id
            for statement in self._outline.statements
            if not statement.is_definition
            for node in statement.nodes
            if isinstance(node, ast.Call) and called_name(node) == self._name
            for parameter, argument in zip(parameters, node.args, strict=False)
            if parameter in TABLE_NAMES and isinstance(argument, ast.Name)
        }
        assigned = {name for each in self._statements for name in each.assigns}
        return passed or {name for name in assigned if name.lower() in TABLE_NAMES}

    def _needed_statements(self) -> list[Statement]:
        """Start from the function, and add each statement that sets a name that is needed."""
        needed_names, kept = {self._name}, set[Statement]()
        looked_at: set[str] = set()
        for statement in self._statements:
            sets_path = "sys" in statement.changes and "path" in attributes_in(statement)
            if (statement.is_import or sets_path) and not self._is_main_program(statement):
                kept.add(statement)
                needed_names |= statement.reads
        while new := needed_names - looked_at - self.table_names:
            name = min(new)
            looked_at.add(name)
            if role := self._role_of(name):
                self.roles[name] = role
                continue
            for statement in self._outline.statements:
                if name not in self._names_set_by(statement):
                    continue
                if self._is_main_program(statement):
                    self.left_out.setdefault(name, statement.node.lineno)
                else:
                    kept.add(statement)
                    needed_names |= statement.reads
        if "columns" in self.roles.values():  # Beside M, the name N means the number of rows.
            self.roles = {n: "rows" if role == "side" else role for n, role in self.roles.items()}
        return [each for each in self._statements if each in kept]

    def _uses(self, statement: Statement) -> set[str]:
        return self._names_set_by(statement).union(
            *(each.reads for each in self._outline.with_helpers(statement))
        )

    def _names_set_by(self, statement: Statement) -> set[str]:
        if statement.is_definition:
            return {name for name, each in self._outline.definitions.items() if each is statement}
        parts = self._outline.with_helpers(statement)
        return {name for each in parts for name in each.assigns | each.changes}

    def _is_main_program(self, statement: Statement) -> bool:
        """Whether it calls the function, asks for input, or builds the file's own maze."""
        if statement.is_definition:
            return False
        parts = self._outline.with_helpers(statement)
        return bool(
            any(each.calls & {self._name, "watch"} or asks_the_user(each) for each in parts)
            or "watch" in attributes_in(statement)
            or self._names_set_by(statement) & self.table_names
        )

    def _role_of(self, name: str) -> str | None:
        """What a global such as `N = 6` or `GOAL = (4, 5)` says about the file's own maze."""
        setters = [each for each in self._outline.statements if name in self._names_set_by(each)]
        if not setters or name in self._outline.definitions:
            return None
        value = self._outline.literal(name)
        is_left_out = all(map(self._is_main_program, setters))
        if end := _END.fullmatch(name):
            role, part = "start" if end[1] else "goal", (end[2] or "").lower()
            if part:
                return f"{role} {part[0]}"
            is_pair = isinstance(value, tuple | list) and [*map(type, value)] == [int, int]
            if is_pair or is_left_out or self._is_assigned_a_pair(setters[0]):
                return f"{role} list" if isinstance(value, list) else role
        role_of_size = next((role for role, words in _SIZES.items() if words.fullmatch(name)), None)
        if is_left_out or type(value) is not int or value < 2:
            return role_of_size if is_left_out else None
        for own in map(self._outline.literal, self.table_names):
            if isinstance(own, list) and own and isinstance(own[0], list | str):
                sizes = {len(own): "rows", len(own[0]): "columns"}
                if role_of_size and len(sizes) == 2:
                    return sizes.get(value)
                return role_of_size if value in sizes else None
        return role_of_size

    def _is_assigned_a_pair(self, statement: Statement) -> bool:
        """As in `GOAL = (N - 1, N - 1)`."""
        match statement.node:
            case ast.Assign(targets=[ast.Name()], value=ast.Tuple(elts=[first, _])):
                return not isinstance(first, ast.Constant) or type(first.value) is int
        return False


def compiled(statement: Statement, outline: Outline, file: str) -> CodeType:
    nodes = (each.node for each in outline.statements if each is not statement)
    future = [n for n in nodes if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    body = [*(n for n in future if n.lineno < statement.node.lineno), statement.node]
    return compile(ast.Module(body, []), file, "exec", dont_inherit=True)


def asks_the_user(statement: Statement) -> bool:
    """Whether it reads input or arguments, waits in a window of its own, or ends the program."""
    return bool(
        statement.calls & {"input", "exit", "quit"} or attributes_in(statement) & _OF_A_MAIN_PROGRAM
    )


def attributes_in(statement: Statement) -> set[str]:
    return {node.attr for node in statement.nodes if isinstance(node, ast.Attribute)}


top_level_of = lru_cache(maxsize=16)(TopLevel)
