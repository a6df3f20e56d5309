"""The docs' examples, run in order as a reader would.

A block whose first line is `# NAME` is saved under that name, and run if it is a test. In a console
block, `$` starts a command, of `robosim` or `python`. The lines below must be in its output; `...`
stands for anything.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_script(*arguments):
    """Run Python with no display. It must succeed."""
    screenless = os.environ | {"SDL_VIDEODRIVER": "no-such-driver", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, *arguments], env=screenless, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```console" in page.read_text("utf-8")],
    ids=lambda p: p.name,
)
def test_the_examples_do_what_the_page_says(page, cli, write, tmp_path):
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            path = write(named[1], block[named.end() :])
            if path.name.startswith("test_"):
                subprocess.run(
                    [sys.executable, "-m", "pytest", "-q", path], cwd=tmp_path, check=True
                )
        else:
            assert kind != "python", f"give this example a file name:\n{block}"
        for session in re.split(r"^\$ ", block, flags=re.M)[1:] if kind == "console" else ():
            command, _, expected = session.partition("\n")
            program, *arguments = shlex.split(command)
            done = run_script(*arguments) if program == "python" else cli(*arguments)
            pattern = r".*?".join(re.escape(part.strip("\n")) for part in expected.split("..."))
            assert done.returncode in (0, 1), done.stderr
            assert re.search(pattern, done.stdout + done.stderr, re.S), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
