"""The files of a new strategy."""

import re
from pathlib import Path
from string import Template

from robosim.adapters import Adapter
from robosim.core.errors import InputError
from robosim.discovery.outline import outline_of
from robosim.discovery.plugin import DRIVE

_TEMPLATES = Path(__file__).parent / "templates"
GRID_FUNCTION = "find_path"


def grid_source() -> bytes:
    return _with_main_program((_TEMPLATES / "grid.py.txt").read_bytes(), GRID_FUNCTION)


def strategy_source(model: Adapter | None) -> bytes:
    if model is not None and model.path is None:
        raise InputError(f"{model.name} has no file of Python to copy.")
    source = ((model and model.path) or _TEMPLATES / "strategy.py.txt").read_bytes()
    return _with_main_program(source, (model and model.function_name) or DRIVE)


def _with_main_program(source: bytes, function: str) -> bytes:
    """Add the lines that make an editor's Run button work, unless the file has its own."""
    if re.search(rb"__main__|\bwatch\(", source) or function not in outline_of(source).functions:
        return source
    lines = Template((_TEMPLATES / "main.py.txt").read_text("utf-8")).substitute(function=function)
    newline = "\r\n" if b"\r\n" in source else "\n"
    return source.rstrip() + f"\n\n\n{lines}".replace("\n", newline).encode()


def package_files(name: str, source: bytes) -> dict[Path, bytes]:
    if not re.fullmatch(r"[A-Za-z0-9]+([_-][A-Za-z0-9]+)*", name):
        raise InputError(f"a package's name takes letters, digits and -, so not {name!r}.")
    module = f"robosim_{name.replace('-', '_')}_strategy"

    def filled(template: str) -> bytes:
        text = (_TEMPLATES / template).read_text("utf-8")
        return Template(text).substitute(name=name, module=module).encode()

    return {
        Path(name, f"{module}.py"): source,
        Path(name, "pyproject.toml"): filled("pyproject.toml.txt"),
        Path(name, "tests", f"test_{module}.py"): filled("test.py.txt"),
    }
