"""The recursion tree: where each call goes, and its state at any moment.

Places are in columns and levels. Each leaf has a column of its own, and a caller is in the middle
above its first and last calls. A long chain of calls that each make one call is one node.
"""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from robosim.replay.calls import Call
from robosim.replay.captions import why_no_maze
from robosim.replay.lost_calls import describe_lost_call
from robosim.replay.run_replay import RunReplay
from robosim.replay.stack import Status, status_after

FOLDED_FROM = 4
"""A chain of this many calls is folded."""


class NodeState(NamedTuple):
    status: Status
    """For a chain that has partly returned, this is the status of the calls that still run."""
    running: int
    returned: int
    """How many of its calls are running, and how many have returned."""


class CallTree:
    """The calls that are recorded so far. Nodes are numbered, each parent before its children.

    If there is recursion, calls of helpers that take no part in it are left out.
    """

    def __init__(self, run_replay: RunReplay) -> None:
        self._run_replay, log = run_replay, run_replay.index.calls
        self._calls = calls = list(log.calls)
        self.call_count = len(calls)
        self._recursive = set(log.recursive)
        callers = [call.caller.number if call.caller else -1 for call in calls]
        is_shown, child_counts = self._choose_calls(callers)
        nodes = self._fold(callers, is_shown, child_counts)
        self._node_of_call = array("i", nodes)
        by_node = np.argsort(nodes, kind="stable")
        count = max(nodes, default=-1) + 1
        starts = np.array(nodes)[by_node].searchsorted(np.arange(count + 1))
        self._members, self._member_starts = by_node, starts
        firsts = by_node[starts[:-1]].tolist()
        self.parents = array("i", [nodes[callers[n]] if callers[n] >= 0 else -1 for n in firsts])
        """The parent of a root is -1."""
        self._robot_travels = any(call.cell != calls[0].cell for call in calls)
        self._lay_out()

    def calls_in(self, node: int) -> Sequence[int]:
        """The numbers of a node's calls, the outermost first."""
        numbers: Sequence[int] = self._members.data[
            self._member_starts[node] : self._member_starts[node + 1]
        ]
        return numbers

    def call(self, number: int) -> Call:
        return self._calls[number]

    def node_of(self, call: Call | None) -> int | None:
        """The node of a call. For a call that is not shown, that of its nearest caller that is."""
        while call and (call.number >= self.call_count or self._node_of_call[call.number] < 0):
            call = call.caller
        return self._node_of_call[call.number] if call else None

    def row(self, level: int) -> Sequence[int]:
        """The nodes of a level, from left to right."""
        nodes: Sequence[int] = self._rows.data[
            self._row_starts[level] : self._row_starts[level + 1]
        ]
        return nodes

    def nodes_between(self, level: int, left: float, right: float) -> Sequence[int]:
        """The nodes in part of a level, and one more on each side, because its lines may show."""
        row, column = self.row(level), self.columns.__getitem__
        first, stop = bisect_left(row, left, key=column), bisect_right(row, right, key=column)
        return row[max(0, first - 1) : stop + 1]

    def ancestor(self, node: int, level: int) -> int | None:
        """The node at that level on the way from the root to this one."""
        if not 0 <= level <= self.levels[node]:
            return None
        row = self.row(level)
        return row[bisect_right(row, self._lefts[node], key=self._lefts.__getitem__) - 1]

    def status(self, number: int, event: int) -> Status:
        """The status of one call when that many events have happened."""
        call = self._calls[number]
        if event <= call.start:
            return "not begun"
        ended = call.ending_before(event)
        return status_after(self._run_replay, ended) if ended else "waiting"

    def state(self, node: int, event: int) -> NodeState:
        numbers, calls = self.calls_in(node), self._calls
        begun = bisect_left(numbers, event, key=lambda n: calls[n].start)
        running = bisect_left(
            numbers, True, hi=begun, key=lambda n: calls[n].ending_before(event) is not None
        )
        return NodeState(self.status(numbers[0], event), running, begun - running)

    def label(self, number: int) -> str:
        """A few characters that tell a call from the others."""
        call = self._calls[number]
        if call.function not in self._recursive:
            return call.function.name
        arguments = call.simple_arguments()
        cells = [value.plain for value in arguments if isinstance(value.plain, tuple)]
        if cells or self._robot_travels:
            x, y = cells[0] if cells else self._run_replay.index.world.cell_at(call.cell)
            return f"{x},{y}"
        return ",".join(value.text for value in arguments) or call.function.name

    def describe(self, number: int, event: int) -> str:
        """A call, where it began, and what it returned if it has."""
        call, world = self._calls[number], self._run_replay.index.world
        ended = call.ending_before(event)
        if ended and ended in self._run_replay.lost_calls:
            return describe_lost_call(ended, world)
        result = f" → {ended.result}" if ended else ""
        depth = call.last_frame.depth
        place = "" if why_no_maze(self._run_replay) else f", called at {world.cell_at(call.cell)}"
        return f"{call.text}{result}{place}, depth {depth:,}"

    def _choose_calls(self, callers: list[int]) -> tuple[list[bool], list[int]]:
        """For each call: whether it is shown, and how many of the calls that it makes are."""
        recursive = {id(function) for function in self._recursive}
        is_shown = [not recursive or id(call.function) in recursive for call in self._calls]
        child_counts = [0] * len(callers)
        for number in reversed(range(len(callers))):
            if is_shown[number] and (caller := callers[number]) >= 0:
                is_shown[caller] = True
                child_counts[caller] += 1
        return is_shown, child_counts

    def _fold(self, callers: list[int], is_shown: list[bool], child_counts: list[int]) -> list[int]:
        """The node of each call, or -1. A chain's calls all end alike, and none is lost."""
        calls, lost = self._calls, self._run_replay.lost_calls
        heads, lengths = list(range(len(calls))), [1] * len(calls)
        for number, caller in enumerate(callers):
            if caller >= 0 and child_counts[number] == 1 == child_counts[caller]:
                inner, outer = calls[number].last_frame, calls[caller].last_frame
                if inner.outcome == outer.outcome and inner not in lost and outer not in lost:
                    heads[number] = heads[caller]
                    lengths[heads[caller]] += 1
        nodes, count = [-1] * len(calls), 0
        for number, head in enumerate(heads):
            if head != number and lengths[head] >= FOLDED_FROM:
                nodes[number] = nodes[head]
            elif is_shown[number]:
                nodes[number], count = count, count + 1
        return nodes

    def _lay_out(self) -> None:
        parents, count = self.parents, len(self.parents)
        # Each list has one more item, for the parent of the roots, which is numbered -1.
        leaves = [0] * (count + 1)
        for node in reversed(range(count)):
            leaves[node] = leaves[node] or 1
            leaves[parents[node]] += leaves[node]
        lefts, next_free, levels = [0] * count, [0] * (count + 1), [-1] * (count + 1)
        for node, parent in enumerate(parents):
            lefts[node] = next_free[node] = next_free[parent]
            next_free[parent] += leaves[node]
            levels[node] = levels[parent] + 1
        columns, first, last = [0.0] * count, [-1] * (count + 1), [-1] * (count + 1)
        for node in reversed(range(count)):
            is_leaf, parent = first[node] < 0, parents[node]
            columns[node] = (
                lefts[node] if is_leaf else (columns[first[node]] + columns[last[node]]) / 2
            )
            first[parent] = node
            if last[parent] < 0:
                last[parent] = node
        self.width, self.height = leaves[-1], max(levels) + 1
        self.columns, self.levels = array("d", columns), array("i", levels[:count])
        self.first_children, self.last_children = array("i", first), array("i", last)
        """-1 for a leaf."""
        self._lefts = array("i", lefts)
        self._rows = np.lexsort((self._lefts, self.levels))
        self._row_starts = np.array(self.levels)[self._rows].searchsorted(range(self.height + 1))
