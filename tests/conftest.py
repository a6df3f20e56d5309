import os
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from browser import browser_page, chromium  # noqa: F401 (fixtures)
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


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """So that `python -m robosim` does not find the checkout either, and no test writes into it."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli(tmp_path):
    """Run the real command in an empty folder, with no display."""

    def run(*arguments, stdin="", env=None):
        # Only Linux has a DISPLAY to take away, but no system has this video driver.
        screenless = os.environ | {"SDL_VIDEODRIVER": "no-such-driver"}
        done = subprocess.run(
            [sys.executable, "-P", "-m", "robosim", *map(str, arguments)],
            cwd=tmp_path,
            env=screenless | (env or {}),
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=150,
            check=False,
        )
        assert f"{os.sep}robosim{os.sep}cli{os.sep}" not in done.stderr, done.stderr
        return done

    return run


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
