"""What the statements of a student's file read, write and call, found without running them."""

import ast
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

TABLE_NAMES = ("maze", "grid", "board")
POSITION_NAMES = (("x", "y"), ("row", "col"), ("r", "c"), ("i", "j"))
PAIR_NAMES = ("start", "goal", "end")
COST_NAMES = ("costs", "weights")

_CHANGING_METHODS = {"append", "appendleft", "extend", "insert", "add", "update", "setdefault"}
_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def position_names(parameters: Iterable[str]) -> tuple[str, str] | None:
    """The two parameters that take the start, if there are such."""
    names = set(parameters)
    return next((pair for pair in POSITION_NAMES if names.issuperset(pair)), None)


def names_given(parameters: Iterable[str]) -> list[str]:
    """The parameters of a grid function for which robosim has a value."""
    names = list(parameters)
    known = {*TABLE_NAMES, *PAIR_NAMES, *COST_NAMES, "goals", "robot"}
    known |= {*(position_names(names) or ())}
    tables = [name for name in names if name in TABLE_NAMES]
    return [name for name in names if name in known and name not in tables[1:]]


def parameters_of(function: ast.FunctionDef) -> dict[str, ast.expr | None]:
    """Each parameter's name, with its default value."""
    arguments = function.args
    ordered = [*arguments.posonlyargs, *arguments.args]
    defaults = [*[None] * (len(ordered) - len(arguments.defaults)), *arguments.defaults]
    names = [argument.arg for argument in (*ordered, *arguments.kwonlyargs)]
    return dict(zip(names, [*defaults, *arguments.kw_defaults], strict=True))


def unknown_parameters(function: ast.FunctionDef) -> list[str]:
    """The parameters that have no default value, and for which robosim has no value."""
    parameters = parameters_of(function)
    given = names_given(parameters)
    return [name for name, default in parameters.items() if not default and name not in given]


def called_name(node: ast.AST) -> str:
    """The `f` of a call `f(...)`; nothing for any other node."""
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name
    return ""


def _root_name(node: ast.expr) -> str:
    """The `a` of `a.b[c]`."""
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


class Statement:
    """One statement at the top level of a file, and the global names that it uses."""

    def __init__(self, node: ast.stmt) -> None:
        self.node, self.nodes = node, list(ast.walk(node))
        self.is_definition = isinstance(node, _Definition)
        self.is_import = any(isinstance(each, ast.alias) for each in self.nodes)
        self.is_import &= not self.is_definition
        self.reads: set[str] = set()
        self.assigns: set[str] = set()
        self.changes: set[str] = set()
        """The names whose values it changes in place."""
        self.calls = set(filter(None, map(called_name, self.nodes)))
        declared: set[str] = set()
        for each in self.nodes:
            match each:
                case ast.Name(id=name, ctx=ast.Load()):
                    self.reads.add(name)
                case ast.Name(id=name) | ast.arg(arg=name):
                    self.assigns.add(name)
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if each is not node:
                    self.assigns.add(name)
                case ast.Global(names=names):
                    declared.update(names)
                case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                    self.changes.add(_root_name(each))
                case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                    if not self.is_definition or method.attr in _CHANGING_METHODS:
                        self.changes.add(_root_name(method))
        local = self._local_names() - declared
        self.reads -= local - self._names_in_defaults()
        self.assigns -= local
        self.changes -= local

    def _local_names(self) -> set[str]:
        if self.is_definition:
            return set(self.assigns)
        loops = [each.target for each in self.nodes if isinstance(each, ast.comprehension)]
        return {n.id for target in loops for n in ast.walk(target) if isinstance(n, ast.Name)}

    def _names_in_defaults(self) -> set[str]:
        """In `def f(goal=goal)`, the second `goal` is a global."""
        if not isinstance(self.node, ast.FunctionDef):
            return set()
        defaults = filter(None, parameters_of(self.node).values())
        return {n.id for default in defaults for n in ast.walk(default) if isinstance(n, ast.Name)}


class Outline:
    """The top-level statements of a file."""

    def __init__(self, tree: ast.Module) -> None:
        body = [each for node in tree.body for each in _without_main_test(node)]
        self.statements = [Statement(node) for node in body]
        self.definitions = {
            each.node.name: each for each in self.statements if isinstance(each.node, _Definition)
        }
        self.functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}

    def with_helpers(self, statement: Statement) -> list[Statement]:
        """A statement, and all the definitions that it uses, directly or through others."""
        found = [statement]
        for each in found:
            used = (self.definitions.get(name) for name in sorted(each.reads))
            found += [helper for helper in used if helper and helper not in found]
        return found

    def nodes_of(self, function: str) -> Iterator[ast.AST]:
        """Every node of a function and of its helpers."""
        for statement in self.with_helpers(self.definitions[function]):
            yield from statement.nodes

    def globals_read_by(self, function: str) -> set[str]:
        helpers = self.with_helpers(self.definitions[function])
        return {name for each in helpers for name in each.reads} - self.definitions.keys()

    def global_table(self, function: str) -> str | None:
        """The global name under which a function, or one of its helpers, looks for the maze."""
        names = sorted(self.globals_read_by(function))
        return next((n for table in TABLE_NAMES for n in names if n.lower() == table), None)

    def literal(self, name: str) -> object:
        """The plain value that the file assigns to a name, or None."""
        for statement in self.statements:
            node = statement.node
            if isinstance(node, ast.Assign | ast.AnnAssign) and name in statement.assigns:
                with suppress(ValueError, TypeError):
                    value = ast.literal_eval(node.value or "None")
                    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
                    if isinstance(target, ast.Tuple | ast.List):
                        return dict(zip(map(ast.unparse, target.elts), value, strict=True)).get(
                            name
                        )
                    return value
        return None

    def takes_a_table(self, function: str) -> bool:
        parameters = parameters_of(self.functions[function])
        return not parameters.keys().isdisjoint(TABLE_NAMES) or bool(self.global_table(function))

    def searches(self, function: str) -> bool:
        """Whether a function or a helper has a search's loop, or calls itself in any way."""
        helpers = self.with_helpers(self.definitions[function])
        return any(map(is_search, self.nodes_of(function))) or any(
            each in self.with_helpers(self.definitions[name])
            for each in helpers
            for name in each.calls & self.functions.keys()
        )

    @property
    def reads_costs(self) -> bool:
        """Whether it calls the robot's or the world's methods for costs."""
        nodes = [node for statement in self.statements for node in statement.nodes]
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        methods = {each.attr for each in called if isinstance(each, ast.Attribute)}
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        return not (methods - own).isdisjoint(("cost", "cost_table", "cheapest_path"))

    @cached_property
    def likely_functions(self) -> list[str]:
        """The functions that look like searches of a maze, and that robosim is able to call."""
        searches = list(filter(self.searches, self.functions))
        likely = list(filter(self._is_likely, searches))
        if likely or any(unknown_parameters(self.functions[name]) for name in searches):
            return likely
        return [n for n in self.functions if self._loops_from_the_start(n) and self._is_likely(n)]

    @cached_property
    def evident_function(self) -> str | None:
        """The one likely function to grade, if there is no doubt."""
        names = self.likely_functions
        names = [name for name in names if self._takes_the_start(name)] or names
        outermost = [
            name
            for name in names
            if not any(name in self.definitions[other].reads for other in names if other != name)
        ]
        return outermost[0] if len(outermost) == 1 else None

    def _takes_the_start(self, name: str) -> bool:
        parameters = parameters_of(self.functions[name])
        return "start" in parameters or position_names(parameters) is not None

    def _loops_from_the_start(self, name: str) -> bool:
        """A search may also repeat a fixed number of times, or leave the work to a library."""
        has_an_end = not parameters_of(self.functions[name]).keys().isdisjoint(PAIR_NAMES)
        loops = any(isinstance(node, ast.For) for node in self.nodes_of(name))
        return has_an_end and loops and self._returns_a_value(name)

    def _returns_a_value(self, name: str) -> bool:
        return any(isinstance(n, ast.Return) and n.value for n in self.definitions[name].nodes)

    def _is_likely(self, name: str) -> bool:
        if unknown_parameters(self.functions[name]) or not self.takes_a_table(name):
            return False
        return self._returns_a_value(name) or self._takes_the_start(name)


def _without_main_test(node: ast.stmt) -> list[ast.stmt]:
    """The statements under `if __name__ == "__main__":` count as top-level ones."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        return node.body
    return [node]


def is_search(node: ast.AST) -> bool:
    """Whether it is a recursive function, a `while` loop, or a `for` loop over a growing list."""
    match node:
        case ast.FunctionDef(name=name):
            called = (ast.unparse(n.func) for n in ast.walk(node) if isinstance(n, ast.Call))
            return not {name, f"self.{name}"}.isdisjoint(called)
        case ast.For(iter=ast.Name(id=name) | ast.Call(args=[ast.Name(id=name)])):
            return name in map(name_added_to, ast.walk(node))
    return isinstance(node, ast.While)


def name_added_to(node: ast.AST) -> str:
    """The `a` of `a.append(b)`, `a += b` and the like; nothing for any other node."""
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method)):
            return name if method in _CHANGING_METHODS else ""
        case ast.AugAssign(target=ast.Name(id=name), op=ast.Add()):
            return name
    return ""


@lru_cache(maxsize=16)
def outline_of(source: bytes | str) -> Outline:
    """The outline is empty if the source is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return Outline(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Outline(ast.Module([], []))


def outline_of_file(path: Path) -> Outline:
    """The outline is empty if the file cannot be read."""
    try:
        return outline_of(path.read_bytes())
    except OSError:
        return outline_of(b"")
