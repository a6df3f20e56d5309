"""Show a run in the output of a notebook's cell."""

import linecache
import sys
from contextlib import ExitStack
from html import escape
from importlib import import_module
from typing import Any

from robosim.cli.terminal import tell
from robosim.core.errors import PluginError
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.window import Setup
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

_FRAME_STYLE = "display: block; width: 100%; height: 600px; border: 0; border-radius: 8px"


def is_open() -> bool:
    """Whether output goes to a notebook. Spyder's console has a kernel too, but shows no pages."""
    return hasattr(_shell(), "kernel") and "spyder_kernels" not in sys.modules


def name_of_cell(file: str) -> str | None:
    """A name such as "Cell In[3]", if the text of this file is that of a cell that has run."""
    shell = _shell()
    cells = shell.history_manager.input_hist_parsed if shell else []
    text = "".join(linecache.getlines(file)).strip()
    numbers = [number for number, cell in enumerate(cells) if cell.strip() == text]
    return f"Cell In[{numbers[-1]}]" if numbers else None


def show(setup: Setup) -> None:
    recordings = _record(setup)
    for run in _results(recordings):
        tell(run.traceback, end="")
        if run.ending.unusable:
            raise PluginError(run.explanation)
        setup.catalog.hooks.run_finished(run)
    display(recordings)


def display(recordings: list[Recording]) -> None:
    """Show finished runs of one world."""
    from robosim.page import replay_page

    runs = _results(recordings)
    title = f"robosim: {' vs '.join(run.strategy for run in runs)} in {runs[0].world.name}"
    results = [f"{run.strategy}: {run.outcome}. {run.explanation}" for run in runs]
    frame = (
        f'<iframe title="{escape(title)}" style="{_FRAME_STYLE}" allowfullscreen'
        f' srcdoc="{escape(replay_page(recordings))}"></iframe>'
    )
    # A notebook that is not trusted shows no frame, so the results are also written below it.
    lines = "".join(f"<div>{escape(result)}</div>" for result in results)
    html = f'<div style="width: 100%">{frame}<samp class="tex2jax_ignore">{lines}</samp></div>'
    import_module("IPython.display").display(
        {"text/html": html, "text/plain": "\n".join(results)}, raw=True
    )


def _results(recordings: list[Recording]) -> list[Run]:
    return [recording.result for recording in recordings if recording.result]


def _record(setup: Setup) -> list[Recording]:
    """Run every strategy to its end. If the kernel is interrupted, their processes are ended."""
    follow_code = len(setup.strategies) == 1
    with ExitStack() as running:
        live_runs = []
        for strategy in setup.strategies:
            live_runs.append(LiveRun(Job(strategy, setup.world, setup.rules, follow_code)))
            running.callback(live_runs[-1].stop)
        for live in live_runs:
            live.wait()
    return [live.recording for live in live_runs]


def _shell() -> Any:
    """IPython's shell, or None. A program that has not imported IPython is not running in it."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()
