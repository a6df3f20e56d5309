"""A hexadecimal digit for the walls of each cell (N=1, E=2, S=4, W=8), then the entry and exit."""

import re
from itertools import islice, takewhile

import numpy as np

from robosim import Cell, Source, World, hookimpl
from robosim.reading import Ends, Line, check_size, fault, passed_over, world_from_sides

TOP_ROW = re.compile(r"^[ \t]*[89A-F](?: ?[0-9A-F])++[ \t]*$", re.I | re.M)
"""The first cell has a west wall."""
ROW = re.compile(r"[0-9A-F]+", re.I)
PLACE = re.compile(r"\(?(\d{1,8}),(\d{1,8})\)?")
MOST_TITLE = 2_000
"""Characters above the first row."""


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    end_of_search = source.text.find("\n", MOST_TITLE)
    top = TOP_ROW.search(source.text if end_of_search < 0 else source.text[:end_of_search])
    if top is None:
        return None
    first = source.text.count("\n", 0, top.start()) + 1
    texts = source.text[top.start() :].split("\n")
    lines = [Line(number, "".join(text.split())) for number, text in enumerate(texts, first)]
    rows = list(takewhile(lambda line: ROW.fullmatch(line.text), lines))
    below = (line for line in lines[len(rows) :] if line.text)
    places = list(takewhile(lambda line: PLACE.fullmatch(line.text), islice(below, 2)))
    width = len(rows[0].text)
    check_size(width, len(rows))
    digits = "".join(row.text[:width].ljust(width, "F") for row in rows)
    pairs = "0" + "0".join(digits)  # `fromhex` needs two digits for each byte.
    cells = np.frombuffer(bytes.fromhex(pairs), np.uint8).reshape(len(rows), width)

    # Other grids use these characters too. In this format, neighbours agree on their walls.
    north, east, south, west = (cells & bit != 0 for bit in (1, 2, 4, 8))
    openings = np.count_nonzero(~np.concatenate((north[0], east[:, -1], south[-1], west[:, 0])))
    agreeing = np.concatenate(
        ((east[:, :-1] == west[:, 1:]).ravel(), (south[:-1] == north[1:]).ravel())
    )
    if len(places) == 2:
        is_hexadecimal = openings <= 2 and agreeing.mean() > 0.75
    else:
        is_hexadecimal = openings == 0 and agreeing.all() and len(rows) > 1 and not east.all()
    if not is_hexadecimal:
        return None
    for row in rows:
        if len(row.text) != width:
            message = f"this row has {len(row.text)} digits, but the first has {width}."
            raise fault(source, row.number, 1, message)

    ends = Ends(source)
    if len(places) == 2:
        entry, exit_ = (Cell(*map(int, re.findall(r"\d+", line.text))) for line in places)
        ends.offer("as the file gives it", entry, [exit_])
    y, x = np.divmod(np.arange(cells.size), width)
    walls = np.stack((north, east, south, west), axis=2).reshape(-1, 4)
    used = [line.number for line in (*rows, *(places if len(places) == 2 else ()))]
    return world_from_sides(x, y, walls, ends, "hexadecimal walls", passed_over(source, used))
