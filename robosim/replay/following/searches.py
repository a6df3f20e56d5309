"""Find the searches of a program, and the variable that holds the current cell of each.

The current cell is the one that the used cells are next to. This is tested on a sample of the
uses, for every variable of every running function.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from robosim.core.recording.value_text import Function
from robosim.replay.following.cell_variables import CellVariable, variables_near
from robosim.replay.following.playback import Playback
from robosim.replay.following.source import Loop, Source
from robosim.replay.following.uses import RowAndColumn, Use

_SAMPLE_SIZE = 200
_NEEDED_SHARE = 0.7
"""At least this share of the uses of a search is near its current cell."""
_NEEDED_SHARE_OF_BEST = 0.85
"""A variable must also be near the used cell almost as often as the best variable is."""


class Search(NamedTuple):
    function_id: int
    function: Function
    loop: Loop | None
    variable: CellVariable
    is_recursive: bool
    is_counted: bool
    """Whether loops count through all the cells, and look around only some of them."""
    is_clear: bool
    """Whether it surely is a search, because it recurses, uses a queue or looks at neighbours."""


class _Sample(NamedTuple):
    use: Use
    variables: dict[CellVariable, RowAndColumn]
    line: int


@dataclass
class _Evidence:
    """Where the used cells were, as seen from one variable."""

    steps: Counter[RowAndColumn] = field(default_factory=Counter)
    cells: set[RowAndColumn] = field(default_factory=set)

    def within(self, distance: int) -> int:
        return sum(
            n for (down, right), n in self.steps.items() if abs(down) + abs(right) <= distance
        )

    @property
    def around(self) -> int:
        """How often it looks both up or down, and left or right. This is 0 for a neighbour."""
        vertical = sum(n for (down, right), n in self.steps.items() if down and not right)
        horizontal = sum(n for (down, right), n in self.steps.items() if right and not down)
        return min(vertical, horizontal)


class _Part(NamedTuple):
    """A recursive function, a loop, or the lines of a function that are in no loop."""

    function_id: int
    function: Function
    loop: Loop | None
    is_recursive: bool


def find_searches(
    playback: Playback, source: Source, uses: list[Use], allow_unclear: bool
) -> list[Search]:
    samples = _samples_of_parts(playback, source, uses) if uses else {}
    searches = []
    explained: set[int] = set()
    # Outer parts come first. A use that one search explains is not counted for the functions that
    # it calls. A part is examined only if at least a quarter of its uses are still unexplained.
    for part in sorted(samples, key=lambda part: (not part.is_recursive, part.loop is None)):
        left = [sample for sample in samples[part] if sample.use.event not in explained]
        if 4 * len(left) >= len(samples[part]):
            found = _searches_in(part, left, source)
            searches += found
            if any(search.is_clear or search.is_counted for search in found):
                explained.update(sample.use.event for sample in left)
    clear = [search for search in searches if search.is_clear]
    if clear or not allow_unclear:
        return clear
    return [search for search in searches if _may_be_a_search(search)][:1]


def _may_be_a_search(search: Search) -> bool:
    """True for a `while` loop, and for a function that works out a cell instead of taking one."""
    if search.loop:
        return search.loop.is_while
    return search.variable.names.isdisjoint(search.function.parameters)


def _samples_of_parts(
    playback: Playback, source: Source, uses: list[Use]
) -> dict[_Part, list[_Sample]]:
    chosen = {use.event: use for use in Random(0).sample(uses, min(len(uses), _SAMPLE_SIZE))}
    found = []
    for event, _, _ in playback.play():
        if use := chosen.get(event):
            for call in playback.innermost_calls():
                sample = _Sample(use, variables_near(use.cell, playback, call), call.line)
                found.append((call, source[call.function.file].loops.get(call.line), sample))
    samples = defaultdict(list)
    for call, loop, sample in found:
        if call.function_id in playback.recursive:
            samples[_Part(call.function_id, call.function, None, True)].append(sample)
        samples[_Part(call.function_id, call.function, loop, False)].append(sample)
    return samples


def _searches_in(part: _Part, samples: list[_Sample], source: Source) -> list[Search]:
    """A loop that searches from both ends takes two cells, each from a queue of its own."""
    taking_lines = source[part.function.file].taking_lines[part.loop]
    whole = _search_in(part, samples, source)
    if (
        whole
        and part.loop
        and len(taking_lines) == 2
        and not _is_taken(whole.variable, part, source)
    ):
        first = [sample for sample in samples if sample.line < taking_lines[1]]
        second = [sample for sample in samples if sample.line >= taking_lines[1]]
        halves = [_search_in(part, half, source) for half in (first, second)]
        if all(half and _is_taken(half.variable, part, source) for half in halves):
            return list(filter(None, halves))
    return [whole] if whole else []


def _is_taken(variable: CellVariable, part: _Part, source: Source) -> bool:
    return variable.names <= source[part.function.file].taken[part.loop]


def _search_in(part: _Part, samples: list[_Sample], source: Source) -> Search | None:
    evidence = _evidence_of(samples)
    if part.is_recursive:
        variable = _current_parameter(evidence, set(part.function.parameters))
        if variable is None:
            return None
        return Search(part.function_id, part.function, None, variable, True, False, True)
    taken = {each: found for each, found in evidence.items() if _is_taken(each, part, source)}
    evidence = taken or evidence
    if not evidence:
        return None
    looking_around = _looking_around(evidence)
    variable = looking_around or max(
        evidence, key=lambda each: (evidence[each].within(1), -len(each.holder))
    )
    counters = source[part.function.file].counters
    is_counted = 2 * sum(variable.names <= counters[each.line] for each in samples) > len(samples)
    is_clear = bool(taken or looking_around)
    return Search(part.function_id, part.function, part.loop, variable, False, is_counted, is_clear)


def _evidence_of(samples: list[_Sample]) -> dict[CellVariable, _Evidence]:
    """For the variables that change, and that are nearly always near the used cell."""
    counts = Counter(variable for sample in samples for variable in sample.variables)
    needed = max(
        _NEEDED_SHARE * len(samples), _NEEDED_SHARE_OF_BEST * max(counts.values(), default=0)
    )
    evidence = {variable: _Evidence() for variable, count in counts.items() if count >= needed}
    for use, variables, _ in samples:
        for variable in evidence.keys() & variables.keys():
            row, column = variables[variable]
            evidence[variable].steps[use.cell[0] - row, use.cell[1] - column] += 1
            evidence[variable].cells.add((row, column))
    return {variable: found for variable, found in evidence.items() if len(found.cells) > 1}


def _current_parameter(
    evidence: dict[CellVariable, _Evidence], parameters: set[str]
) -> CellVariable | None:
    def closeness(variable: CellVariable) -> tuple[int, int, int]:
        found = evidence[variable]
        return found.within(2) + found.within(1), found.within(0), -len(variable.holder)

    # A position that is kept in `self` changes between the calls, so it is followed as in a loop.
    given = [
        each
        for each in evidence
        if each.names <= parameters and (each.holder[:1] != ("self",) or len(parameters) == 1)
    ]
    return max(given, key=closeness, default=None)


def _looking_around(evidence: dict[CellVariable, _Evidence]) -> CellVariable | None:
    """The variable that has the used cells on all its sides. Steps of one cell are tried first."""
    most_within = {n: max(found.within(n) for found in evidence.values()) for n in (1, 2)}
    # A search with diagonal steps uses many cells that are two steps away.
    has_short_steps = most_within[1] >= _NEEDED_SHARE_OF_BEST * most_within[2]
    for distance in (1, 2) if has_short_steps else (2,):
        most = most_within[distance]
        # If both a cell and its neighbours are read, the neighbour is the one that changes more.
        ranks = {
            variable: (
                found.within(distance),
                -len(found.cells),
                found.around,
                -len(variable.holder),
            )
            for variable, found in evidence.items()
            if found.within(distance) >= 0.9 * most and found.around >= 0.08 * most
        }
        if ranks:
            return max(ranks, key=ranks.__getitem__)
    return None
