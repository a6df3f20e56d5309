"""Recording lines and variables, beside snoop and birdseye; and the window on a full recording."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import robosim.plugins
from drawing import window_on
from measure import Row, block_world, side_by_side

from robosim import simulate
from robosim.core.recording.events import Kind
from robosim.core.recording.trace import Trace
from robosim.core.recording.tracing.tracer import tracing
from robosim.core.recording.writer import LocalWriter

STRATEGIES = Path(robosim.plugins.__path__[0], "strategies")
HELD_MEMORY = """
import sys, psutil
sys.path[:0] = sys.argv[3:]
from drawing import window_on
from measure import block_world
world = block_world("braided", 501, int(sys.argv[2]))
window_on(block_world("braided", 31, 0)).app.close()
before = psutil.Process().memory_info().rss
window = window_on(world, sys.argv[1])
window.keys("End")
print(psutil.Process().memory_info().rss - before)
window.app.close()
"""


def decorated(file, decorate):
    """The strategy in a file, with each of its functions decorated as the peer's docs show."""
    names = {"__name__": file.stem}
    exec(compile(file.read_text("utf-8"), str(file), "exec"), names)
    for key in ("find_path", "robosim_drive"):
        if key in names:
            names[key] = decorate(names[key])
    return names["robosim_drive"]


def with_our_tracer(file, world):
    """Returns how many lines were recorded."""
    trace = Trace(world)
    strategy, writer = decorated(file, lambda function: function), LocalWriter(trace)

    def traced(robot):
        with tracing(writer, {str(file): file.read_text("utf-8")}):
            strategy(robot)

    assert simulate(world, traced).outcome == "solved"
    writer.flush()
    assert not trace.has(Kind.VARIABLES_STOPPED)
    return trace.count(Kind.LINE)


def variables(seed):
    import snoop

    # birdseye does without this package, which asks the internet for versions as it is imported.
    sys.modules["outdated"] = None
    from birdseye.bird import BirdsEye

    with TemporaryDirectory() as folder, Path(os.devnull).open("w") as nowhere:
        peers = {
            "snoop": snoop.Config(out=nowhere, color=False).snoop,
            "birdseye": BirdsEye(db_uri="sqlite://"),
        }
        for name in ("backtracking", "bfs", "astar"):
            file, source = (
                Path(folder, f"{name}.py"),
                (STRATEGIES / f"{name}.py").read_text("utf-8"),
            )
            file.write_text(source.replace("@hookimpl\n", ""), "utf-8")  # birdseye allows no other.
            for peer, decorate in peers.items():
                strategy = decorated(file, decorate)
                # birdseye stores each call of a function in a database, which takes a long time.
                many_calls = (name, peer) == ("backtracking", "birdseye")
                world = block_world("perfect", 31 if many_calls else 71, seed)
                (ours, lines), (theirs, run) = side_by_side(
                    lambda: with_our_tracer(file, world),
                    lambda: simulate(world, strategy),
                    rounds=3,
                )
                assert run.outcome == "solved", run.explanation
                job = f"a line of `{name}` with its variables : {peer}"
                yield Row(job, ours / lines, theirs / lines, "≥ 25", f"{lines:,} lines")


def full_recording(seed):
    folders = [str(path) for path in Path(__file__).parents[:2]]
    for name in ("backtracking-stack", "bfs", "astar"):
        command = [sys.executable, "-c", HELD_MEMORY, name, str(seed), *folders]
        held = int(subprocess.check_output(command, text=True).split()[-1])
        window, random = window_on(block_world("braided", 501, seed), name), Random(seed)
        index, replay = window.run_replay.index, window.app.replay
        lines = f"{index.trace.count(Kind.LINE):,} lines"
        yield Row(
            f"memory of `{name}` in the window : the budget", held / 1e6, 200, "≤ 1", lines, "MB"
        )

        def seeks():
            for _ in range(40):
                replay.seek_event(window.run_replay, random.randrange(index.calls.events[-1]))
                window.frame()

        ((sought, _),) = side_by_side(seeks, rounds=2)
        yield Row(
            f"a seek and its frame, `{name}` : a frame at 60 Hz", sought / 40, 1 / 60, "≤ 3", "mean"
        )
        window.app.close()
