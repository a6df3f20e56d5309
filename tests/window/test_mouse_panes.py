"""An mms mouse has no code to show, so what it prints gets the column, under its runs."""

import sys

from offscreen import Offscreen

from robosim.window.panels import console

MOUSE = """
    import sys
    print("thinking", file=sys.stderr, flush=True)
    print("wallLeft", flush=True)
    input()
"""


def test_a_mouse_has_one_pane_for_its_output_and_no_empty_panes(write, monkeypatch):
    write("mouse.py", MOUSE)
    view = Offscreen("micromouse", f'mms:"{sys.executable}" mouse.py').ready()
    view.keys("End")
    assert "thinking" in view.run_replay.printed_lines(5)
    boxes = []
    monkeypatch.setattr(console, "draw", lambda pen, box, run_replay: boxes.append(box))
    view.frame()
    assert len(boxes) == 1
    assert boxes[0].bottom > view.box("maze").bottom
    assert boxes[0].h > view.surface.get_height() / 2
