"""Read a function from its script again, without running the script's main program."""

import ast
import io
import pickle
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from robosim.adapters.function.copies import Copier
from robosim.adapters.grid.loading import strategy_from_function, strategy_from_outline
from robosim.adapters.grid.top_level import asks_the_user, attributes_in, compiled
from robosim.core.running.drive import Strategy
from robosim.core.running.rules import Rules
from robosim.discovery.isolation import Importer, decode_source, read_source
from robosim.discovery.loading import mistake, reporting_failures
from robosim.discovery.outline import Outline, Statement, outline_of
from robosim.discovery.plugin import Plugin

_UNNAMED = "the strategy"
"""The global that holds a function which has no name. No variable of a script is called this."""


@dataclass(frozen=True)
class ScriptFunction:
    name: str
    """The global name that holds the function."""
    argument: int
    """Its position in the call of `watch`."""
    is_grid_function: bool
    earlier_calls: int
    """How many statements call `watch` before the one that is showing this function."""
    kept: dict[str, bytes] = field(hash=False, repr=False)
    """Copies of the globals that the main program set, such as the answers to `input`."""

    @classmethod
    def find(
        cls, function: object, is_grid: bool, argument: int, file: Path, text: str, copier: Copier
    ) -> Self | None:
        """None if the script's text does not say which function it is."""
        top_level, names, outline = copier.top_level, copier.globals, outline_of(text)
        if copier.name_of_source(top_level.f_code.co_filename) != str(file):
            return None
        ends = [each.node.end_lineno or 0 for each in _calls_of_watch(outline)]
        earlier_calls = sum(end < top_level.f_lineno for end in ends)
        outline = _until_call(outline, earlier_calls)
        set_by_main = _names_set_by_main_program(outline)
        holders = (n for n, value in names.items() if value is function and n not in set_by_main)
        name = next(holders, _UNNAMED)
        if name == _UNNAMED and not _assignment_of_argument(outline, argument):
            return None
        kept = {}
        for kept_name in set_by_main & names.keys():
            with suppress(Exception):  # The function does not use it, or its own copy had failed.
                kept[kept_name] = copier.copy(names[kept_name]).data
        return cls(name, argument, is_grid and name in outline.functions, earlier_calls, kept)

    def is_read_from_file(self, file: str, first_text: str) -> bool:
        """True once the file has changed, and always for a grid function.

        The globals of a grid function, such as `ROWS = len(maze)`, must be set again for each maze.
        """
        try:
            text = decode_source(read_source(file))
        except OSError:
            return False
        return self.is_grid_function or text.rstrip("\n") != first_text.rstrip("\n")

    def strategy(self, plugin: Plugin, importer: Importer, rules: Rules) -> Strategy:
        with reporting_failures(plugin):
            importer.compile_file(plugin.origin)
        outline = _until_call(outline_of(importer.sources[plugin.origin]), self.earlier_calls)
        namespace = vars(importer.new_module())
        still_kept = _names_set_by_main_program(outline) & self.kept.keys()
        with reporting_failures(plugin):
            kept = {name: pickle.loads(self.kept[name]) for name in still_kept}
        if self.is_grid_function:
            return strategy_from_outline(plugin, outline, self.name, namespace, rules, kept)
        namespace.update(kept)
        if self.name == _UNNAMED:
            nodes = [each.node for each in outline.statements]
            outline = Outline(
                ast.Module(nodes + _assignment_of_argument(outline, self.argument), [])
            )
        with reporting_failures(plugin), redirect_stdout(io.StringIO()):
            for statement in _needed_statements(outline, self.name, set(kept)):
                exec(compiled(statement, outline, plugin.origin), namespace)
        if self.name not in namespace:
            problem = f"it no longer has {self.name}. Close the window, and run the file again"
            raise mistake(plugin, None, problem)
        return strategy_from_function(namespace[self.name], rules, outline)


def _with_calls(outline: Outline, statement: Statement) -> list[Statement]:
    """A statement, and the definitions that running it calls, directly or through others."""
    found = [statement]
    if statement.is_definition:
        return found
    for each in found:
        called = (outline.definitions.get(name) for name in sorted(each.calls))
        found += [other for other in called if other and other not in found]
    return found


def _calls_of_watch(outline: Outline) -> list[Statement]:
    return [
        statement
        for statement in outline.statements
        if not statement.is_definition
        and any("watch" in p.calls | attributes_in(p) for p in _with_calls(outline, statement))
    ]


def _until_call(outline: Outline, earlier_calls: int) -> Outline:
    """The statements that have run, or begun to run, by the time of a call of `watch`."""
    statements, later_calls = outline.statements, _calls_of_watch(outline)[earlier_calls:]
    if later_calls:
        statements = statements[: statements.index(later_calls[0]) + 1]
    return Outline(ast.Module([each.node for each in statements], []))


def _assignment_of_argument(outline: Outline, position: int) -> list[ast.stmt]:
    """If the last statement is a plain call of `watch`: a statement that stores one argument."""
    match outline.statements[-1].node if outline.statements else None:
        case ast.Expr(ast.Call(ast.Name("watch") | ast.Attribute(attr="watch"), arguments)):
            is_plain = not any(isinstance(each, ast.Starred) for each in arguments)
            if is_plain and position < len(arguments):
                value = arguments[position]
                node = ast.Assign([ast.Name(_UNNAMED, ast.Store())], value, lineno=value.lineno)
                nodes: list[ast.stmt] = [ast.fix_missing_locations(ast.copy_location(node, value))]
                return [] if asks_the_user(Statement(nodes[0])) else nodes
    return []


def _main_program(outline: Outline) -> list[Statement]:
    asking = [
        statement
        for statement in outline.statements
        if not statement.is_definition and any(map(asks_the_user, _with_calls(outline, statement)))
    ]
    return asking + _calls_of_watch(outline)


def _names_set_by(outline: Outline, statement: Statement) -> set[str]:
    if statement.is_definition:
        return {name for name, each in outline.definitions.items() if each is statement}
    return {name for p in _with_calls(outline, statement) for name in p.assigns | p.changes}


def _names_set_by_main_program(outline: Outline) -> set[str]:
    return {name for each in _main_program(outline) for name in _names_set_by(outline, each)}


def _needed_statements(outline: Outline, name: str, kept: set[str]) -> list[Statement]:
    """The imports, and each statement that sets a name which the function needs."""
    main_program = _main_program(outline)
    others = [each for each in outline.statements if each not in main_program]
    needed = {each for each in others if each.is_import or "sys" in each.changes}
    while True:
        names = {name}.union(*(each.reads for each in needed)) - kept
        more = {each for each in others if _names_set_by(outline, each) & names} - needed
        if not more:
            return [each for each in others if each in needed]
        needed |= more
