"""Stacks and values are those of a naive tracer that copies everything at every line."""

import sys
import textwrap
from collections import deque
from enum import Enum
from queue import Queue
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim import load_world
from robosim.core.recording.events import Kind
from robosim.core.recording.recording import Recording
from robosim.core.recording.trace import Trace
from robosim.core.recording.tracing import tracer, values
from robosim.core.recording.writer import LocalWriter
from robosim.replay.run_replay import RunReplay

FILE = "program.py"
DEPTH = 3

PRELUDE = """
import heapq, random, bisect, operator, numpy as np
from collections import deque, defaultdict, OrderedDict, Counter, namedtuple
from dataclasses import dataclass
from functools import partial
from queue import Queue, PriorityQueue
from robosim import Cell, Direction
Step = namedtuple("Step", "cost rest")
COUNT, LOG = 0, []
class Node:
    def __init__(self, cost):
        self.cost, self.children = cost, []
    def __lt__(self, other):
        return self.cost < other.cost
    def grow(self):
        self.children.append(self.cost)
        return self
    @property
    def first(self):
        return self.children
@dataclass(slots=True)
class Box:
    item: object
class Stack(list):
    def push(self, item):
        super().append(item)
def push(onto, item):
    onto.append(item)
    return onto
def count():
    global COUNT
    COUNT += 1
    LOG.append(COUNT)
    return COUNT
def drain(items):
    try:
        while items:
            item = items.pop()
            yield item
    finally:
        LOG.append("closed")
def fail(items):
    try:
        items.append(0)
        raise KeyError(1)
    finally:
        items.append(1)
def counter():
    total = 0
    def add(more):
        nonlocal total
        total += 1
        if more:
            add(more - 1)
        return total
    return add
def main():
    n, a, b, grid = 1, [1, 2], [3], [[0, 0], [0, 0]]
    d, s, q, heap = {1: [], (0, 1): 2}, {1, 2}, deque([5]), []
    dd, node, box, stack, table = defaultdict(list), Node(3), Box([]), Stack(), np.zeros((2, 2))
    fifo, od, tally, add = Queue(), OrderedDict(a=1, b=2), Counter(), counter()
    alias, gen, chance = a, drain(b), random.Random(1)
    def inner(depth):
        nonlocal n, a
        n += 1
        a = [*a, n]
        if depth:
            inner(depth - 1)
        return n
"""

STATEMENTS = """
n += 1
n = n * 300.5
n = True
a.append(n)
a.append(b)
alias.append(7)
alias = b
a, b = b, a
a.pop()
a.pop(0)
a.insert(0, 9)
a.append(a.pop(0))
a += [n, n]
a *= 2
a[-1] = n
a[0], a[-1] = a[-1], a[0]
a[1:] = [4]
del a[0]
a.reverse()
a.clear()
a = a.pop()
a.append(1); a = b
a.append(inner(1))
a.append(count())
list.append(a, 3)
push(a, 1).append(2)
push(grid, [])[-1].append(push(grid, [1]) and 5)
grid[-1].append(len(push(grid, [])))
grid[0][1] = n
grid[n % 2][0] += 1
grid[0] += [1]
grid[1] = a
grid.pop().append(3)
grid[-1].append(grid.pop())
for row in grid: row.append(n)
[row.append(1) for row in grid if len(row) < 9]
b = [x for x in a]
any(row.pop() for row in grid)
[n := x for x in range(3)]
list(map(a.append, range(2)))
lazy = map(b.append, range(2))
next(lazy)
keep = a.append
keep(8)
min(grid, key=lambda row: row.append(0) or 0)
d[n] = a
d[1] = n
d[Cell(0, 1)] = n + 1
d[0, 1] += 1
d[len(d)] = 0
d[node] = n
d[Direction.EAST] = []
d[1].append(n)
d.setdefault(n, []).append(1)
d.pop(1)
d.pop(0)
d.popitem()
d[1] = d.pop(1)
del d[n]
d |= {5: b}
d.update(x=n)
s.add(n)
s.add((n, 2))
s.add(n + 1), s.add(n + 2)
s.add(Cell(len(a) // 2, 3 % 2))
s.add(Cell(1, 2).step(Direction.EAST))
s.add(tuple(b))
s.discard(1)
s.remove(n)
s -= {2}
s.add(frozenset({n}))
q.append(n)
q.appendleft(a)
q.popleft()
q.rotate(1)
q = deque(q, maxlen=2)
q.extend([1, 2])
heapq.heappush(heap, Node(-len(heap)))
heapq.heappop(heap)
heap[0].grow()
bisect.insort(b, 2)
operator.setitem(a, 0, 5)
chance.shuffle(a)
later = partial(heapq.heappush, b)
later(0)
dd[n].append(1)
dd[len(dd)]
dd[1] += [2]
dd.pop(1, dd[7])
node.cost += 1
node.other = a
node.grow().grow()
node.first.append(4)
node.children = node.children + [node]
del node.other
setattr(node, "cost", n)
vars(node)["cost"] = 8
box.item = b
box.item.append(1)
pair = (a, n, Step(1, b))
pair[0].append(2)
pair[2].rest.append(3)
stack.push(n)
stack.pop()
table[0, 1] = 3
table[1][0] += 1
view = table[1]
view[:] = 6
table.fill(2)
fifo.put(a)
fifo.get_nowait()
od.move_to_end("a")
od["c"] = n
od.popitem(last=False)
tally[n] += 1
tally.update("ab")
add(2)
counter()(1)
inner(2)
count()
LOG.clear()
next(gen)
gen.close()
gen.close(); gen = drain(a)
for item in drain(b): pass
fail(a)
del alias
a.append(\\n    b.pop()\\n)
match a:\\n    case [first, *rest]: rest.append(first)
try: 1 / 0\\nexcept ZeroDivisionError as error: n = 2
""".strip().split("\n")


def program_of(statements):
    blocks = (textwrap.indent(s.replace("\\n", "\n"), " " * 8) for s in statements)
    guarded = (f"    try:\n{block}\n    except Exception:\n        pass\n" for block in blocks)
    return PRELUDE + "".join(guarded) + "    gen.close()\n"


def main_of(source):
    module = type(sys)("program")
    module.__file__ = FILE
    sys.modules["program"] = module
    exec(compile(source, FILE, "exec"), vars(module))
    return module.main


@pytest.fixture(autouse=True)
def _forget_the_program():
    yield
    sys.modules.pop("program", None)


def copied(value, depth=DEPTH):
    if isinstance(value, Queue):
        value = value.queue
    if isinstance(value, np.ndarray):
        value = value.ravel().tolist()
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, int | float | str | None):
        return repr(value)
    if isinstance(value, tuple) and [type(item) for item in value] == [int, int]:
        return repr(tuple(value))
    is_authors = type(value).__module__ == "program"
    if not (is_authors or isinstance(value, list | tuple | deque | set | frozenset | dict)):
        return "other"
    if depth == 0:
        return "deep"
    if isinstance(value, dict):
        return [(copied(key, 0), copied(item, depth - 1)) for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(repr(copied(item, depth - 1)) for item in value)
    if isinstance(value, list | tuple | deque):
        return [copied(item, depth - 1) for item in value]
    names = getattr(value, "__slots__", None) or vars(value)
    return {name: copied(getattr(value, name), depth - 1) for name in names}


def naive_trace(source):
    main, moments = main_of(source), []

    def is_shown(frame):
        return frame.f_code.co_filename == FILE and not frame.f_code.co_name.startswith("<")

    def on_event(frame, event, value):
        if event == "line" and is_shown(frame):
            stack, each = [], frame
            while each:
                if is_shown(each):
                    stack.append(
                        (each.f_code.co_name, {k: copied(v) for k, v in each.f_locals.items()})
                    )
                each = each.f_back
            used = {"COUNT", "LOG"} & set(frame.f_code.co_names)
            moments.append((frame.f_lineno, stack, {k: copied(frame.f_globals[k]) for k in used}))
        return on_event if frame.f_code.co_filename == FILE else None

    sys.settrace(on_event)
    try:
        main()
    finally:
        sys.settrace(None)
    return moments


def replay_of(source):
    main, trace = main_of(source), Trace(load_world("maze:SG"))
    writer = LocalWriter(trace)
    with tracer.tracing(writer, {FILE: source}):
        main()
    writer.flush()
    index = RunReplay(Recording("program", trace)).index
    while index.grow(complete=True):
        pass
    lines = np.flatnonzero(np.frombuffer(trace.kinds(0, len(trace)), np.uint8) == Kind.LINE)
    return index, (lines + 1).tolist()


def shown(log, value_id, event, depth=DEPTH):
    value = log.value(value_id)
    if value.kind in ("number", "string", "keyword", "cell"):
        return repr(value.plain)
    if value.kind in ("enum", "other", "function"):
        return value.text.partition(".")[2] if value.kind == "enum" else "other"
    if depth == 0:
        return "deep"
    slots = log.items(value_id, event)
    items = [shown(log, slot.value, event, depth - 1) for slot in slots]
    if value.kind == "dict":
        return [(shown(log, s.key, event, 0), i) for s, i in zip(slots, items, strict=True)]
    if value.kind == "object":
        return {slot.label: item for slot, item in zip(slots, items, strict=True)}
    return sorted(map(repr, items)) if value.kind == "set" else items


def moment_at(index, event):
    log, (frame, line, _) = index.values, index.calls.at(event)
    variables = log.variables(frame.call, event)
    used = {slot.label: shown(log, slot.value, event) for slot in variables if slot.is_global}
    stack = []
    while frame:
        slots = [slot for slot in log.variables(frame.call, event) if not slot.is_global]
        stack.append(
            (frame.call.function.name, {s.label: shown(log, s.value, event) for s in slots})
        )
        frame = frame.caller
    return line, stack, used


def assert_like_the_naive_tracer(statements, random):
    source = program_of(statements)
    expected, (index, events) = naive_trace(source), replay_of(source)
    assert len(events) == len(expected)
    for event, moment in random.sample(list(zip(events, expected, strict=True)), len(events)):
        assert moment_at(index, event) == moment, source.split("\n")[moment[0] - 1]
    assert_no_change_is_missed(index, events)


def assert_no_change_is_missed(index, events):
    """Texts and drawings are kept for as long as `unchanged_since` allows."""
    log = index.values
    for event in events[::3]:
        for slot in log.variables(index.calls.at(event).frame.call, event):
            if since := log.unchanged_since(slot.value, event):
                assert shown(log, slot.value, since) == shown(log, slot.value, event), slot.label


@settings(max_examples=20)
@given(
    st.lists(st.sampled_from(STATEMENTS), min_size=8, max_size=25), st.randoms(use_true_random=True)
)
def test_every_value_is_right_at_every_line_in_any_order(statements, random):
    assert_like_the_naive_tracer(statements, random)


@pytest.mark.parametrize("first", range(0, len(STATEMENTS), 8))
def test_each_kind_of_statement_is_right(first):
    assert_like_the_naive_tracer(STATEMENTS[first : first + 8], Random(0))


def frames_of(body):
    index, _ = replay_of(textwrap.dedent(body))
    return index.calls.frames


def test_a_returned_list_that_no_variable_ever_held_is_shown_with_its_items():
    index, _ = replay_of("def main():\n    return [[7], 8]\n")
    assert index.calls.frames[0].result == "[[7], 8]"


def test_an_exception_through_finally_is_not_a_return():
    frames = frames_of(PRELUDE + "    try: fail(a)\n    except KeyError: return 5\n")
    [failed] = [frame for frame in frames if frame.call.function.name == "fail"]
    assert (failed.call.text, failed.result) == ("fail(items=[1, 2])", "raised KeyError")
    assert frames[0].result == "5"


def test_a_generator_is_one_call():
    frames = frames_of(PRELUDE + "    gen = drain(a)\n    next(gen), next(gen), gen.close()\n")
    drains = [frame for frame in frames if frame.call.function.name == "drain"]
    assert [frame.result for frame in drains] == ["yielded 2", "yielded 1", "raised GeneratorExit"]
    assert len({frame.call for frame in drains}) == 1


def test_what_a_dropped_generator_does_as_it_closes_is_shown():
    index, events = replay_of(PRELUDE + "    next(gen)\n    gen = None\n    return LOG\n")
    assert moment_at(index, events[-1])[2] == {"LOG": ["'closed'"]}


def test_none_of_the_authors_code_is_run_to_show_a_value():
    source = """
        CALLS = []
        def noting(name):
            return lambda *arguments: CALLS.append(name) or 1
        NAMES = "repr str eq ne len iter getitem contains bool getattr index reversed"
        SPIES = {f"__{name}__": noting(name) for name in NAMES.split()}
        SPIES |= {"__hash__": noting("hash"), "cost": property(noting("property"))}
        KINDS = [type("Spy", (base,), SPIES | {"__module__": "program"})
                 for base in (object, list, dict, set, tuple, int, str)]
        def main():
            for kind in KINDS:
                spy = kind()
                held = [spy, (spy, 1)]
                held[0] = kind()
                held.reverse()
                exec("pass")
            assert CALLS == []
            return 1
    """
    assert frames_of(source)[0].result == "1"


def test_when_the_work_runs_out_no_old_value_is_shown_and_lines_go_on(monkeypatch):
    monkeypatch.setattr(values, "WORK_BUDGET", 20_000)
    source = "def main():\n    a = []\n    for n in range(300):\n        a.insert(n // 2, [])\n"
    index, events = replay_of(source)
    recorded = [event for event in events if index.values.is_recorded(event)]
    assert 10 < len(recorded) < len(events) == 602
    for event, moment in zip(recorded, naive_trace(source), strict=False):
        assert moment_at(index, event) == moment


def test_a_common_search_compares_little(monkeypatch):
    monkeypatch.setattr(values, "WORK_BUDGET", 5_000 * 400)
    source = """
        from collections import deque
        def main():
            frontier, cost, seen = deque([(0, 0)]), {(0, 0): 0}, set()
            table = [[0] * 70 for _ in range(70)]
            while frontier:
                x, y = frontier.popleft()
                seen.add((x, y))
                table[y][x] += 1
                cost[x, y] = cost[x, y] + 1000
                for cell in ((x + 1, y), (x, y + 1)):
                    if max(cell) < 70 and cell not in cost:
                        cost[cell] = 0
                        frontier.append(cell)
    """
    index, events = replay_of(textwrap.dedent(source))
    assert index.values.is_recorded(events[-1])


def test_variables_stop_when_a_thread_is_started():
    source = "from threading import Thread\ndef main():\n    a = []\n"
    index, events = replay_of(source + "    Thread(target=a.append, args=[1]).start()\n    pass")
    assert [index.values.is_recorded(event) for event in events] == [True, True, False]
