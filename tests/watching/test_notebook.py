"""`robosim.watch` in a real notebook. All the tests share one kernel."""

import base64
import gzip
import io
import re
import time
from html.parser import HTMLParser
from textwrap import dedent

import nbformat
import psutil
import pytest
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from PIL import Image


class Frames(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.frames = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "iframe":
            self.frames.append(dict(attributes))


class Cell:
    def __init__(self, cell):
        self.name = f"Cell In[{cell.execution_count}]"
        self.data = [output.data for output in cell.outputs if "data" in output]
        self.errors = [f"{out.ename}: {out.evalue}" for out in cell.outputs if "ename" in out]
        self.printed = "".join(output.get("text", "") for output in cell.outputs)
        self.results = "\n".join(data["text/plain"] for data in self.data)
        self.html = "".join(data.get("text/html", "") for data in self.data)
        self.frames = Frames(self.html).frames


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = {"metadata": {"path": tmp_path_factory.mktemp("notebook")}}
    client = NotebookClient(nbformat.v4.new_notebook(), allow_errors=True, resources=folder)
    client.reset_execution_trackers()
    with client.setup_kernel():
        yield client


@pytest.fixture(scope="module")
def run(client):
    def run_cell(source):
        cells = client.nb.cells
        cells.append(nbformat.v4.new_code_cell(dedent(source).strip()))
        return Cell(client.execute_cell(cells[-1], len(cells) - 1, execution_count=len(cells)))

    run_cell("from robosim import Direction, load_world, simulate, watch")
    return run_cell


def test_a_function_is_shown_once_with_what_it_uses_from_other_cells(run):
    run("""
        from dataclasses import dataclass

        @dataclass
        class Memory:
            remembered_cells: set

        WAYS = list(Direction)

        def search(robot, memory):
            memory.remembered_cells.add(robot.position)
            for way in WAYS:
                if robot.at_goal:
                    return
                if robot.can_move(way) and robot.position.step(way) not in memory.remembered_cells:
                    robot.move(way)
                    search(robot, memory)
                    if not robot.at_goal:
                        robot.move(way.opposite)
    """)
    run("""
        def make(greeting):
            def explorer(robot):
                print(greeting)
                search(robot, Memory(set()))
            return explorer
    """)
    last = run('watch("classic", make("hello from a closure"))')
    not_last = run('watch("classic", make("again"))\nx = 1')
    assert (len(last.frames), len(not_last.frames), len(last.data)) == (1, 1, 1)
    assert last.results.startswith("explorer: solved. Reached the goal in 17 moves")
    assert last.frames[0]["title"] == "robosim: explorer in classic"
    packed = re.search(r'data-replay="(.+?)"', last.frames[0]["srcdoc"])[1]
    shown = gzip.decompress(base64.b64decode(packed)).decode()
    for text in ("hello from a closure", "Memory(remembered_cells=", "opposite", "Cell In["):
        assert text in shown


def test_a_grid_function_and_its_helper_get_the_maze(run):
    run("""
        def is_free(x, y):
            return 0 <= x < len(maze) and 0 <= y < len(maze[0]) and maze[x][y] in ".G"
    """)
    cell = run("""
        def find_path(x, y):
            if not is_free(x, y):
                return None
            if maze[x][y] == "G":
                return [(x, y)]
            maze[x][y] = "+"
            for place in (x - 1, y), (x, y + 1), (x + 1, y), (x, y - 1):
                if rest := find_path(*place):
                    return [(x, y), *rest]

        watch("classic", find_path, "bfs")
    """)
    assert "find_path: solved" in cell.results
    assert "bfs: solved" in cell.results


def test_a_traceback_names_the_lines_of_cells_and_its_text_stays_text(run):
    helper = run("# a helper\ndef fail():\n    raise ValueError('</iframe><script>')")
    cell = run("def broken(robot):\n    fail()\n\nwatch('classic', broken)")
    assert f'File "{cell.name}", line 2, in broken\n    fail()' in cell.printed
    assert f"{helper.name} line 3" in cell.results
    assert "script" not in Frames(cell.html).tags


def test_runaway_functions_are_stopped_and_the_kernel_goes_on(run):
    run("""
        kept = "still here"

        def loops(robot):
            while True:
                pass

        def in_c(robot):
            sum(range(10**18))

        def recurses(robot):
            recurses(robot)

        def eats(robot):
            blocks = []
            while True:
                blocks.append(bytes(10**9))
    """)
    results = run('watch("classic", loops, in_c, recurses, eats, timeout=0.3)').results.splitlines()
    assert [line.split(".")[0] for line in results] == [
        "loops: time-limit",
        "in_c: time-limit",
        "recurses: error",
        "eats: error",
    ]
    alone = run('watch("classic", eats, timeout=2)').results  # Its variables are recorded too.
    assert alone.startswith("eats: error")
    assert run("print(kept)").printed == "still here\n"


def test_an_interrupt_leaves_no_process(run, client, tmp_path):
    kernel = psutil.Process(int(run("import os; print(os.getpid())").printed))
    started, before = tmp_path / "started", set(kernel.children(recursive=True))
    run(f"def stuck(robot):\n    open({str(started)!r}, 'w').close()\n    sum(range(10**18))")
    client.kc.execute('watch("classic", stuck, stuck, timeout=100)', stop_on_error=False)
    deadline = time.monotonic() + 60
    while not started.exists():
        assert time.monotonic() < deadline
        time.sleep(0.05)
    workers = set(kernel.children(recursive=True)) - before
    run_sync(client.km.interrupt_kernel)()
    assert run("print('alive')").printed == "alive\n"
    assert workers
    assert not psutil.wait_procs(workers, timeout=10)[1]


@pytest.mark.parametrize("world", ["classic", "micromouse", "maze:SG", "binary-tree:700x3"])
def test_a_world_and_a_run_are_pictures(run, world):
    def path_pixels(source):
        [data] = run(source).data
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
        assert max(picture.size) < 700
        colors = picture.getcolors(picture.width * picture.height)
        return sum(n for n, (red, _, blue) in colors if red > blue + 40)

    assert path_pixels(f"load_world({world!r})") == 0
    assert path_pixels(f"simulate(load_world({world!r}), 'bfs')") > 0
