"""What a course needs, beside a budget: pages that are small and quick, and a class marked."""

import csv
import shutil
import subprocess
import zipfile
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from browser import FLAGS, NAMES
from commands import ROBOSIM, STRATEGIES, as_for_users, run
from measure import Row, timed

SECONDS_FOR_A_FRAME = """async () => {
  const began = performance.now();
  for (let n = 0; n < 120; n++) await new Promise(requestAnimationFrame);
  return (performance.now() - began) / 120000;
}"""


def pages(seed):
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "page.html")
        for world, most in (("classic", 200), ("demo", 500)):
            run(*ROBOSIM, "render", world, "-o", file, "--force")
            size = file.stat().st_size / 1000
            yield Row(f"the page of `{world}` : its budget", size, most, "≤ 1", unit="kB")
        chromium = next(filter(None, map(shutil.which, NAMES)))
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        for strategy in ("backtracking", "astar"):
            words = "render", f"braid:100x100:{seed}", "-s", strategy, "-o", file, "--force"
            saving, _ = timed(lambda: run(*ROBOSIM, *words))
            turns = []
            for _ in range(3):
                page = browser.new_page(offline=True)
                page.goto(file.as_uri())
                page.wait_for_selector(".player")
                opening = page.evaluate("performance.now()") / 1000
                turns.append((opening, page.evaluate(SECONDS_FOR_A_FRAME)))
                page.close()
            opening, frame = map(min, zip(*turns, strict=True))
            note = f"{file.stat().st_size // 1000} kB, saved in {saving:.1f} s"
            yield Row(f"opening a page, `{strategy}` 100² : its budget", opening, 1, "≤ 1", note)
            yield Row("a frame of that page : one at 60 Hz", frame, 1 / 60, "≤ 1.1")
        browser.close()


def whole_class(seed):
    """A tenth of the students hang, two in five have another bug, and half are right."""
    textbook, bfs = ((STRATEGIES / f"{name}.py").read_text() for name in ("backtracking", "bfs"))
    last_call = "    find_path(robot)\n"
    hanging = [
        textbook.replace(last_call, "    while True: pass\n"),
        textbook.replace(last_call, "    while not find_path(robot):\n        print('again')\n"),
        textbook + "while True:\n    x = 1\n",
        bfs.replace("if neighbor not in came_from:", "if True:"),
    ]
    faulty = [
        textbook.replace("robot.move(way.opposite)", "pass"),
        textbook.replace(" and not robot.mark_at(way)", ""),
        textbook.replace("robot.can_move(way) and ", ""),
        textbook.replace(", Direction.WEST", ""),
        textbook.replace("if robot.at_goal:", "if robot.at_goal"),
        (STRATEGIES / "left_hand.py").read_text(),
        (STRATEGIES / "random_mouse.py").read_text(),
    ]
    right = [textbook, bfs, *((STRATEGIES / f"{n}.py").read_text() for n in ("tremaux", "astar"))]
    random = Random(seed)
    with TemporaryDirectory() as folder:
        with zipfile.ZipFile(Path(folder, "class.zip"), "w") as download:
            for number in range(300):
                sources = ([hanging] + [faulty] * 4 + [right] * 5)[number % 10]
                name = f"Student {number}_{number}_assignsubmission_file/maze.py"
                download.writestr(name, random.choice(sources))
        command = [*ROBOSIM, "grade", "class.zip", "--marks", "marks.csv", "--feedback", "pages"]
        seconds, _ = timed(
            lambda: subprocess.run(command, cwd=folder, env=as_for_users(), capture_output=True)
        )
        rows = list(csv.DictReader(Path(folder, "marks.csv").read_text("utf-8-sig").splitlines()))
        assert sum(row["score"] == "100" for row in rows) == 150
        assert len(list(Path(folder, "pages").iterdir())) == 300
    note = "30 hang and 120 have another bug; one turn"
    yield Row("a class of 300 with feedback : its budget", seconds, 300, "≤ 1", note)
