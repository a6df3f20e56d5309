"""What a teacher should know about a strategy that its score does not show."""

import ast
from functools import cache

from robosim.discovery.catalog import Catalog
from robosim.discovery.plugin import BUNDLED, DRIVE
from robosim.lab.submissions.programs import Program, parsed, start_of

_SOLVERS_OF_THE_MAP = ("shortest_path", "cheapest_path")


def flags(programs: list[Program]) -> list[str]:
    """Sentences about a strategy's file and the helpers that it imports."""
    notes = []
    for program in programs:
        if bundled := copied_strategy(program):
            notes.append(f"{program.name} is an unchanged copy of the bundled {bundled}.")
            continue
        notes += [
            f"{program.name} calls robot.map.{method}()."
            for method in _SOLVERS_OF_THE_MAP
            if method.encode() in program.source and _calls_method_of_map(method, program, programs)
        ]
        if b"plugins" in program.source and any(n.startswith(BUNDLED) for n in program.imports):
            notes.append(f"{program.name} imports a bundled strategy.")
    return notes


def _calls_method_of_map(method: str, program: Program, programs: list[Program]) -> bool:
    """A method of this name is the map's, unless it belongs to a module or a student's class."""
    nodes = [node for each in programs for node in each.nodes]
    if not any(map(_is_the_map, nodes)):
        return False
    classes = (node for node in nodes if isinstance(node, ast.ClassDef))
    is_own = any(getattr(each, "name", "") == method for node in classes for each in node.body)
    modules = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    variables = {
        ast.unparse(target)
        for node in nodes
        if isinstance(node, ast.Assign) and _is_the_map(node.value)
        for target in node.targets
    }
    for node in program.nodes:
        match node:
            case (
                ast.Attribute(value=owner, attr=name)
                | ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(value=name), *_])
            ) if name == method:
                text = ast.unparse(owner)
                is_other = is_own or text.partition(".")[0] in modules
                if _is_the_map(owner) or text in variables or not is_other:
                    return True
    return False


def _is_the_map(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "map"


def copied_strategy(program: Program) -> str | None:
    """The name of the bundled strategy of which this is an unchanged copy."""
    candidates = _bundled_strategies().get(_defined_names(program.tree))
    return candidates.get(_simplified_code(program.source)) if candidates else None


@cache
def _bundled_strategies() -> dict[frozenset[str], dict[str, str]]:
    """Names by simplified code. They are grouped by what they define, which is quick to compare."""
    found: dict[frozenset[str], dict[str, str]] = {}
    for plugin in Catalog().offering(DRIVE):
        if plugin.path and (plugin.module or "").startswith(BUNDLED):
            source = start_of(plugin.path)
            found.setdefault(_defined_names(parsed(source)), {})[_simplified_code(source)] = (
                plugin.name
            )
    return found


def _defined_names(tree: ast.Module | None) -> frozenset[str]:
    body = tree.body if tree else []
    return frozenset(n.name for n in body if isinstance(n, ast.FunctionDef | ast.ClassDef))


def _simplified_code(source: bytes) -> str:
    """The code without its comments, layout, docstrings, annotations, imports and main program."""
    tree = parsed(source)
    try:
        return ast.dump(_Simplifier().generic_visit(tree)) if tree else ""
    except RecursionError:
        return ""


class _Simplifier(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST | None:
        match node:
            case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
                return None
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                return None
            case ast.Expr(value=ast.Call(func=ast.Name(id="watch") | ast.Attribute(attr="watch"))):
                return None
            case ast.AnnAssign(target=target, value=value):
                return self.generic_visit(ast.Assign([target], value)) if value else None
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
        return self.generic_visit(node)
