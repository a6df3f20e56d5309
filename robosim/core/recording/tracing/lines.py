"""Read a file's source, to find the places in each line that could change an object."""

import ast
import builtins
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from robosim.core.recording.tracing.changes import (
    UNSAFE_BUILTINS,
    FunctionCall,
    MethodCall,
    PassedMethod,
    Place,
    Target,
)
from robosim.core.recording.tracing.containers import CHANGING_METHODS
from robosim.core.recording.tracing.expressions import reader_of

_BLOCKS = (ast.stmt, ast.excepthandler, ast.match_case)


class LineFacts(NamedTuple):
    places: tuple[Place, ...]
    names: frozenset[str]
    """Every name in the line."""


class _FileNames(NamedTuple):
    harmless_builtins: set[str]
    """The built-in functions that change no object, and that the file does not replace."""
    fixed: set[str]
    """The names that one `def`, `class` or `import` gives a value, and nothing else does."""

    @classmethod
    def of(cls, tree: ast.AST) -> "_FileNames":
        defined: Counter[str] = Counter()
        assigned = set()
        for node in ast.walk(tree):
            match node:
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    assigned.add(name)
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                    defined[name] += 1
                case ast.alias(name=name, asname=alias):
                    defined[alias or name] += 1
        harmless = set(vars(builtins)) - UNSAFE_BUILTINS - assigned - set(defined)
        fixed = {name for name, times in defined.items() if times == 1} - assigned
        return cls(set() if "*" in defined else harmless, fixed)


def facts_of_lines(source: str) -> dict[int, LineFacts]:
    """Lines that can change no object are left out. All the lines of a statement are alike."""
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(source)
    names = _FileNames.of(tree)
    blocks_of_line: dict[int, list[ast.AST]] = defaultdict(list)
    for block in ast.walk(tree):
        if isinstance(block, _BLOCKS):
            for line in _lines_of(block):
                blocks_of_line[line].append(block)
    known: dict[tuple[ast.AST, ...], LineFacts] = {}
    for blocks in map(tuple, blocks_of_line.values()):
        if blocks not in known:
            known[blocks] = _facts_of(blocks, names)
    facts = {line: known[tuple(blocks)] for line, blocks in blocks_of_line.items()}
    return {line: found for line, found in facts.items() if found.places}


def _own_nodes(block: ast.AST) -> Iterator[ast.AST]:
    """A statement and its expressions, without the statements of its body."""
    yield block
    for child in ast.iter_child_nodes(block):
        if not isinstance(child, _BLOCKS):
            yield from ast.walk(child)


def _lines_of(block: ast.AST) -> range:
    _, *inside = nodes = list(_own_nodes(block))
    firsts = [node.lineno for node in nodes if hasattr(node, "lineno")]
    lasts = [getattr(node, "end_lineno", None) or 0 for node in inside]
    return range(min(firsts), max(firsts + lasts) + 1)


def _facts_of(blocks: tuple[ast.AST, ...], file: _FileNames) -> LineFacts:
    nodes = [node for block in blocks for node in _own_nodes(block)]
    names = [node for node in nodes if isinstance(node, ast.Name)]
    # Python reports each repeat of a comprehension as a line, so its variables can be relied on.
    loop_variables = {
        name
        for node in nodes
        if isinstance(node, ast.comprehension)
        for name in ast.walk(node.target)
    }
    assigned = Counter(
        name.id
        for name in names
        if not isinstance(name.ctx, ast.Load) and name not in loop_variables
    )
    places = [place for node in nodes for place in _places_in(node, assigned, file)]
    return LineFacts(tuple(places), frozenset(name.id for name in names))


def _places_in(node: ast.AST, assigned: Counter[str], file: _FileNames) -> Iterator[Place]:
    """A name that the line assigns cannot be relied on, because it is read after the line."""
    match node:
        case ast.Subscript(value=container, slice=key, ctx=ast.Store() | ast.Del() as action):
            method = "set item" if isinstance(action, ast.Store) else "delete item"
            yield Target(reader_of(container, assigned), method, reader_of(key, assigned))
        case ast.Attribute(value=instance, ctx=ast.Store() | ast.Del()):
            yield Target(reader_of(instance, assigned), "set attribute", None)
        case ast.AugAssign(target=target, op=operator):
            # If the object was changed in place, the target still holds that same object.
            others = assigned - Counter([target.id] if isinstance(target, ast.Name) else [])
            method = "+=" if isinstance(operator, ast.Add) else "other operator"
            yield Target(reader_of(target, others), method, None)
        case ast.Call(func=function, args=arguments, keywords=keywords):
            first = reader_of(arguments[0], assigned) if arguments else None
            if isinstance(function, ast.Attribute):
                receiver = reader_of(function.value, assigned)
                yield MethodCall(receiver, function.attr, _hint(function.attr, arguments), first)
            elif (name := getattr(function, "id", "")) not in file.harmless_builtins:
                yield FunctionCall(reader_of(function, assigned), first, name in file.fixed)
            for argument in (*arguments, *(keyword.value for keyword in keywords)):
                last_name = getattr(argument, "attr", getattr(argument, "id", ""))
                if last_name in CHANGING_METHODS and last_name != "get":
                    owner = argument.value if isinstance(argument, ast.Attribute) else None
                    yield PassedMethod(reader_of(owner or argument, assigned), owner is not None)


def _hint(method: str, arguments: list[ast.expr]) -> str:
    """What to tell a container about a call of its method."""
    match method, arguments:
        case "pop", []:
            return "pop last"
        case "pop", [ast.Constant(value=0)]:
            return "popleft"
    return method
