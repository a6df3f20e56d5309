"""pyamaze's CSV: a line `"(row, column)",E,W,N,S` for each cell, from 1, with 1 for a passage."""

import re

import numpy as np

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import Ends, fault, passed_over, world_from_sides

HEADER = re.compile(r"^\W*?cell" + r"[^\w\n]+([NESW])" * 4 + r"[^\w\n]*$", re.I | re.M | re.A)
ROW = re.compile(
    r"[^\w(]*\(\s*([1-9]\d{0,7})\W+([1-9]\d{0,7})\s*\)" + r"\W+([01])(?:\.0+)?" * 4 + r"\W*"
)


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    header = HEADER.search(source.text[:2000])
    if header is None:
        return None
    first = source.text.count("\n", 0, header.end()) + 1
    found, used = [], [first]
    for number, line in enumerate(source.text[header.end() :].split("\n"), first):
        if row := ROW.fullmatch(line):
            found.append(" ".join(row.groups()))
            used.append(number)
        elif re.search(r"\d\W+\d", line):
            raise fault(source, number, 1, 'expected "(row, column)" and four of 0 or 1.')
    order = "".join(header.groups()).upper()
    if not found or set(order) != set("NESW"):
        raise WorldError("a pyamaze file needs the columns cell, E, W, N and S, and a row a cell.")
    rows = np.loadtxt(found, np.int64, ndmin=2)
    y, x = rows[:, 0] - 1, rows[:, 1] - 1
    walls = rows[:, [2 + order.index(side) for side in "NESW"]] == 0
    ends = Ends(source)
    ends.offer("at the bottom right", start=Cell(int(x.max()), int(y.max())))
    ends.offer("at the top left", goals=[Cell(0, 0)])
    return world_from_sides(x, y, walls, ends, "a pyamaze table", passed_over(source, used))
