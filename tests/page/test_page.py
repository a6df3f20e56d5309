"""The saved page, driven in a real browser."""

import base64
import gzip
import json
import math
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from robosim import load_world, simulate
from robosim.adapters import find_strategy
from robosim.core.errors import InputError
from robosim.core.recording.recording import Recording
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.page import player_assets, replay_element, replay_page
from robosim.page.panes import VALUE_WIDTH
from robosim.replay import captions, stepping
from robosim.replay.code_steps import step_code
from robosim.replay.overlays import overlays_of
from robosim.replay.replay import finished_replay
from robosim.replay.source import code_position
from robosim.replay.stack import call_stack
from robosim.replay.variable_rows import Row, value_text, variable_rows
from robosim.replay.views import Views
from robosim.worker.job import Job
from robosim.worker.runner import LiveRun

SHOWN = """() => {
  const root = document.querySelector(".robosim-replay").shadowRoot;
  const texts = (selector) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
  return {
    counts: texts(".counts b"),
    line: Number(root.querySelector(".line[aria-current]")?.dataset.number ?? 0),
    stack: texts(".stack .text"),
    labels: texts(".variables .label"),
    values: texts(".variables .text"),
    place: texts(".spoken")[0].match(/is at (\\(.*?\\))/)[1],
    result: texts(".result:not(.waiting) .chip"),
  };
}"""


def recorded(world, strategy):
    job = Job(find_strategy(Catalog(), str(strategy)), load_world(world), Rules(), follow_code=True)
    live = LiveRun(job)
    live.wait()
    return live.recording


def opened(page, path, link="#step=0"):
    page.goto(Path(path).absolute().as_uri() + link)
    page.wait_for_selector(".player")
    return page


def showing(page, html, link="#step=0"):
    Path("page.html").write_text(html, encoding="utf-8")
    return opened(page, "page.html", link)


def expect_step(page, step):
    expect(page.get_by_role("status")).to_contain_text(f"At step {step} of")


def state_of(replay):
    replay.sync_to_clock()
    run = replay.runs[0]
    values, event = run.index.values, run.state.moment.event
    overlays, views, stack = overlays_of(run), Views(), call_stack(run, 0, 1000)
    pinned = [each.variable for each in overlays.pinned(run, views)]
    frames = overlays.scopes.frames(run)
    rows = variable_rows(overlays.scopes, frames, event, views.variables, pinned)
    rows = [row for row in rows if isinstance(row, Row)]
    return {
        "counts": [f"{number:,}" for number in captions.counts(run).values()],
        "line": code_position(run).line,
        "stack": [row.frame.call.text for row in (stack.returned, *stack.rows) if row],
        "labels": [row.label for row in rows],
        "values": [value_text(values, row.variable, event, VALUE_WIDTH) for row in rows],
        "place": str(replay.world.cell_at(run.state.moment.robot)),
        "result": [run.result.outcome] if run.result else [],
    }


def notes_in(html):
    return json.loads(gzip.decompress(base64.b64decode(re.search('data-replay="(.*?)"', html)[1])))


@pytest.mark.parametrize("strategy", ["backtracking", "astar"])
def test_after_any_links_and_keys_the_page_shows_what_the_replay_does(browser_page, strategy):
    recording = recorded("braid:7x5:2", strategy)
    page, replay = showing(browser_page, replay_page([recording])), finished_replay([recording])
    keys = {
        f"{shift}{key}": (step, direction)
        for key, step in {"F7": "into", "F8": "over", "F9": "out"}.items()
        for shift, direction in {"": 1, "Shift+": -1}.items()
    }
    chance = random.Random(1)
    for step in [*chance.sample(range(1, int(replay.clock.end)), 4), 10**6]:
        page.evaluate(f"location.hash = '#step={step}'")
        replay.clock.seek(step)
        shown_step = min(step, math.ceil(replay.clock.end))
        expect_step(page, shown_step)
        expect(page).to_have_url(re.compile(f"#step={shown_step}$"))
        assert page.evaluate(SHOWN) == state_of(replay), step
        for key in chance.choices(list(keys), [4, 4, 2, 2, 1, 1], k=5):
            page.keyboard.press(key)
            step_code(replay, *keys[key])
            assert page.evaluate(SHOWN) == state_of(replay), (step, key)
        page.keyboard.press("Home")


def test_keys_buttons_and_the_slider_move_through_time(browser_page):
    recording = recorded("classic", "backtracking")
    page, replay = showing(browser_page, replay_page([recording])), finished_replay([recording])
    page.keyboard.press("ArrowRight")
    page.get_by_label("One move on").click()
    page.get_by_label("One move on").click()
    expect_step(page, 3)
    page.keyboard.press("ArrowLeft")
    expect_step(page, 2)
    for direction in (1, 1, 1, -1):
        stepping.step(replay, direction)
    replay.clock.seek(replay.clock.position)
    assert page.evaluate(SHOWN) == state_of(replay)
    page.keyboard.press("]")
    replay.to_backtrack(1)
    expect_step(page, replay.clock.time)
    expect(page).to_have_url(re.compile(f"#step={replay.clock.time}$"))
    page.get_by_role("slider").click(position={"x": 2, "y": 9})
    expect_step(page, 0)
    for _ in range(6):
        page.get_by_label("Faster").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("status")).to_contain_text("Result: solved. Reached the goal")
    page.keyboard.press("b")
    expect_step(page, 0)
    expect(page.locator(".result")).to_be_hidden()


def test_a_link_to_a_line_opens_that_line(browser_page):
    page = showing(browser_page, replay_page([recorded("classic", "backtracking")]), "#step=4")
    for _ in range(3):
        page.keyboard.press(".")
    before = page.evaluate(SHOWN)
    expect(page).to_have_url(re.compile("#step=4&line=3$"))
    page.reload()
    expect_step(page, 4)
    assert page.evaluate(SHOWN) == before


def test_a_long_drag_changes_the_address_only_once(browser_page):
    page = showing(browser_page, replay_page([Recording.of(simulate(load_world("demo"), "bfs"))]))
    drag = """() => {
      const { player } = document.querySelector(".robosim-replay");
      const replaceState = history.replaceState.bind(history);
      window.addresses = [];
      history.replaceState = (...given) => addresses.push(given[2]) && replaceState(...given);
      for (let turn = 0; turn <= 400; turn++) {
        player.clock.pauseAtStep(turn < 400 ? turn % 20 : 25);
        player.draw();
      }
    }"""
    page.evaluate(drag)
    expect(page).to_have_url(re.compile("#step=25$"))
    assert page.evaluate("addresses") == ["#step=25"]


def test_the_keyboard_alone_reaches_buttons_and_help(browser_page):
    page = showing(browser_page, replay_page([Recording.of(simulate(load_world("demo"), "bfs"))]))
    theme = page.locator(".player").get_attribute("class")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert ("dark" in page.locator(".player").get_attribute("class")) != ("dark" in theme)
    expect_step(page, 0)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play backwards")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_race_has_a_card_and_a_place_for_each_runner(cli, browser_page):
    assert cli("render", "demo", "-s", "bfs", "-s", "left-hand", "-o", "race.html").returncode == 0
    page = opened(browser_page, "race.html", "#step=99999")
    expect(page.locator(".run .name")).to_have_text(["bfs", "left-hand"])
    expect(page.locator(".result .chip")).to_have_text(["1st", "2nd"])
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator(".player").evaluate("e => e.scrollWidth <= 360 && e.scrollHeight <= 640")
    expect(page.get_by_label("Play or pause")).to_be_in_viewport()


def test_text_stays_text_and_no_absolute_path_is_saved(cli, strategy_file, browser_page, tmp_path):
    attack = "</script><img src=x onerror=alert(1)>"
    body = f"""
        text, here = {attack!r}, __file__
        print(text, here)
        robot.label(robot.position, text)
        robot.move(E)
        raise ValueError(text + here)
    """
    file = strategy_file(body, "Ana Lopez's work/a&amp;b.py")
    done = cli("render", "maze:S.G", "-s", file, "-o", "mine.html")
    assert "includes the source code" in done.stdout
    html = (tmp_path / "mine.html").read_text("utf-8")
    everything = html + json.dumps(notes_in(html))
    assert [
        word for word in ("Ana ", "Lopez", tmp_path.name, "pytest-of") if word in everything
    ] == []
    page = opened(browser_page, "mine.html", "#step=1")
    expect(page.locator(".variables")).to_contain_text(attack)
    page.keyboard.press("End")
    expect(page.locator(".printed pre")).to_have_text(f"{attack} …/a&amp;b.py")
    expect(page.locator(".code")).to_contain_text(attack)
    expect(page.locator(".result")).to_contain_text(attack)
    expect(page.locator(".failed [aria-current]")).to_contain_text("raise ValueError")
    assert page.locator("img").count() == 0


def test_no_code_keeps_the_solution_out(cli, strategy_file, tmp_path):
    file = strategy_file("secret = 12345\nrobot.move(E)")
    assert cli("render", "maze:SG", "-s", file, "--no-code", "-o", "a.html").returncode == 0
    assert "secret" not in json.dumps(notes_in((tmp_path / "a.html").read_text("utf-8")))


@pytest.mark.parametrize(("world", "limit"), [("classic", 200_000), ("demo", 500_000)])
def test_pages_are_small(world, limit):
    assert len(replay_page([recorded(world, "backtracking")]).encode()) < limit


def test_a_program_has_its_table_and_its_output(cli, browser_page):
    program = Path(__file__).parents[1] / "programs" / "rat.py"
    done = cli("run", "-o", "rat.html", program)
    page = opened(browser_page, "rat.html", "#step=9999")
    expect(page.locator("h1")).to_contain_text("Table")
    expect(page.locator(".printed pre")).to_have_text(done.stdout)


def test_a_long_run_is_cut_with_a_notice_and_two_players_keep_apart(browser_page):
    runs = [recorded("demo", "backtracking"), recorded("classic", "backtracking")]
    elements = "".join(replay_element([run], max_moments=60) for run in runs)
    style = "<meta charset=utf-8><style>.robosim-replay { height: 350px }</style>"
    page = showing(browser_page, f"{style}{elements}{player_assets()}", "")
    expect(page.locator(".player")).to_have_count(2)
    expect(page.get_by_role("note").first).to_contain_text(re.compile("cut at step .* solved"))
    page.locator(".player").last.focus()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text(["At step 0", "At step 1"])


def test_a_world_that_is_too_large_is_refused():
    run = simulate(load_world("scatter:2100x2100"), lambda robot: None)
    with pytest.raises(InputError, match="too large for a web page"):
        replay_page([Recording.of(run)])
