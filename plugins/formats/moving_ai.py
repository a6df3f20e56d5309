"""The Moving AI benchmarks' `.map`: a short header, then terrain."""

import re

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.reading import Ends, Line, Table, check_size, fault, passed_over
from robosim.regions import far_apart

HEADER = re.compile(
    r"^[ \t]*type[ \t]+\w+\s+(height|width)\s+(\d{1,12})\s+(?:height|width)\s+(\d{1,12})\s+map\b",
    re.I | re.M,
)
OPEN, BLOCKED = ".GS", "@OTW"


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    header = HEADER.search(source.text[:2000])
    if header is None:
        return None
    height, width = int(header[2]), int(header[3])
    if header[1].lower() == "width":
        height, width = width, height
    check_size(width, height)
    first = source.text.count("\n", 0, header.end()) + 1
    numbered = enumerate(source.text[header.end() :].split("\n"), first)
    lines = [Line(number, row) for number, text in numbered if (row := text.strip(" \t`\x1a"))]
    for line in lines[:height]:
        if len(line.text) != width:
            message = f"this row has {len(line.text)} cells, but the header says {width}."
            raise fault(source, line.number, 1, message)
    if len(lines) < height or any(set(line.text) <= {*OPEN, *BLOCKED} for line in lines[height:]):
        raise WorldError(f"the header says {height:,} rows, but there are {len(lines):,}.")
    rows = [line.text for line in lines[:height]]
    table = Table.of_characters(rows, lambda x, y: (lines[y].number, x + 1))
    for x, y in table.cells(table.counts.keys() - {*OPEN, *BLOCKED}, 1):
        message = f"unknown terrain {rows[y][x]!r}; {OPEN} can be crossed, and {BLOCKED} cannot."
        raise fault(source, *table.locate(x, y), message)

    walls = table.where(BLOCKED)
    ends = Ends(source)
    given = [end for end in (source.start, source.goal) if isinstance(end, Cell)]
    if len(given) < 2:
        near, far = far_apart(walls, *given)
        start = far if isinstance(source.goal, Cell) else near
        ends.offer("chosen to be far apart", start, [far])
    header_lines = range(source.text.count("\n", 0, header.start()) + 1, first + 1)
    used = [*header_lines, *(line.number for line in lines[:height])]
    reading = f"a Moving AI map; {ends.reading}{passed_over(source, used)}"
    return World.from_blocks(walls, ends.start, ends.goals, reading=reading)
