"""Reports, as a browser shows them."""

import base64
import gzip
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from itertools import combinations

import forking
import pytest

CRASHES = """
    def walk(steps_left):
        secret = "</script><b>" + str(steps_left)
        robot.move(E)
        walk(steps_left - 1)
    print(__file__)
    walk(9)
"""


def replays_in(page):
    packed = re.findall(r'data-replay="(.*?)"', page)
    return [gzip.decompress(base64.b64decode(each)).decode() for each in packed]


def test_a_student_s_failure_is_replayed_with_its_code_stack_and_variables(
    cli, strategy_file, write, tmp_path, browser_page
):
    strategy_file(CRASHES, "my class/Ada.py")
    write("my class/Bo.py", "def robosim_drive(robot:")
    strategy_file("robot.move(S)", "my class/Cy.py")
    world = write("worlds/row.txt", "S..#G")
    done = cli("grade", tmp_path / "my class", world, "--html", "out.html")
    assert "include the source code" in done.stderr
    replays = replays_in((tmp_path / "out.html").read_text("utf-8"))
    assert len(replays) == 2
    for name in (tmp_path.name, "my class", "robosim-", tempfile.gettempdir()):
        assert name not in "".join(replays)

    browser_page.goto((tmp_path / "out.html").as_uri())
    text = browser_page.inner_text("main")
    assert "2 of these 3 failures have a replay." in text
    assert "include the source code" in " ".join(text.split())
    ada, _, cy = browser_page.locator(".failure").all()
    cy.scroll_into_view_if_needed()
    cy_at_first = cy.locator(".step").inner_text()
    ada.scroll_into_view_if_needed()
    ada.locator(".player").press("End")
    ada.locator(".result", has_text="crashed").wait_for()
    assert "walk(steps_left - 1)" in ada.locator(".code").inner_text()
    assert "walk(" in ada.locator(".stack").inner_text()
    assert "'</script><b>" in ada.locator(".variables").inner_text()
    assert cy.locator(".step").inner_text() == cy_at_first


def test_recording_a_failure_is_not_a_run_that_observers_see(cli, strategy_file, write, tmp_path):
    observer = """
        from robosim import hookimpl
        @hookimpl
        def robosim_run_finished(run):
            print("observed", run.outcome)
    """
    write("extras/observer.py", observer)
    strategy_file("pass")
    done = cli("compare", "classic", "-s", "mine.py", "--plugins", "extras", "--html", "out.html")
    assert done.stderr.count("observed gave-up") == 1
    assert len(replays_in((tmp_path / "out.html").read_text("utf-8"))) == 1


def test_the_growth_chart_can_be_read_on_a_phone(cli, tmp_path, browser_page):
    cli("compare", "prim:4x4", "prim:60x60", "-s", "backtracking", "--html", "out.html")
    browser_page.set_viewport_size({"width": 360, "height": 700})
    browser_page.goto((tmp_path / "out.html").as_uri())
    assert browser_page.locator("script").count() == 0
    assert browser_page.evaluate("document.documentElement.scrollWidth") == 360
    for axis, start, length in ((".cells", "x", "width"), (".moves", "y", "height")):
        boxes = [label.bounding_box() for label in browser_page.locator(f".growth {axis}").all()]
        assert len(boxes) >= 2
        assert all(box["height"] >= 11 and 0 < box["x"] < 360 - box["width"] for box in boxes)
        for first, second in combinations(sorted(boxes, key=lambda box: box[start]), 2):
            assert first[start] + first[length] < second[start]


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interrupt_while_failures_are_recorded_loses_no_result(strategy_file, tmp_path):
    body = f"""
        import pathlib, sys
        if sys.gettrace():
            pathlib.Path({str(tmp_path / "recording")!r}).touch()
            while True:
                pass
    """
    strategy_file(body, "class/Ada.py")
    (tmp_path / "temp").mkdir()
    command = ["grade", "class", "maze:SG", "--html", "out.html", "--csv", "out.csv"]
    environment = os.environ | {"TMPDIR": str(tmp_path / "temp")}
    with forking.start(*command, env=environment, stdout=subprocess.PIPE) as robosim:
        while not (tmp_path / "recording").exists():
            assert robosim.poll() is None
            time.sleep(0.02)
        robosim.send_signal(signal.SIGINT)
        assert b"1 gave-up" in robosim.stdout.read()
    page = (tmp_path / "out.html").read_text("utf-8")
    assert robosim.returncode == 130
    assert "all the runs had finished" in page
    assert '<pre class="maze">' in page
    assert "gave-up" in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert not list((tmp_path / "temp").iterdir())
