"""Thin walls drawn with posts and dashes: `+--+` or `o---o`, in any cell width."""

import re

import numpy as np

from robosim import Cell, Source, World, hookimpl
from robosim.reading import Ends, Symbols, Table, body_lines, fault, marker_pair, wall_gaps

TOP = re.compile(r"\s*([+o.*])(?:[-= A-Za-z]+?\1)++\s*")
WALLS = set("-=|")
IGNORED = set(" +xX*.")
"""Posts, and the marks that solvers leave."""


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    lines = [line for line in body_lines(source) if line.text.strip()]
    lines = lines[bool(lines and re.fullmatch(r"[\d\s,x]+", lines[0].text)) :]  # a size line
    top = TOP.fullmatch(lines[0].text) if lines else None
    if not (top and re.search("[-=]", top[0]) and "|" in source.text):
        return None
    post, top_row = top[1], top[0].strip()
    pitch = top_row.index(post, 1)
    if set(top_row[::pitch]) != {post} or (len(top_row) - 1) % pitch:
        return None

    rows = [line.text.expandtabs(4).rstrip() for line in lines]
    indents = [len(row) - len(row.lstrip()) for row in rows]
    # A row that spans the maze shows its own indentation; one that starts with a gap cannot.
    spans = [len(row) - own == len(top_row) for row, own in zip(rows, indents, strict=True)]
    indents = [
        own if full else min(own, indents[0]) for own, full in zip(indents, spans, strict=True)
    ]
    rows = [row[indent:] for row, indent in zip(rows, indents, strict=True)]
    beams = [y for y, row in enumerate(rows) if row[0] == post]
    for y, row in enumerate(rows):
        if len(row) > len(top_row) or (row[0] == post and len(row) < len(top_row)):
            message = f"this line is {len(row)} characters wide, but the first is {len(top_row)}."
            raise fault(source, lines[y].number, indents[y] + min(len(row), len(top_row)), message)
    if beams[-1] != len(rows) - 1 or len(beams) < 2:
        raise fault(source, lines[-1].number, 1, "the drawing ends without its bottom wall.")
    table = Table.of_characters(
        rows, lambda x, y: (lines[y].number, indents[y] + x + 1), spare=2 * pitch + 1
    )
    return read_drawing(source, table, post, pitch, beams)


def read_drawing(source: Source, table: Table, post: str, pitch: int, beams: list[int]) -> World:
    """`beams` are the table's rows that hold posts and horizontal walls."""
    start, goal = marker_pair(table.counts.keys() - {source.start, *source.goals})
    start = {source.start} if isinstance(source.start, str) else start
    goal = source.goal_symbols or goal
    if strangers := table.counts.keys() - WALLS - IGNORED - start - goal - {post, "S", "G"}:
        x, y = table.cells(strangers, 1)[0]
        advice = "Remove it, or name it with --start or --goal"
        symbol = table.symbols[table.codes[y, x]]
        raise fault(source, *table.locate(x, y), f"unknown symbol {symbol!r}. {advice}.")
    bars = table.where("|")
    upright = bars[:, ::pitch].copy()
    bars[:, ::pitch] = False
    if bars.any():
        y, x = map(int, np.argwhere(bars)[0])
        raise fault(source, *table.locate(x, y), "this '|' is not in line with the posts.")

    width, height = upright.shape[1] - 1, len(beams) - 1
    dashes = table.where("-=")[beams, :-1].reshape(height + 1, width, pitch)
    across = np.logical_or.reduce(dashes[:, :, 1:], axis=2)
    upright[beams] = False
    down = np.logical_or.reduceat(upright, beams[:-1])

    def cell_at(place: Cell) -> Cell:
        row = int(np.searchsorted(beams, place.y, "right")) - 1
        return Cell(min(place.x // pitch, width - 1), min(row, height - 1))

    ends = Ends(source)
    ends.from_markers(table, start, goal, cell_at)
    ends.from_gaps(wall_gaps(across, down))
    ends.by_micromouse_rules(width, height)
    return World.from_walls(
        down[:, 1:],
        across[1:],
        ends.start,
        ends.goals,
        reading=f"a drawing of thin walls; {ends.reading}",
        symbols=Symbols(post=post if post in "+o" else "+"),
    )
