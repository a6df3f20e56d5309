"""Failed saves, interrupts and unusable streams lose nothing, and end with a clear message."""

import csv
import os
import signal
import stat
import subprocess
import sys
import time

import forking
import pytest

from robosim import load_world

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and signals")
BOTH_FILES = "--csv out.csv --html out.html"
BATCHES = ["compare classic loop -s class/ann.py", "grade class classic loop"]


@pytest.fixture
def shell(tmp_path, strategy_file):
    """Run a line of shell, in which `robosim` is the real command."""
    strategy_file("pass", "class/ann.py")

    def run(line):
        script = f'robosim() {{ exec "$0" -B -P -m robosim "$@"; }}; {line}'
        command = ["sh", "-c", script, sys.executable]
        done = subprocess.run(
            command, cwd=tmp_path, input="", capture_output=True, encoding="utf-8", timeout=100
        )
        assert "Traceback" not in done.stderr
        return done

    return run


def count_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return len(list(csv.DictReader(file)))


@pytest.mark.parametrize("name", ["old.txt", "old.png"])
def test_a_failed_save_leaves_the_old_file_whole(shell, write, tmp_path, name):
    old = write(name, "precious")
    done = shell(f"ulimit -f 2; robosim generate prim:90x90 -o {name} --force")
    assert (done.returncode, done.stderr) == (2, f"robosim: {name}: File too large.\n")
    assert old.read_text() == "precious"
    assert {path.name for path in tmp_path.iterdir()} == {"class", name}


@pytest.mark.parametrize("options", ["", "--package"])
def test_new_leaves_nothing_when_it_fails(shell, tmp_path, options):
    assert shell(f"ulimit -f 0; robosim new mine {options}").returncode == 2
    assert [path.name for path in tmp_path.iterdir()] == ["class"]


def test_a_save_goes_through_a_link_and_keeps_the_permissions(cli, write, tmp_path):
    real = write("elsewhere/real.txt", "old")
    real.chmod(0o640)
    (tmp_path / "link.txt").symlink_to("elsewhere/real.txt")
    assert cli("generate", "classic", "-o", "link.txt", "--force").returncode == 0
    assert (tmp_path / "link.txt").is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert load_world(real).cells == load_world("classic").cells


def test_devices_and_pipes_are_written_to_and_not_replaced(shell, tmp_path):
    maze = shell("robosim generate classic").stdout
    assert shell("robosim generate classic -o /dev/stdout").stdout == maze
    os.mkfifo(tmp_path / "pipe")
    assert shell("cat pipe & robosim generate classic -o pipe").stdout == maze
    assert (tmp_path / "pipe").is_fifo()


def test_a_file_that_is_also_standard_output_gets_both(shell, tmp_path):
    shell("robosim compare classic -s bfs --csv /dev/stdout > all.txt")
    text = (tmp_path / "all.txt").read_text("utf-8-sig")
    assert text.startswith("strategy,world,")
    assert "Figures are means" in text


def test_a_removed_current_folder_is_reported_before_any_work(shell):
    done = shell(f"mkdir gone; cd gone; rmdir ../gone; robosim compare classic {BOTH_FILES}")
    assert done.returncode == 2
    assert "out.csv: the current folder no longer exists" in done.stderr


@pytest.mark.parametrize("batch", BATCHES)
def test_a_batch_writes_its_files_though_its_output_is_a_closed_pipe(shell, tmp_path, batch):
    reader, writer = os.pipe()
    os.close(reader)
    words = *batch.split(), *BOTH_FILES.split()
    with (
        os.fdopen(writer, "wb") as output,
        forking.start(*words, stdout=output, stderr=subprocess.PIPE) as robosim,
    ):
        assert robosim.stderr.read().endswith(b"standard output: the pipe was closed.\n")
    assert robosim.returncode == 2
    assert count_rows(tmp_path / "out.csv") == 2
    assert "</html>" in (tmp_path / "out.html").read_text("utf-8")


def test_a_batch_works_with_every_standard_stream_closed(shell, tmp_path):
    shell(f"robosim compare classic loop -s bfs {BOTH_FILES} <&- >&- 2>&-")
    assert (tmp_path / "out.csv").read_text("utf-8").count(",solved,") == 2


needs_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110


@needs_dev_full
def test_one_file_that_fails_costs_neither_the_other_nor_the_table(cli, tmp_path):
    done = cli("compare", "classic", "-s", "bfs", "--csv", "/dev/full", "--html", "out.html")
    assert (done.returncode, done.stderr) == (2, "robosim: /dev/full: No space left on device.\n")
    assert "1/1" in done.stdout
    assert (tmp_path / "out.html").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        pytest.param("solve classic >/dev/full", "No space left", marks=needs_dev_full),
        pytest.param("--help >/dev/full", "No space left", marks=needs_dev_full),
        ("solve classic >&-", "standard output: it is closed"),
        ("solve - <&-", "standard input is closed"),
        ("solve - 0>input.txt", "standard input cannot be read"),
        ("compare pipe.py -s bfs", "pipe.py, which is a pipe"),
        ("compare classic -s pipe.py", "pipe.py, which is a pipe"),
        ("compare /dev/stdin -s bfs <class/ann.py", "cannot read /dev/stdin"),
    ],
)
def test_an_unusable_stream_gets_one_clear_line(shell, tmp_path, line, message):
    os.mkfifo(tmp_path / "pipe.py")
    done = shell(f"robosim {line}")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert message in done.stderr


@pytest.mark.parametrize("streams", ["<&- 2>&-", pytest.param("2>/dev/full", marks=needs_dev_full)])
def test_a_run_needs_neither_standard_input_nor_error(shell, strategy_file, streams):
    strategy_file("print('thinking')\nrobot.move(E)")
    done = shell(f"robosim solve maze:SG -s mine.py {streams}")
    assert done.returncode == 0
    assert "thinking" not in done.stdout


def test_a_pipe_in_a_folder_of_worlds_is_left_out(cli, write, tmp_path):
    write("mazes/one.txt", "S.G\n")
    os.mkfifo(tmp_path / "mazes/pipe")
    done = cli("compare", "mazes", "-s", "bfs")
    assert (done.returncode, "1/1" in done.stdout) == (0, True)
    assert "left out mazes/pipe" in done.stderr


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("batch", ["compare -s class/ann.py", "grade class"])
def test_a_batch_keeps_its_results_under_repeated_signals(
    strategy_file, write, tmp_path, batch, name
):
    strategy_file("while robot.size[0] == 9: pass", "class/ann.py")
    observer = """
        from robosim import hookimpl
        @hookimpl
        def robosim_run_finished(run):
            if run.world.name.endswith(":5"):
                open("reported", "w").close()
    """
    write("extras/observer.py", observer)
    options = f"prim:3x3:1-5 prim:9x9 -j 1 --timeout 99 --plugins extras {BOTH_FILES}"
    with forking.start(*batch.split(), *options.split(), stdout=subprocess.DEVNULL) as robosim:
        while not (tmp_path / "reported").exists():
            assert robosim.poll() is None
            time.sleep(0.02)
        while robosim.poll() is None:
            robosim.send_signal(getattr(signal, name))
            time.sleep(0.005)
    assert count_rows(tmp_path / "out.csv") >= 4  # The fifth was arriving at the first signal.
    assert "Interrupted" in (tmp_path / "out.html").read_text("utf-8")
