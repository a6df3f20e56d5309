"""Choose the file to mark among one student's files."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple, Self

from robosim.core.errors import InputError
from robosim.discovery.outline import outline_of
from robosim.discovery.plugin import DRIVE
from robosim.lab.submissions.flags import copied_strategy
from robosim.lab.submissions.folders import has_suffix, natural_order, stem_of
from robosim.lab.submissions.programs import Program

_TEST_FILE = re.compile(r"test_.*|.*_test|conftest", re.IGNORECASE)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
"""Browsers add this to a file that is downloaded again."""
_MOST_NAMES_LISTED = 5


class Wanted(NamedTuple):
    """What the teacher wrote after --file. Either part may be empty."""

    name: str = ""
    function: str = ""

    @classmethod
    def from_option(cls, option: str | None) -> Self:
        name, colon, function = (option or "").partition(":")
        if colon and not function.isidentifier():
            raise InputError(
                f"--file {option}: write the name of a file in each student's work, "
                "such as solver.py or solver.py:find_path."
            )
        return cls(name.replace("\\", "/"), function)

    def matches(self, name: PurePosixPath) -> bool:
        """`solver.py` also stands for `Solver.py`, `solver (1).py` and `src/solver.ipynb`."""
        wanted, given = _plain_parts(PurePosixPath(self.name)), _plain_parts(name)
        return given[-len(wanted) :] == wanted


def _plain_parts(name: PurePosixPath) -> list[str]:
    return [part.casefold() for part in (*name.parent.parts, _COPY_NUMBER.sub("", stem_of(name)))]


class Choice(NamedTuple):
    program: Program
    function: str | None
    """None if no strategy was found in it. Running it then shows what is wrong."""
    notes: list[str]


def choose(programs: list[Program], wanted: Wanted) -> Choice | None:
    if wanted.name:
        programs = [each for each in programs if wanted.matches(each.name)]
    else:
        programs = [each for each in programs if not {"tests", "test"} & {*each.name.parent.parts}]
        programs = [each for each in programs if each.name.name != "__init__.py" or each.function]

    def function_of(program: Program) -> str | None:
        if wanted.function in ("", DRIVE):
            return program.function
        return wanted.function if wanted.function in outline_of(program.source).functions else None

    def rank(program: Program) -> tuple[object, ...]:
        return (
            _is_a_test(program),
            bool(wanted.name) and program.name.name != PurePosixPath(wanted.name).name,
            program.tree is not None and not function_of(program),
            program.tree is not None and not function_of(program) and not program.problem,
            copied_strategy(program) is not None,
            function_of(program) != DRIVE,
            any(other.imports_module(program) for other in candidates if not _is_a_test(other)),
            has_suffix(program.name, ".ipynb"),
            len(program.name.parts),
            natural_order(program.name),
        )

    strategies = [each for each in programs if function_of(each)]
    candidates = strategies or [each for each in programs if not has_suffix(each.name, ".ipynb")]
    if not candidates:
        return None
    chosen = min(candidates, key=rank) if len(candidates) > 1 else candidates[0]
    helpers = chosen.with_helpers(candidates)
    others = [each.name for each in candidates if each not in helpers]
    notes = [f"{chosen.name} was marked, and not {listed(others)}."] if others else []
    function = wanted.function or chosen.function
    if function and function != DRIVE and not wanted.function:
        notes.append(note_on_function(chosen.name, function))
    return Choice(chosen, function, notes)


def note_on_function(file: PurePosixPath, function: str) -> str:
    return f"{file} has no {DRIVE}, so its function {function} was marked."


def _is_a_test(program: Program) -> bool:
    return _TEST_FILE.fullmatch(stem_of(program.name)) is not None


def listed(names: list[PurePosixPath]) -> str:
    shown = ", ".join(map(str, sorted(names, key=natural_order)[:_MOST_NAMES_LISTED]))
    more = len(names) - _MOST_NAMES_LISTED
    return f"{shown} and {more:,} more" if more > 0 else shown
