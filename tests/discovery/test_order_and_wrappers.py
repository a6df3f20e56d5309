import sys

import pytest

from robosim import WorldError, load_world, simulate

HEADER = (
    "from robosim import World, WorldError, hookimpl\n"
    "def line(n): return World.from_blocks([[0] * n], (0, 0), [(n - 1, 0)])\n"
)
READ, OBSERVE = "robosim_read_world(source)", "robosim_run_finished(run)"


def hook(signature, body, options=""):
    """As the first hook of a file, it starts on line 3, and its body is on line 4."""
    return f"@hookimpl({options})\ndef {signature}: {body}\n"


@pytest.fixture
def plugin(write, tmp_path, monkeypatch):
    monkeypatch.setenv("ROBOSIM_PLUGINS", str(tmp_path / "mine"))
    return lambda name, *hooks: write(f"mine/{name}.py", HEADER + "".join(hooks))


def read_and_run():
    return simulate(load_world("maze:S.G"), "bfs")


@pytest.mark.parametrize("signature", [READ, OBSERVE])
def test_hooks_are_called_in_pluggys_order(plugin, capsys, signature):
    for name, options in {"a": "tryfirst=True", "b": "", "c": "", "d": "trylast=True"}.items():
        plugin(name, hook(signature, f"print('{name}')", options))
    plugin("e", hook(signature, "print('('); r = yield; print(')'); return r", "wrapper=True"))
    plugin("f", hook(signature, "print('['); yield; print(']')", "hookwrapper=True"))
    read_and_run()
    last = "" if signature == READ else "d"  # The character grid has read the file before it.
    assert "".join(capsys.readouterr().out.split()) == f"[(acb{last})]"


def test_a_users_reader_comes_before_the_bundled_ones(plugin):
    plugin("any", hook(READ, "return line(7)"))
    assert load_world("classic").width == 7


def test_a_trylast_reader_gets_only_what_the_bundled_ones_cannot_read(plugin):
    plugin("rest", hook(READ, "return None if 'S' in source.text else line(7)", "trylast=True"))
    assert (load_world("maze:S.G").width, load_world("maze:hello there").width) == (3, 7)
    with pytest.raises(WorldError, match="second start"):
        load_world("maze:S.S.G")


@pytest.mark.parametrize(
    ("body", "options"),
    [
        ("return line((yield).width + 1)", "wrapper=True"),
        ("r = yield; r.force_result(line(r.get_result().width + 1))", "hookwrapper=True"),
    ],
)
def test_a_wrapper_replaces_the_world_and_passes_an_error_on(plugin, caplog, body, options):
    plugin("longer", hook(READ, body, options))
    assert load_world("maze:S.G").width == 4
    with pytest.raises(WorldError, match="second start"):
        load_world("maze:S.S.G")
    assert caplog.text == ""


def test_a_wrapper_may_catch_an_error_or_refuse_a_world(plugin):
    body = "\n  try: yield\n  except WorldError: return line(5)\n  raise WorldError('too easy')"
    plugin("contrary", hook(READ, body, "wrapper=True"))
    assert load_world("maze:S.S.G").width == 5
    with pytest.raises(WorldError, match="too easy"):
        load_world("maze:S.G")


BROKEN = [
    ("1 / 0", "", "4: ZeroDivisionError"),
    ("raise SystemExit", "", "4: SystemExit"),
    ("yield", "", "3: robosim_"),
    ("pass", "wrapper=True", "3: robosim_"),
    *[
        (body, f"{style}=True", cause)
        for style in ("wrapper", "hookwrapper")
        for body, cause in [
            ("1 / 0; yield", "4: ZeroDivisionError"),
            ("yield; raise SystemExit", "4: SystemExit"),
            ("return; yield", "3: the wrapper did not yield"),
            ("yield; yield", "3: the wrapper yielded twice"),
        ]
    ],
]


@pytest.mark.parametrize(
    ("signature", "body", "options", "cause"),
    [
        *[(signature, *case) for signature in (READ, OBSERVE) for case in BROKEN],
        (READ, "return 5", "", "3: it returned 5, not a World"),
        (READ, "yield; return 5", "wrapper=True", "3: it returned 5, not a World"),
        (READ, "(yield).force_result(5)", "hookwrapper=True", "3: it returned 5, not a World"),
        (READ, "yield", "wrapper=True", "3: the wrapper did not return the world"),
    ],
)
def test_a_broken_hook_is_reported_and_breaks_no_other(
    plugin, capsys, caplog, signature, body, options, cause
):
    plugin("broken", hook(signature, body, options))
    plugin("another", hook(OBSERVE, "print(run.moves)"))
    read_and_run()
    assert capsys.readouterr().out == "2\n"
    assert f"broken.py:{cause}" in caplog.text


def test_hooks_in_one_file_share_state_but_a_strategy_does_not(plugin, capsys):
    plugin(
        "all",
        "seen = []\n",
        hook(READ, "seen.append('read')"),
        hook("robosim_generate(width)", "seen.append('made'); return line(width)"),
        hook("robosim_drive(robot)", "seen.append('drove'); robot.move(robot.heading.right)"),
        hook(OBSERVE, "seen.append('ran'); print(*seen)"),
    )
    load_world("classic")
    world = load_world("all:3x1")
    simulate(world, "all")
    simulate(world, "all")
    assert capsys.readouterr().out == "read made ran\nread made ran ran\n"


def test_a_function_imports_the_helper_beside_it_and_sees_an_edit(plugin, write, capsys):
    write("mine/helper.py", "size = 4")
    plugin(
        "late",
        hook(READ, "import helper; helper.size += 1"),
        hook("robosim_generate(width)", "import helper; return line(helper.size)"),
        hook(OBSERVE, "import helper; print(helper.size)"),
    )
    path = list(sys.path)
    read_and_run()
    assert (capsys.readouterr().out, load_world("late:2x1").width) == ("5\n", 5)
    assert ("helper" in sys.modules, sys.path) == (False, path)
    write("mine/helper.py", "size = 8")
    assert load_world("late:2x1").width == 8
    read_and_run()
    assert capsys.readouterr().out == "9\n"
