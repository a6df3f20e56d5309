"""Reloading, picking, racing, editing and driving."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mazes import graph_of, worlds

from robosim import World, load_world
from robosim.replay.captions import place
from robosim.replay.source import code_position
from robosim.window import window as real
from robosim.window.state.editor import Editor
from robosim.window.state.rescue import RescueFile


def test_saving_reruns_and_a_syntax_error_is_shown_until_the_next_save(window, strategy_file):
    path = strategy_file("robot.move(S)")
    w = window("classic", path)
    strategy_file("robot.move(S)\nrobot.move(E")
    w.until(lambda: w.run_replay.result and w.run_replay.result.outcome == "error")
    assert "SyntaxError" in w.run_replay.result.explanation
    assert code_position(w.run_replay) == (str(path), 7, True)
    strategy_file("robot.move(S)\nrobot.move(E)", name="swap").replace(path)
    w.until(lambda: w.run_replay.run and w.run_replay.run.moves == 2)


def test_saving_the_maze_reloads_it_and_a_bad_save_changes_nothing(window, write):
    w = window(write("maze.txt", "S.G\n"))
    write("maze.txt", "S.S.G\n")
    w.until(lambda: "a second start" in w.app.document.problem)
    assert w.app.document.world.width == 3
    write("maze.txt", "S....G\n")
    w.until(lambda: w.run_replay.run and w.run_replay.run.moves == 5)
    assert not w.app.document.problem


def test_strategies_worlds_and_new_mazes_are_picked_from_lists(window):
    w = window()
    w.click("strategy")
    w.click("astar")
    w.keys("W", "I", "S", "Enter")
    assert (w.ready().run_replay.name, w.app.document.world.name) == ("astar", "island")
    w.keys("N", "P", "R", "9", "Tab", "7", "Tab", "4", "2", "Enter")
    assert w.ready().app.document.world == load_world("prim:9x7:42")
    w.keys("N", "0", "Enter")
    assert "no cells" in w.ready().app.dialogs.current.problem


def test_dropping_files(window, write, strategy_file):
    w = window()
    for path in (strategy_file("robot.move(E)"), write("maze.txt", "SG\n"), write("junk.txt", "?")):
        real.feed(w.controls, pygame.event.Event(pygame.DROPFILE, file=str(path)))
        w.ready()
    assert (w.run_replay.name, w.run_replay.run.outcome) == ("mine", "solved")
    assert "junk.txt" in w.app.dialogs.current.message


def test_a_race_is_on_one_clock_and_the_fewest_moves_win(window):
    w = window("demo", "left-hand", "bfs", "backtracking", "astar")
    replay = w.app.replay
    replay.clock.seek(replay.planning_end + 60)
    w.frame()
    assert [run_replay.state.moment.moves for run_replay in replay.runs] == [60, 52, 60, 52]
    assert [place(replay, run) for run in replay.runs] == [None, 2, None, 1]
    w.keys("End")
    assert [place(replay, run) for run in replay.runs] == [4, 2, 3, 1]
    assert [run_replay.used_map for run_replay in replay.runs] == [False, True, False, True]


@pytest.mark.usefixtures("few_lines_recorded")
@pytest.mark.parametrize("world", ["micromouse", "scatter:300x200"])
def test_each_view_changes_the_picture_and_changes_it_back(window, world):
    w = window(world, "greedy")
    w.app.replay.clock.seek(w.app.replay.planning_end + 30)
    w.frame()
    for key in "CIHOPTL":
        before = w.picture()
        w.keys(key)
        assert w.picture() != before, key
        w.keys(key)
        assert w.picture() == before, key


def test_the_run_follows_each_edit_and_the_saved_file_is_the_same_world(window, tmp_path):
    w = window("classic")
    w.keys("E")
    w.drag(w.pixel(1.5, 2.5))
    assert w.ready().run_replay.run.outcome == "no-path"
    w.drag(w.pixel(5.5, 4.5), w.pixel(4.5, 1.5))
    assert w.ready().run_replay.run.moves == 5
    w.keys("Ctrl+Z")
    assert w.ready().run_replay.run.outcome == "no-path"
    w.keys("Ctrl+Y", "Ctrl+S", "Enter")
    assert load_world(tmp_path / "classic-edited.txt") == w.app.document.world
    w.keys("Q")
    assert w.app.closed


def test_unsaved_edits_are_never_lost_silently(window, write, tmp_path):
    path = write("maze.txt", "S..G\n....\n")
    w = window(path)
    w.keys("E")
    w.drag(w.pixel(1.5, 0.5))
    edited = w.app.document.world
    for danger in (
        lambda: w.keys("Q"),
        lambda: w.keys("N", "Enter"),
        lambda: w.keys("W", "C", "Enter"),
        lambda: write("maze.txt", "SG\n"),
    ):
        danger()
        w.until(lambda: w.app.dialogs.current and w.app.dialogs.current.title == "Save your edits?")
        w.click("Keep editing")
        assert (w.app.document.world, w.app.closed) == (edited, False)
    w.keys("Ctrl+S", *"MAZE.TXT", "Enter")
    assert (w.app.dialogs.current.title, path.read_text()) == ("Replace the file?", "SG\n")
    RescueFile(w.app.document).finish()
    assert load_world("maze-unsaved.txt") == edited


spots = st.tuples(st.floats(-1, 10), st.floats(-1, 10))


@given(worlds(), st.lists(st.lists(spots, min_size=1, max_size=3), max_size=6))
def test_any_strokes_leave_a_sound_world_and_undo_and_redo_retrace_them(world, strokes):
    editor, history = Editor(world), [world]
    for stroke in strokes:
        for spot in stroke:
            editor.stroke_to(spot)
        editor.end_stroke()
        history += [editor.world] if editor.world != history[-1] else []
    last = editor.world
    assert all(a in last.neighbors(b) and b in last.neighbors(a) for a, b in graph_of(last).edges)
    assert last.thin or last == World.from_blocks(last.blocks(), last.start, last.goals)
    for earlier in history[-2::-1]:
        editor.undo()
        assert editor.world == earlier
    assert not editor.unsaved
    for later in history[1:]:
        editor.redo()
        assert editor.world == later


def test_a_drag_along_a_line_of_thin_walls_touches_no_other(window):
    w = window("prim:6x6")
    before = w.app.document.world
    w.keys("E")
    w.drag(w.pixel(0.5, 3), w.pixel(5.5, 3))
    changed = set(graph_of(before).edges) ^ set(graph_of(w.app.document.world).edges)
    assert changed
    assert all({a[1], b[1]} == {2, 3} for a, b in changed)


def test_driving_is_compared_with_the_shortest(window):
    w = window("classic")
    w.keys("D", *"→↓→→←↓↓↓→↓→→↑→")
    assert w.ready().run_replay.result.explanation == (
        "Reached the goal in 13 moves, by a path of 11 steps; the shortest there is."
    )
