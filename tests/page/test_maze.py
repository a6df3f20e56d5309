"""The maze of a web page shows what the replay shows, and answers the pointer."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest
from replays import replay_of

import robosim.page
from robosim import World, load_world, simulate
from robosim.adapters import find_strategy
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.page.columns import ValueTable
from robosim.page.looks import look_of, tile_data, variable_look
from robosim.page.maze import MazeChanges
from robosim.page.pictures import css_color
from robosim.page.runs import RunNotes
from robosim.replay import overlay_cells
from robosim.replay.cells import Area, CellView
from robosim.replay.overlays import overlays_of
from robosim.replay.replay import finished_replay
from robosim.replay.theme import DARK, LIGHT
from robosim.replay.views import Views
from robosim.worker.client import Worker
from robosim.worker.job import Job

STATIC = Path(robosim.page.__file__).parent / "static"
SCRIPTS = [STATIC / "camera.js", *sorted(STATIC.glob("maze*.js")), STATIC / "tiles.js"]
POSE = {"x": 0.5, "y": 0.5, "degrees": 0, "fromX": 0.5, "fromY": 0.5, "testedWalls": 0}


@pytest.fixture(scope="module")
def replay_with_code():
    with Worker() as worker:

        def record(world, strategy):
            job = Job(find_strategy(Catalog(), strategy), load_world(world), Rules(), True)
            recording = job.new_recording()
            recording.result = worker.run(job, recording)
            return finished_replay([recording])

        yield record


def go_to(replay, time):
    replay.clock.seek(time)
    replay.sync_to_clock()


def times_of(replay, count):
    return np.linspace(0, replay.clock.end, count).tolist()


def captured(replay, views, times):
    changes = MazeChanges(replay.runs[0], views)
    for time in times:
        go_to(replay, time)
        changes.capture(with_variables=True)
    return changes


def show(page, data, width=600, height=400):
    page.set_content(
        f'<body style="margin:0;height:3000px"><div style="width:{width}px;height:{height}px">'
    )
    page.add_script_tag(content="\n".join(path.read_text("utf-8") for path in SCRIPTS))
    page.evaluate(
        """async ([text, pose]) => {
            window.pose = pose;
            window.view = new MazeView(document.querySelector("div"), JSON.parse(text));
            window.nextFrames = async () => {
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
            };
            await nextFrames();
            view.draw(pose);
        }""",
        [json.dumps(data), POSE],
    )


def looks_in_replay(run_replay, views):
    """Each cell's look, worked out for the whole world at once, as the window does."""
    world, overlays = run_replay.index.world, overlays_of(run_replay)
    area = Area(0, 0, world.width, world.height)
    view = CellView(run_replay.state, views, area)
    shapes, tints, labels = view.shapes(), view.tints(), view.labels()
    below = overlay_cells.underneath(shapes, labels, view.walls())
    pinned = overlays.pinned(run_replay, views)
    pinned = [each for each in pinned if each.drawing.shape not in overlay_cells.FIGURES]
    layers = [(each.drawing.shape, each.color) for each in pinned]
    far_order = overlay_cells.far_order(
        [(look_of(layer), each.drawing) for layer, each in zip(layers, pinned, strict=True)]
    )
    tables = np.zeros((len(pinned), 3, world.height, world.width), int)
    for table, each in zip(tables, pinned, strict=True):
        rows, columns, numbers = overlay_cells.entries(each.drawing, area, 100)
        table[:, rows, columns] = numbers
    looks = []
    for y, x in np.ndindex(world.height, world.width):
        end = "goal" if (x, y) in world.goals else "start" if (x, y) == world.start else ""
        tile = tile_data(view, int(shapes[y, x]), 0 if tints is None else int(tints[y, x]), end)
        label = view.text(labels[y, x]) if labels is not None and labels[y, x] else ""
        variables = None
        if present := np.flatnonzero(tables[:, 0, y, x]).tolist():
            variables = variable_look(
                [layers[n] for n in present],
                [*tables[present, :, y, x].ravel().tolist(), int(below[y, x])],
                next((present.index(n) for n in far_order[::-1] if n in present), None),
                overlays.drawings.label_text,
            )
        looks.append({"tile": tile, "label": label, "variables": variables})
    return json.loads(json.dumps(looks))


@pytest.mark.parametrize(
    ("world", "strategy", "views"),
    [
        ("scatter:12x9:1", "astar", Views()),
        ("braid:36x3:1", "backtracking", Views(fog=True, shortest=True)),
        ("kruskal:6x5:2", "flood-fill", Views()),
        ("loop", "random-mouse", Views(heat=True, fog=True)),
    ],
)
def test_cells_look_as_in_the_replay_at_moments_reached_both_ways(
    browser_page, replay_with_code, world, strategy, views
):
    replay = replay_with_code(world, strategy)
    times = times_of(replay, 100)
    data = captured(replay, views, times).data()
    show(browser_page, data)
    for moment in [99, *Random(1).sample(range(100), 5), 0]:
        go_to(replay, times[moment])
        shown = browser_page.evaluate(
            "(moment) => { view.seek(moment); return JSON.stringify(view.looks().cells); }", moment
        )
        assert json.loads(shown) == looks_in_replay(replay.runs[0], views), moment
    assert len(data["variableLooks"]) > 20 or strategy != "astar"


def test_a_variable_that_holds_a_cell_is_outlined_only_while_variables_are_shown(
    browser_page, replay_with_code
):
    replay, views = replay_with_code("scatter:12x9:1", "astar"), Views()
    changes = captured(replay, views, [1.9, 4.9])
    pinned = overlays_of(replay.runs[0]).pinned(replay.runs[0], views)
    (cell,) = [each for each in pinned if each.drawing.shape == "cell"]
    changes.capture(with_variables=False)
    show(browser_page, changes.data())
    seek = "(moment) => { view.seek(moment); return view.looks(); }"
    without = browser_page.evaluate(seek, 2)
    assert without["figures"] == []
    assert not any(look["variables"] for look in without["cells"])
    outline = ["cell", cell.color, cell.drawing.x[0], cell.drawing.y[0], 0, 0]
    assert outline in browser_page.evaluate(seek, 1)["figures"]


@pytest.mark.parametrize(("size", "is_numbered"), [("50x50", True), ("51x50", False)])
def test_the_legend_says_when_a_queue_is_not_numbered(replay_with_code, size, is_numbered):
    replay, table = replay_with_code(f"binary-tree:{size}:1", "bfs"), ValueTable()
    go_to(replay, 20)
    RunNotes(replay, replay.runs[0], Views(), table).capture(with_variables=True)
    [queue] = [each for each in table.data() if getattr(each, "shape", "") == "sequence"]
    assert ("not numbered" not in queue.text) == is_numbered


def test_an_arrow_to_a_far_cell_is_a_mark_unless_it_leaves_the_world(replay_with_code, write):
    source = """
from robosim import Cell, hookimpl

@hookimpl
def robosim_drive(robot):
    came_from = {Cell(0, 0): Cell(3, 0), Cell(1, 0): Cell(2, 0), Cell(2, 0): Cell(9, 0)}
    return
"""
    replay, views = replay_with_code("maze:S..G", str(write("far.py", source))), Views()
    views.variables.pin("came_from", True)
    figures = captured(replay, views, times_of(replay, 20)).data()["figures"]
    assert [(shape, *place) for shape, _, *place in figures] == [("arrow", 0, 0, 3, 0)]


@pytest.mark.parametrize(
    ("world", "zoom"),
    [("kruskal:12x9:1", 0), ("kruskal:40x30:1", 3), ("kruskal:80x60:1", 0), ("rooms:401x61:1", 0)],
)
def test_painting_only_the_changes_gives_the_same_picture_as_painting_all(
    browser_page, world, zoom
):
    replay = replay_of(simulate(load_world(world), "greedy"))
    show(browser_page, captured(replay, Views(), times_of(replay, 20)).data(), 300, 240)
    first, stepped, fresh = browser_page.evaluate(
        """(zoom) => {
            const picture = () => { view.draw(pose); return view.context.canvas.toDataURL(); };
            view.zoom(zoom);
            const first = picture();
            for (const moment of [5, 19, 2, 17]) {
                view.seek(moment);
                view.camera.pan(13, -7);
                view.draw(pose);
            }
            const stepped = picture();
            view.setTheme("light");
            view.draw(pose);
            view.setTheme("dark");
            return [first, stepped, picture()];
        }""",
        zoom,
    )
    assert first != stepped
    assert stepped == fresh


@pytest.mark.parametrize(("name", "theme"), [("dark", DARK), ("light", LIGHT)])
def test_the_path_and_the_walls_have_the_colours_of_the_theme(browser_page, name, theme):
    replay = replay_of(simulate(load_world("maze:S..G#"), "bfs"))
    show(browser_page, captured(replay, Views(), [replay.clock.end]).data())
    colors = browser_page.evaluate(
        """(name) => {
            view.setTheme(name);
            view.draw(pose);
            const { origin, scale } = view.camera;
            return [1.5, 4.5].map((x) => {
                const left = view.corner[0] + origin[0] + x * scale;
                const top = view.corner[1] + origin[1] + scale / 2;
                return [...view.context.getImageData(left, top, 1, 1).data].slice(0, 3);
            });
        }""",
        name,
    )
    assert list(map(css_color, colors)) == [css_color(theme.path), css_color(theme.block)]


def test_the_wheel_scrolls_the_page_unless_ctrl_zooms_and_then_a_drag_pans(browser_page):
    page, replay = browser_page, replay_of(simulate(load_world("kruskal:30x20:1"), "bfs"))
    show(page, captured(replay, Views(), [0]).data())
    page.mouse.move(300, 150)
    page.mouse.wheel(0, 50)
    page.wait_for_function("scrollY === 50")
    assert not page.evaluate("view.camera.zoomed")

    page.keyboard.down("Control")
    page.mouse.wheel(0, -120)
    page.keyboard.up("Control")
    page.wait_for_function("view.camera.zoomed")
    x, y = page.evaluate("view.camera.origin")
    page.mouse.down()
    page.mouse.move(320, 140)
    page.mouse.up()
    assert page.evaluate("view.camera.origin") == [x + 20, y - 10]
    assert page.evaluate("view.fit(), [view.camera.zoomed, scrollY]") == [False, 50]


def test_two_fingers_zoom(browser_page):
    replay = replay_of(simulate(load_world("kruskal:30x20:1"), "bfs"))
    show(browser_page, captured(replay, Views(), [0]).data())
    session = browser_page.context.new_cdp_session(browser_page)
    for kind, reach in [("touchStart", 30), ("touchMove", 50), ("touchMove", 80)]:
        points = [{"x": 300 - reach, "y": 200}, {"x": 300 + reach, "y": 200}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    browser_page.wait_for_function("view.camera.zoomed")
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


def test_a_step_reads_only_the_cells_around_it(monkeypatch):
    replay = replay_of(simulate(load_world("backtracker:200x200:1"), "left-hand", max_moves=30))
    changes, areas, shapes = MazeChanges(replay.runs[0], Views()), [], CellView.shapes
    monkeypatch.setattr(CellView, "shapes", lambda view: areas.append(view.area) or shapes(view))
    for time in (2.1, 2.1, 3.1, 3.1, 4.1):
        go_to(replay, time)
        changes.capture(with_variables=False)
    assert len(areas) == 3
    assert max(area.w * area.h for area in areas) <= 30
    assert changes.change_count == 6


def test_goals_vanish_and_return_and_fog_hides_costs(browser_page):
    world = World.from_blocks(np.zeros((1, 5)), (1, 0), [(0, 0), (4, 0)], costs=[[1, 1, 9, 4, 1]])
    replay = replay_of(simulate(world, "tour", all_goals=True))
    end = replay.clock.end
    show(browser_page, captured(replay, Views(fog=True), [0, end - 4, end]).data())
    read = """moment => {
        view.seek(moment);
        view.draw(pose);
        const tiles = view.looks().cells.map(look => look.tile);
        const goals = tiles.filter(tile => tile.end === "goal");
        return [goals.length, tiles[2].land, view.shownCost([2, 0])];
    }"""
    assert [browser_page.evaluate(read, n) for n in (2, 1, 0)] == [[0, 8, 9], [1, 0, 0], [2, 0, 0]]
