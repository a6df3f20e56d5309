"""Thin walls drawn with dashes and bars, with posts (`+--+`, `o---o`) or without."""

import re

import numpy as np

from robosim import Source, World, hookimpl
from robosim.reading import Line, Table, fault
from robosim.reading.drawings import Drawing, any_stroke, drawing_lines, find_pitch, table_of

TOP_WITH_POSTS = re.compile(r"\s*([+o.*])(?:[-= A-Za-z]+?\1)++\s*")
ROW_OF_DASHES = re.compile(r"[-=+| ]*")
WALLS = set("-=|")


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    lines = drawing_lines(source) if "|" in source.text else []
    if not lines or not re.search("[-=]", lines[0].text):
        return None
    filled = [line for line in lines if line.text]
    if top := TOP_WITH_POSTS.fullmatch(lines[0].text):
        post, top_row = top[1], top[0].strip()
        pitch = top_row.index(post, 1)
        if set(top_row[::pitch]) == {post} and (len(top_row) - 1) % pitch == 0:
            irregular = has_posts_only_where_walls_meet(lines, post, pitch)
            world = read_without_posts(source, lines) if irregular else None
            return world or read_with_posts(source, filled, post, pitch)
    return read_without_posts(source, lines)


def has_posts_only_where_walls_meet(lines: list[Line], post: str, pitch: int) -> bool:
    """Then the posts of the top row do not show how wide a cell is."""
    rows = [line.text.strip() for line in lines if "-" in line.text]
    between_posts = any(row.count(post) > row[::pitch].count(post) for row in rows)
    only_corners = lines[0].text.count(post) == 2 and any(
        "|" in line.text.strip()[1:-1] for line in lines
    )
    return only_corners or between_posts or any(row[0] == "|" for row in rows)


def read_with_posts(source: Source, lines: list[Line], post: str, pitch: int) -> World:
    rows, full_width = [line.text for line in lines], len(lines[0].text.strip())
    indents = [len(row) - len(row.lstrip()) for row in rows]
    # A row that spans the maze shows its own indentation; one that starts with a gap cannot.
    indents = [
        own if len(row) - own == full_width else min(own, indents[0])
        for row, own in zip(rows, indents, strict=True)
    ]
    rows = [row[indent:] for row, indent in zip(rows, indents, strict=True)]
    post_rows = [y for y, row in enumerate(rows) if row[0] == post]
    for y, row in enumerate(rows):
        if len(row) > full_width or (row[0] == post and len(row) < full_width):
            message = f"this line is {len(row)} characters wide, but the first is {full_width}."
            raise fault(source, lines[y].number, indents[y] + min(len(row), full_width), message)
        if row[0] != post and "--" in row:
            message = f"this row of walls does not begin with {post!r}."
            raise fault(source, lines[y].number, indents[y] + 1, message)
    if post_rows[-1] != len(rows) - 1 or len(post_rows) < 2:
        raise fault(source, lines[-1].number, 1, "the drawing ends without its bottom wall.")
    table = Table.of_characters(
        rows, lambda x, y: (lines[y].number, indents[y] + x + 1), spare=2 * pitch + 1
    )
    bars = table.where("|")
    bars[:, ::pitch] = False
    if bars.any():
        y, x = map(int, np.argwhere(bars)[0])
        raise fault(source, *table.locate(x, y), "this '|' is not in line with the posts.")
    return read_walls(source, table, pitch, post_rows, post)


def read_without_posts(source: Source, lines: list[Line]) -> World | None:
    """Rows of dashes and rows of cells must take turns. A row of dashes may be empty."""
    if len(lines) % 2 == 0 or len(lines) < 3:
        return None
    if not all(ROW_OF_DASHES.fullmatch(line.text) for line in lines[::2]):
        return None
    if any("-" in line.text or "|" not in line.text for line in lines[1::2]):
        return None
    left = min(line.text.index("|") for line in lines[1::2])
    if any(line.text[:left].strip() for line in lines):
        return None
    table = table_of(lines, left)
    bars = table.where("|")
    if not bars[:, -1].any():
        return None
    pitch = find_pitch(bars, table.where("-=")[::2], most=6)
    if pitch is None:
        return None
    return read_walls(source, table, pitch, list(range(0, len(lines), 2)), "")


def read_walls(source: Source, table: Table, pitch: int, dash_rows: list[int], post: str) -> World:
    across = any_stroke(table.where("-=")[dash_rows], pitch)
    bars = table.where("|")[:, ::pitch]
    bars[dash_rows] = False
    down = np.logical_or.reduceat(bars, dash_rows[:-1])
    drawing = Drawing(source, table, pitch, dash_rows[:-1], "a drawing of thin walls")
    return drawing.world(across, down, {*WALLS, post}, micromouse=bool(post), post=post or "+")
