"""Turn a Jupyter notebook into a file of Python."""

import ast
import json
import re
import warnings
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from robosim.adapters.grid.top_level import asks_the_user, attributes_in
from robosim.discovery.outline import Outline, Statement
from robosim.discovery.plugin import DRIVE, nearest_hook
from robosim.lab.submissions.programs import parsed, start_of

_HEADING = re.compile(r"# Code cell (\d+) of (.+\.ipynb)", re.IGNORECASE)
_MAGIC = re.compile(r"(\s*)([%!?].*|[\w, ]+=\s*[%!].*|[\w.]+\?\??\s*|(pip3?|conda|cd|ls) .*)")
_TIMED = re.compile(r"(\s*)%time +(.*)")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_MAGICS_AROUND_PYTHON = {"time", "timeit", "capture", "prun"}
_FUTURE = "from __future__ import annotations"


class Script(NamedTuple):
    text: str
    written_files: dict[str, str]
    """The modules that its `%%writefile` cells write."""
    notes: list[str]


def script_of(notebook: Path, name: str) -> Script | None:
    """The code cells in order, each under a heading. None if the file is not a notebook."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        texts = [text.encode(errors="replace").decode() for text in texts]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    lines = [_FUTURE] if any(_FUTURE in text for text in texts) else []
    written, notes = {}, []
    for number, text in enumerate(texts, 1):
        cell = dedent(re.sub(r"\r\n?", "\n", text)).replace("\0", "").split("\n")
        if magic := _CELL_MAGIC.match("\n".join(cell)):
            first = magic[0].count("\n")
            file = re.fullmatch(r"\s+(\w+\.py)\s*", magic[2])
            if file and magic[1] in ("writefile", "file"):
                written[file[1]] = "\n".join(cell[first + 1 :])
            end = first + 1 if magic[1] in _MAGICS_AROUND_PYTHON else len(cell)
            cell[:end] = map(_as_comment, cell[:end])
        cell = [_as_comment(line) if line.startswith("from __future__") else line for line in cell]
        if error := _remove_magics(cell):
            notes.append(f"Code cell {number} of {name} was left out, because of {error}.")
            cell = [*map(_as_comment, cell)]
        lines += [f"# Code cell {number} of {' '.join(name.split())}", *cell, ""]
    return Script("\n".join(lines), written, notes)


def _as_comment(line: str) -> str:
    return f"# {line}" if line.strip() else line


def _remove_magics(cell: list[str]) -> str | None:
    """Replace the lines that only Jupyter understands. Describe the error that remains, if any."""
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                compile("\n".join(cell), "cell", "exec", dont_inherit=True)
            return None
        except (ValueError, RecursionError, MemoryError):
            return "code that Python cannot read"
        except SyntaxError as error:
            index = min(error.lineno or 1, len(cell)) - 1
            if timed := _TIMED.fullmatch(cell[index]):
                cell[index] = timed[1] + timed[2]
            elif magic := _MAGIC.fullmatch(cell[index]):
                cell[index] = f"{magic[1]}pass  # {magic[2]}" if magic[1] else f"# {magic[2]}"
            else:
                return f"a syntax error in its line {index + 1} ({error.msg})"


def without_experiments(text: str, function: str) -> str:
    """Turn what the function does not need into comments: plots, trial runs and their imports."""
    tree = parsed(text)
    if tree is None:
        return text
    statements = [Statement(node) for node in tree.body]
    kept = _needed_statements(statements, Outline(tree), function)
    if function != DRIVE:
        # The grid adapter leaves out the main program itself, and learns the maze's name from it.
        kept += [each for each in statements if not each.is_import and not each.is_definition]
    numbers = {number for each in kept for number in _lines_of(each.node)}
    dropped = {number for each in statements for number in _lines_of(each.node)} - numbers
    lines = enumerate(text.split("\n"), 1)
    return "\n".join(_as_comment(line) if number in dropped else line for number, line in lines)


def _needed_statements(
    statements: list[Statement], outline: Outline, function: str
) -> list[Statement]:
    roots = {function}
    if function == DRIVE:
        roots |= {name for name in outline.definitions if nearest_hook(name) == DRIVE}
        roots |= {name for name, each in outline.definitions.items() if "hookimpl" in each.reads}
    usable = [each for each in statements if not _is_a_trial_run(each, outline, roots)]
    names_set = {each: _names_set_by(each, outline) for each in usable}
    names = {*roots, "*", "annotations", "sys"}
    kept: list[Statement] = []
    while more := [each for each in usable if names_set[each] & names and each not in kept]:
        kept += more
        names.update(*(each.reads for each in more))
    return kept


def _is_a_trial_run(statement: Statement, outline: Outline, roots: set[str]) -> bool:
    if statement.is_definition or statement.assigns & roots:
        return False
    return any(
        asks_the_user(part)
        or bool(part.reads & roots)
        or not {"watch", "simulate", "get_ipython"}.isdisjoint(part.calls | attributes_in(part))
        for part in outline.with_helpers(statement)
    )


def _names_set_by(statement: Statement, outline: Outline) -> set[str]:
    if statement.is_definition:
        return {getattr(statement.node, "name", "")}
    aliases = [node for node in statement.nodes if isinstance(node, ast.alias)]
    names = {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
    return names.union(*(part.assigns | part.changes for part in outline.with_helpers(statement)))


def _lines_of(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def place_in_notebook(script: Path, line: int) -> str | None:
    """Where a line of a script came from, if the script was made from a notebook."""
    lines = start_of(script).decode(errors="replace").split("\n")
    for distance, text in enumerate(reversed(lines[:line])):
        if heading := _HEADING.fullmatch(text):
            return f"line {distance} of code cell {heading[1]} of {heading[2]}"
    return None
