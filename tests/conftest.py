import gc
import io
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import forking
import pytest
from browser import browser_page, chromium, shared_page  # noqa: F401 (fixtures)
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")
os.environ.pop("ROBOSIM_PLUGINS", None)
# Users have cached bytecode. Without it, every process that a test starts compiles robosim again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell's background jobs ignore Ctrl-C, and the commands that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests are of the installed robosim. `python -m pytest` would find the checkout's first, and
# that has no `robosim.plugins` unless it was installed with `pip install -e`.
ROOT = Path(__file__).resolve().parent.parent
sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != ROOT]


def pytest_addoption(parser):
    parser.addoption("--new-pythons", action="store_true", help="fork no process; see forking.py")


def pytest_configure(config):
    if sys.platform != "linux" or config.option.new_pythons:
        return
    forking.fork_workers()
    forking.remember_entry_points()
    if not hasattr(config, "workerinput"):  # The processes of pytest-xdist share the servers.
        running = ExitStack()
        config.add_cleanup(running.close)
        folder = running.enter_context(tempfile.TemporaryDirectory())
        running.enter_context(forking.servers(folder))
        os.environ[forking.SOCKETS] = folder


def pytest_itemcollected(item):
    if {"display", "chromium"} & set(item.fixturenames):
        item.add_marker("screen")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection goes through all the modules and tests again.
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _new_pythons_if_marked(request, monkeypatch):
    if request.node.get_closest_marker("new_pythons"):
        monkeypatch.delenv(forking.SOCKETS, raising=False)


@pytest.fixture(autouse=True)
def _pygame_may_print(monkeypatch):
    """Importing the window sets this here. The commands that tests start must set it themselves."""
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """So that `python -m robosim` does not find the checkout either, and no test writes into it."""
    monkeypatch.chdir(tmp_path)


def run_to_end(arguments, typed, **options):
    options |= dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    process = forking.start(*arguments, **options)

    def read(pipe):
        with io.TextIOWrapper(pipe, "utf-8") as text:
            return text.read()

    with ThreadPoolExecutor() as threads:
        outputs = [threads.submit(read, pipe) for pipe in (process.stdout, process.stderr)]
        try:
            with suppress(OSError), io.TextIOWrapper(process.stdin, "utf-8") as text:
                text.write(typed)
            status = process.wait(150)
        except BaseException:
            process.kill()
            raise
    return subprocess.CompletedProcess(arguments, status, *(each.result() for each in outputs))


@pytest.fixture
def cli(tmp_path):
    """Run the real command in an empty folder, with no display."""

    def run(*arguments, stdin="", env=None):
        # Only Linux has a DISPLAY to take away, but no system has this video driver.
        screenless = os.environ | {"SDL_VIDEODRIVER": "no-such-driver"}
        done = run_to_end(arguments, stdin, cwd=tmp_path, env=screenless | (env or {}))
        assert f"{os.sep}robosim{os.sep}cli{os.sep}" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def shorten(monkeypatch):
    """Lower one of robosim's constants, here and in forked processes, to make a test quicker.

    A new Python keeps the real value, so the test must pass with either.
    """
    constants = {}

    def set_constant(path, value):
        constants[path] = value
        monkeypatch.setattr(path, value)
        monkeypatch.setenv(forking.CONSTANTS, pickle.dumps(constants).hex())

    return set_constant


@pytest.fixture
def few_lines_recorded(shorten):
    """For a large run whose code does not matter: only its first lines of code are recorded."""
    shorten("robosim.core.recording.tracing.tracer.BUDGET", 20_000)


@pytest.fixture
def low_limits(shorten):
    """In `check` and `grade`, a strategy that never ends is stopped sooner."""
    shorten("robosim.adapters.base._TIGHT_MOVES", 1_000)
    shorten("robosim.adapters.base._TIGHT_DEPTH", 300)
    shorten("robosim.lab.requirements._LINES", 3_000)
    shorten("robosim.lab.requirements._LINES_PER_CELL", 100)


@pytest.fixture
def quick_check(shorten, low_limits, tmp_path_factory):
    """For a test of `check` that needs neither all the random mazes nor the real score."""
    rubric = tmp_path_factory.getbasetemp() / "small-rubric.toml"
    rubric.write_text('[[group]]\nname = "small"\nworlds = ["classic"]\n')
    shorten("robosim.lab.marking.rubric_file.DEFAULT_RUBRIC", rubric)
    shorten("robosim.lab.suite._RANDOM_WORLDS", 10)


@pytest.fixture
def write(tmp_path):
    """Write a file in the folder that `cli` runs in."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    return write_file


@pytest.fixture
def strategy_file(write):
    """Write a plugin whose `robosim_drive` has this body. The body starts on line 6."""

    def write_plugin(body, name="mine.py"):
        header = (
            '"""A strategy under test."""\n'
            "from robosim import Cell, Crash, Direction, Mark, hookimpl\n"
            "N, E, S, W = Direction\n"
            "@hookimpl\n"
            "def robosim_drive(robot):\n"
        )
        return write(
            name, header + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n"
        )

    return write_plugin
