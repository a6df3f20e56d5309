"""Choose the start and the goals. The user's options come first, and then what the file says."""

from collections.abc import Callable, Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from robosim.core.world.grid import Cell, centre_of
from robosim.core.world.source import Source
from robosim.reading.lines import OptionNeededError, fault
from robosim.reading.table import Table

Gap = list[Cell]
"""The cells of one opening in the border."""

_PAIRS = {"S": "GEF", "A": "B", "P": "GEF"}
"""For each letter that may mark the start, the letters that may then mark a goal."""


def marker_pair(symbols: Collection[str]) -> tuple[set[str], set[str]]:
    """Which of these symbols mark the start, and which the goals. Either may be none."""

    def spellings(letters: Iterable[str]) -> set[str]:
        both_cases = ({letter, letter.lower()}.intersection(symbols) for letter in letters)
        return next(filter(None, both_cases), set())

    pairs = [(spellings(start), spellings(goals)) for start, goals in _PAIRS.items()]
    return max(pairs, key=lambda pair: (bool(pair[0]), bool(pair[1])))


class Ends:
    """Each method fills in only what is still missing."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._start: Cell | None = None
        self._goals: list[Cell] = []
        self._how: dict[str, str] = {}
        if isinstance(source.start, Cell):
            self._take("as given", start=source.start)
        if not source.goal_symbols:
            self._take("as given", goals=source.goal_cells)

    @property
    def start(self) -> Cell:
        if self._start is None:
            self._check_symbols()
            if self._goals:
                cause, advice = "there is no start.", "Write S in the file, or pass --start X,Y."
            else:
                cause = "there is no start and no goal."
                advice = "Write S and G in the file, or pass --start X,Y and --goal X,Y."
            note = "Ends that a file gives as numbers are not read."
            raise OptionNeededError(f"{cause} {note}", advice)
        return self._start

    @property
    def goals(self) -> list[Cell]:
        if not self._goals:
            self._check_symbols()
            raise OptionNeededError("there is no goal.", "Mark it with G, or pass --goal X,Y.")
        return self._goals

    @property
    def reading(self) -> str:
        goal = "goal" if len(self.goals) == 1 else f"{len(self.goals):,} goals"
        return f"start {self._how['start']}, {goal} {self._how['goal']}"

    def offer(self, how: str, start: Cell | None = None, goals: Collection[Cell] = ()) -> None:
        """`how` says where they came from, as in "start at the top left"."""
        self._check_symbols()
        self._take(how, start, goals)

    def from_markers(
        self,
        table: Table,
        start: Collection[str],
        goal: Collection[str],
        to_cell: Callable[[Cell], Cell] = lambda cell: cell,
    ) -> None:
        """`to_cell` turns a place in the table into a cell of the world."""
        self._refuse_missing(lambda role, symbol: symbol not in table.counts)
        places = table.cells(start, most=2) if self._start is None else []
        if len(set(map(to_cell, places))) > 1:
            (x, y), first = places[1], ":".join(map(str, table.locate(*places[0])))
            message = f"a second start {table.symbols[table.codes[y, x]]!r}"
            raise OptionNeededError(
                fault(self._source, *table.locate(x, y), f"{message} (the first is at {first})."),
                "Remove one, or pass --start X,Y.",
            )
        if places:
            self._take(f"at {min(start)!r}", start=to_cell(places[0]))
        if goal and not self._goals:
            marked = set(map(to_cell, table.cells(goal)))
            given = self._source.goal_cells
            symbols = " and ".join(map(repr, sorted(self._source.goal_symbols) or [min(goal)]))
            self._take(f"at {symbols}{' and as given' if given else ''}", goals={*marked, *given})

    def from_gaps(self, gaps: list[Gap]) -> None:
        """Use the gaps in the border, if there is exactly one for each end that is missing."""
        known = {self._start, *self._goals}
        free = sorted((gap for gap in gaps if known.isdisjoint(gap)), key=lambda gap: gap[0][::-1])
        missing_ends = [self._start is None, not self._goals].count(True)
        if free and len(free) == missing_ends:
            self.offer("in a gap in the border", free[0][0], free[-1][:1])

    def by_micromouse_rules(self, width: int, height: int) -> None:
        self.offer("at the bottom left", start=Cell(0, height - 1))
        self.offer("in the centre", goals=sorted(centre_of(width, height)))

    def _check_symbols(self) -> None:
        """If the user named an end by its symbol, no other cell may be used for that end."""
        self._refuse_missing(lambda role, symbol: role not in self._how)

    def _refuse_missing(self, is_missing: Callable[[str, str], bool]) -> None:
        """Name all the missing symbols at once, so that the advice leads to no second refusal."""
        given = [("start", self._source.start), *(("goal", goal) for goal in self._source.goals)]
        missing = [(role, end) for role, end in given if isinstance(end, str)]
        if missing := [(role, end) for role, end in missing if is_missing(role, end)]:
            causes = " and ".join(f"no {symbol!r} to be the {role}" for role, symbol in missing)
            options = " and ".join(dict.fromkeys(f"--{role} X,Y" for role, _ in missing))
            raise OptionNeededError(f"there is {causes}.", f"Pass {options}.")

    def _take(self, how: str, start: Cell | None = None, goals: Collection[Cell] = ()) -> None:
        if start and self._start is None:
            self._start, self._how["start"] = start, how
        if goals and not self._goals:
            self._goals, self._how["goal"] = list(goals), how


def _border_cells(table: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The x and y of each cell of the border, clockwise from the top left."""
    right, bottom = table.shape[1] - 1, table.shape[0] - 1
    across, down = np.arange(right), np.arange(bottom)
    x = np.concatenate((across, np.full(bottom, right), right - across, np.zeros(bottom, int)))
    y = np.concatenate((np.zeros(right, int), down, np.full(right, bottom), bottom - down))
    return x, y


def is_enclosed(walls: NDArray[np.bool_]) -> bool:
    """Whether the border has at most two open cells, or is more than nine tenths wall."""
    if min(walls.shape) < 3:
        return False
    x, y = _border_cells(walls)
    openings = np.count_nonzero(~walls[y, x])
    return bool(openings <= 2 or 10 * openings < len(x))


def block_gaps(walls: NDArray[np.bool_]) -> list[Gap]:
    """The openings in a border of blocks; none if there is hardly a border."""
    if min(walls.shape) < 3:
        return []
    x, y = _border_cells(walls)
    holes = ~walls[y, x]
    sides = [x == 0, y == 0, x == x.max(), y == y.max()]
    cut_off = [side for side in sides if holes[side].sum() > max(8, side.sum() / 4)]
    if len(cut_off) == 1:  # A picture that was cropped through one side.
        holes &= ~cut_off[0]
    at = np.flatnonzero(holes)
    if not 0 < len(at) <= max(2, len(x) // 5):
        return []
    runs = np.split(at, np.flatnonzero(np.diff(at) > 1) + 1)
    if len(runs) > 1 and at[0] == 0 and at[-1] == len(x) - 1:
        runs[0] = np.concatenate((runs.pop(), runs[0]))
    in_corner = np.sum(sides, axis=0) > 1
    # The cell that stands for a gap comes first: a corner, or else its middle.
    runs = [np.concatenate((run[in_corner[run]], run[[len(run) // 2]], run)) for run in runs]
    return [list(map(Cell, x[run].tolist(), y[run].tolist())) for run in runs]


def wall_gaps(across: NDArray[np.bool_], down: NDArray[np.bool_]) -> list[Gap]:
    """The openings in a thin border, given all horizontal walls and all vertical ones."""
    right, bottom = across.shape[1] - 1, down.shape[0] - 1
    sides = (across[0], 0), (across[-1], bottom)
    gaps = [Cell(x, y) for walls, y in sides for x in np.flatnonzero(~walls).tolist()]
    sides = (down[:, 0], 0), (down[:, -1], right)
    gaps += [Cell(x, y) for walls, x in sides for y in np.flatnonzero(~walls).tolist()]
    return [[cell] for cell in dict.fromkeys(gaps)]
