"""Each trick that depends on CPython's internals still does its job."""

import os
import sys
from contextlib import suppress
from enum import Enum

import pytest

from robosim import Direction
from robosim.core import cpython
from robosim.core.running.line_limit import LineLimiter, OutOfLines


def test_the_quick_enum_gives_the_same_members_as_a_plain_one():
    assert list(Direction) == list(Direction.__members__.values())
    assert len(list(Direction)) == 4


def test_members_are_stored_without_a_descriptor():
    color = Enum("color", "RED GREEN")
    cpython.store_members_directly(color)
    assert vars(color)["RED"] is color(1)


def test_recursion_goes_as_deep_as_asked_and_the_limit_is_put_back():
    def depth(n):
        return 0 if n == 0 else 1 + depth(n - 1)

    limit = sys.getrecursionlimit()
    with cpython.recursion_limit_of(300_000):
        assert cpython.call_with_large_stack(depth, 299_000) == 299_000
    assert sys.getrecursionlimit() == limit


def test_the_recursion_limit_stays_until_the_last_run_has_ended():
    limit = sys.getrecursionlimit()
    first, second = cpython.recursion_limit_of(90_000), cpython.recursion_limit_of(50_000)
    first.__enter__(), second.__enter__()
    first.__exit__(None, None, None)
    assert sys.getrecursionlimit() >= 50_000
    second.__exit__(None, None, None)
    assert sys.getrecursionlimit() == limit


def test_a_function_that_catches_everything_can_be_stopped_and_leaves_no_exception_behind():
    wanted, turns = [True], []

    def stubborn():
        while len(turns) < 100:
            try:
                try:
                    turns.append(1)
                    cpython.raise_at_every_line(sys._getframe(), KeyError, lambda: wanted[0])
                    turns.append(2)
                except BaseException:
                    pass
            except BaseException:
                pass

    def attempt():
        with pytest.raises(KeyError):
            stubborn()

    tracer = sys.gettrace()
    try:
        cpython.call_with_own_exception_state(attempt)
    finally:
        wanted[0] = False
        sys.settrace(tracer)
    assert (turns, sys.exception()) == ([1], None)


def test_the_raw_environment_is_the_one_that_os_environ_uses(monkeypatch):
    monkeypatch.setenv("ROBOSIM_TEST", "é")
    decoded = {os.fsdecode(k): os.fsdecode(v) for k, v in cpython.RAW_ENVIRONMENT.items()}
    assert decoded["ROBOSIM_TEST"] == "é"
    assert decoded == dict(os.environ)


def example(items):
    global SEEN
    try:
        first, second = items
    except ValueError as error:
        SEEN = error
    yield [len(item) for item in items]
    return first, second


def test_the_bytecode_shows_what_each_line_assigns_and_which_globals_are_used():
    code = example.__code__
    assigned = cpython.names_assigned_by_line(code)
    assert {"first", "second"} <= set(assigned[code.co_firstlineno + 3].local)
    assert "SEEN" in assigned[code.co_firstlineno + 5].other
    assert "first" not in assigned[code.co_firstlineno + 5].local
    assert set(cpython.global_names(code)) == {"SEEN", "ValueError", "len"}
    assert cpython.handles_exceptions(code)
    assert not cpython.handles_exceptions((n for n in ()).gi_code)


@pytest.mark.parametrize(
    ("items", "exits"), [(["a", "b"], ["yielded", "returned"]), ([1, 2], ["raised"])]
)
def test_a_return_a_yield_and_an_exception_are_told_apart(items, exits):
    reader, seen, tracer = cpython.ExitReader(example.__code__), [], sys.gettrace()

    def on_event(frame, event, value):
        if event == "return" and frame.f_code is example.__code__:
            seen.append(reader.how(frame.f_lasti, failed=False))
        return on_event

    sys.settrace(on_event)
    try:
        with suppress(TypeError):
            list(example(items))
    finally:
        sys.settrace(tracer)
    assert seen == exits


@pytest.mark.filterwarnings("error")
def test_reading_locals_where_it_is_allowed_does_not_disturb_a_comprehension():
    code = compile("n = 9\nsquares = [n * n for n in range(3)]\n", "top.py", "exec")
    names, seen, tracer = {}, [], sys.gettrace()

    def on_event(frame, event, value):
        seen.append(frame.f_locals if cpython.can_read_locals(frame.f_code) else frame.f_globals)
        return on_event

    sys.settrace(on_event)
    try:
        exec(code, names)
    finally:
        sys.settrace(tracer)
    assert (names["n"], names["squares"]) == (9, [0, 1, 4])
    assert cpython.is_top_level(code)
    assert {"n", "squares"} <= set(cpython.global_names(code))


def test_a_loop_on_one_line_is_either_found_or_reported_to_a_trace_function():
    namespace = {}
    exec("def stuck():\n    while True: pass\n", namespace)
    with pytest.raises(OutOfLines), LineLimiter({"<string>"}) as limiter:  # noqa: PT012
        limiter.restart(100)
        namespace["stuck"]()
