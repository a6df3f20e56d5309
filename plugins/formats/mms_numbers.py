"""The mms simulator's `.num`: a line `X Y N E S W` for each cell, y up, 1 for a wall."""

import re

import numpy as np

from robosim import Source, World, hookimpl
from robosim.reading import Ends, body_lines, fault, passed_over, world_from_sides

HEADINGS = re.compile(r"[\sXYNESW,;]+")
ROW = re.compile(r"\s*(\d{1,8})[\s,;]+(\d{1,8})(?:[\s,;]+[01]){4}[\s,;]*")


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    lines = [line for line in body_lines(source) if line.text.strip(" \t,;")]
    if lines and HEADINGS.fullmatch(lines[0].text.upper()):
        lines = lines[1:]
    # A grid of six columns looks the same, but does not begin each row differently.
    places = {row.groups() for line in lines[:40] if (row := ROW.fullmatch(line.text))}
    if len(places) < max(2, 0.9 * len(lines[:40])):
        return None
    if source.cost_key and not any("0" in place for place in places):
        return None  # It is a grid of costs, because a list of walls counts from 0.
    for line in lines:
        if not ROW.fullmatch(line.text):
            raise fault(source, line.number, 1, "expected X Y N E S W, with 0 or 1 for each wall.")
    rows = np.loadtxt((re.sub("[,;]", " ", line.text) for line in lines), np.int64)
    x, y, walls = rows[:, 0], rows[:, 1].max() - rows[:, 1], rows[:, 2:] == 1
    if len(rows) <= 4 and not (walls[y == 0, 0].all() and walls[x == 0, 3].all()):
        return None
    ends = Ends(source)
    ends.by_micromouse_rules(int(x.max()) + 1, int(y.max()) + 1)
    note = passed_over(source, (line.number for line in lines))
    return world_from_sides(x, y, walls, ends, "an mms list of walls", note)
