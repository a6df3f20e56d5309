"""Read the current cell of each search, through the whole run."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from robosim.replay.following.cell_variables import is_near
from robosim.replay.following.playback import LINE, RETURN, Playback, RunningCall
from robosim.replay.following.results import Position
from robosim.replay.following.searches import Search
from robosim.replay.following.source import Source
from robosim.replay.following.uses import RowAndColumn, Use, indexes_of_scans


class Visit(NamedTuple):
    position: Position
    table_id: int
    """The first table that the search used, since its function was called from outside."""
    search: Search


@dataclass(slots=True)
class _Stay:
    """The time for which a search's variable holds one cell."""

    event: int
    cell: RowAndColumn
    outermost: RunningCall
    is_used: bool = False
    """Whether the table was used near the cell."""
    lines: list[int] = field(default_factory=list)
    """The lines that ran before that."""
    looked_at: set[RowAndColumn] = field(default_factory=set)
    last_line: int = 0
    """The highest number of a line that ran."""
    goes_on: bool = True

    def position(self) -> Position:
        row, column = self.cell
        return Position(self.event, column, row, frozenset(self.looked_at), self.goes_on)


class _Follower:
    def __init__(self, search: Search, playback: Playback) -> None:
        self.search, self._playback = search, playback
        self._stays: list[_Stay] = []
        self._table_of_call: dict[RunningCall, int] = {}

    def on_line(self, event: int, call: RunningCall) -> None:
        raise NotImplementedError

    def on_return(self, event: int, call: RunningCall) -> None:
        """Only a recursion moves when a call returns."""

    def on_use(self, use: Use, calls: list[RunningCall]) -> None:
        self._table_of_call.setdefault(calls[0], use.place.table_id)

    def visits(self) -> list[Visit]:
        return [
            Visit(stay.position(), table_id, self.search)
            for stay in self._real_stays()
            if (table_id := self._table_of_call.get(stay.outermost))
        ]

    def _real_stays(self) -> list[_Stay]:
        return self._stays

    def _begin_stay(self, event: int, cell: RowAndColumn, call: RunningCall) -> None:
        self._stays.append(_Stay(event, cell, self._playback.calls_of[call.function_id][0]))


class _RecursionFollower(_Follower):
    def __init__(self, search: Search, playback: Playback) -> None:
        super().__init__(search, playback)
        self._cells: dict[RunningCall, RowAndColumn | None] = {}

    def on_line(self, event: int, call: RunningCall) -> None:
        if call not in self._cells:
            cell = self._cells[call] = self.search.variable.read(self._playback, call)
            if cell:
                self._begin_stay(call.start + 1, cell, call)

    def on_return(self, event: int, call: RunningCall) -> None:
        self._cells.pop(call, None)
        callers = self._playback.calls_of[call.function_id]
        if callers and (cell := self._cells.get(callers[-1])):
            self._begin_stay(event + 1, cell, call)


class _LoopFollower(_Follower):
    def __init__(self, search: Search, playback: Playback, source: Source) -> None:
        super().__init__(search, playback)
        self._facts = source[search.function.file]
        self._using_lines: set[int] = set()

    def on_line(self, event: int, call: RunningCall) -> None:
        if stay := self._stay_at(event, call):
            stay.last_line = max(stay.last_line, call.line)
            if not stay.is_used:
                stay.lines.append(call.line)

    def on_use(self, use: Use, calls: list[RunningCall]) -> None:
        stay = self._stay_at(use.event, calls[-1])
        if stay and is_near(use.cell[0] - stay.cell[0], use.cell[1] - stay.cell[1]):
            super().on_use(use, calls)
            stay.is_used = True
            if use.cell != stay.cell:
                stay.looked_at.add(use.cell)
            self._using_lines.add(calls[-1].line)

    def _stay_at(self, event: int, call: RunningCall) -> _Stay | None:
        stays = self._stays
        if self._facts.loops.get(call.line) != self.search.loop:
            return None
        cell = self.search.variable.read(self._playback, call)
        if cell is None:
            return None
        if not stays or stays[-1].cell != cell:
            self._begin_stay(event, cell, call)
        return stays[-1]

    def _real_stays(self) -> list[_Stay]:
        """The variable also holds other cells, as when `x` has been set but `y` has not.

        A cell counts if the table is used near it, or if it reaches a line that all such cells
        reach once. The goal is usually of the second kind.
        """
        used = [stay for stay in self._stays if stay.is_used]
        if not self.search.is_counted:
            usual = _lines_run_once(used[1:] or used) - self._choosing_lines()
            used = [stay for stay in self._stays if stay.is_used or usual.intersection(stay.lines)]
        if used and not any(stay.looked_at for stay in used):
            self._find_discarded(used)
        return [] if self._is_scan(used) else used

    def _find_discarded(self, stays: list[_Stay]) -> None:
        """A loop that tests a cell after taking it gets less far for a wall than for its start."""
        last_line = stays[0].last_line
        loops_around = (each.start for each in self._facts.inner_loops if last_line in each)
        going_on_line = max(loops_around, default=last_line)
        for stay in stays:
            stay.goes_on = stay.last_line >= going_on_line

    def _choosing_lines(self) -> set[int]:
        """A loop that looks for the best cell of a list tries many cells, and uses no table."""
        inner_loops = self._facts.inner_loops
        return {line for each in inner_loops if self._using_lines.isdisjoint(each) for line in each}

    def _is_scan(self, stays: list[_Stay]) -> bool:
        """A loop that draws walls or builds a graph also looks at the neighbours of each cell."""
        cells, loop = [stay.cell for stay in stays], self.search.loop
        if 2 * len(indexes_of_scans(cells)) > len(cells):
            return True
        if loop is None or loop.is_while:
            return False
        steps = [(a.cell, b.cell) for a, b in pairwise(stays) if a.outermost is b.outermost]
        is_in_order = all(a < b for a, b in steps) or all(a[::-1] < b[::-1] for a, b in steps)
        # A flood fill may go in order too, but each call of its function comes to new cells.
        is_one_call = len(steps) == len(cells) - 1
        return is_in_order and (is_one_call or 2 * len(set(cells)) <= len(cells))


def _lines_run_once(stays: list[_Stay]) -> set[int]:
    """The lines that run in every one of these stays, and nearly always only once."""
    reached = Counter(line for stay in stays for line in set(stay.lines))
    runs = Counter(line for stay in stays for line in stay.lines)
    return {line for line in runs if reached[line] == len(stays) and runs[line] <= 1.2 * len(stays)}


def visits_of(
    playback: Playback, source: Source, searches: list[Search], uses: list[Use]
) -> list[Visit]:
    if not searches:
        return []
    followers: dict[int, list[_Follower]] = defaultdict(list)
    for search in searches:
        if search.is_recursive:
            followers[search.function_id].append(_RecursionFollower(search, playback))
        else:
            followers[search.function_id].append(_LoopFollower(search, playback, source))
    all_followers = [follower for group in followers.values() for follower in group]
    use_at = {use.event: use for use in uses}
    for event, event_kind, call in playback.play():
        if event_kind == LINE:
            for follower in followers[call.function_id]:
                follower.on_line(event, call)
        elif event_kind == RETURN:
            for follower in followers[call.function_id]:
                follower.on_return(event, call)
        if use := use_at.get(event):
            for follower in all_followers:
                if calls := playback.calls_of[follower.search.function_id]:
                    follower.on_use(use, calls)
    found = [visits for follower in all_followers if (visits := follower.visits())]
    solving = [visits for visits in found if not _carves_a_maze(visits)]
    all_visits = (visit for visits in solving or found for visit in visits)
    return sorted(all_visits, key=lambda visit: visit.position[:3])


def _carves_a_maze(visits: list[Visit]) -> bool:
    """A generator of mazes steps over the walls, so it visits only every second row and column."""
    return all(
        (first.position.row - second.position.row) % 2 == 0
        and (first.position.column - second.position.column) % 2 == 0
        for first, second in pairwise(visits)
    )
