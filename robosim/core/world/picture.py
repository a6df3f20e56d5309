"""A small picture of a world, and of a route through it, for a notebook."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from robosim.core.world.grid import Direction
from robosim.core.world.model import World

_PAPER, _FLOOR, _VISITED, _WALL = "#ffffff", "#f8f9fc", "#d3e0f0", "#46546d"
_START, _GOAL, _PATH = "#0b6fc2", "#067a55", "#f29500"
_LONGEST_SIDE, _LARGEST_CELL, _SMALLEST_CELL_WITH_WALLS = 1120, 80, 4
"""Pixels. The picture is drawn at twice its size and then reduced, which smooths its edges."""
_MARGIN, _CAPTION_HEIGHT, _CAPTION_SIZE = 12, 48, 26


def to_png(
    world: World, caption: str, visited: ArrayLike | None = None, path: Sequence[int] = ()
) -> bytes:
    """`visited` and `path` hold the indexes of cells."""
    maze = _cells(world, visited)
    _draw_route(maze, world, path)
    font = ImageFont.load_default(_CAPTION_SIZE)
    caption = " ".join(caption.split())[:60]
    if world.thin and _scale(world) < _SMALLEST_CELL_WITH_WALLS:
        caption += " (its walls are too small to show)"
    width = max(maze.width, round(font.getlength(caption))) + 2 * _MARGIN
    picture = Image.new("RGB", (width, maze.height + 2 * _MARGIN + _CAPTION_HEIGHT), _PAPER)
    picture.paste(maze, (_MARGIN, _MARGIN))
    ImageDraw.Draw(picture).text((_MARGIN, maze.height + 2 * _MARGIN), caption, _WALL, font)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG")
    return file.getvalue()


def _scale(world: World) -> float:
    """The pixels for one cell. An even number keeps the walls sharp when the picture is reduced."""
    scale = min(_LARGEST_CELL, _LONGEST_SIDE / max(world.width, world.height))
    return scale // 2 * 2 if scale >= _SMALLEST_CELL_WITH_WALLS else scale


def _cells(world: World, visited: ArrayLike | None) -> Image.Image:
    """The floor and the walls. In a very large world, one pixel stands for several cells."""
    scale = _scale(world)
    colors = np.zeros((world.height, world.width), np.uint8)
    if visited is not None:
        np.put(colors, np.asarray(visited), 1)
    colors[world.blocks()] = 2
    rows, columns = (np.arange(max(2, round(size * scale))) for size in colors.shape)
    cells = np.ix_(rows * world.height // len(rows), columns * world.width // len(columns))
    pixels = colors[cells]
    depth = max(2, int(scale) // 20 * 2)
    if world.thin and scale >= _SMALLEST_CELL_WITH_WALLS:
        north = world.walls(Direction.NORTH)[cells] & (rows % scale < depth)[:, None]
        west = world.walls(Direction.WEST)[cells] & (columns % scale < depth)
        corners = (rows % scale < depth)[:, None] & (columns % scale < depth)
        pixels[north | west | corners] = 2
        pixels = np.pad(pixels, (0, depth), constant_values=2)
    picture = Image.fromarray(pixels)
    picture.putpalette(bytes.fromhex((_FLOOR + _VISITED + _WALL).replace("#", "")))
    picture = picture.convert("RGB")
    outline = 0, 0, picture.width - 1, picture.height - 1
    ImageDraw.Draw(picture).rectangle(outline, outline=_WALL, width=2)
    return picture


def _draw_route(picture: Image.Image, world: World, path: Sequence[int]) -> None:
    """The path as a line, the start as a circle with an S, and each goal as one with a G."""
    pen = ImageDraw.Draw(picture)
    across, down = picture.width / world.width, picture.height / world.height
    size = min(across, down)

    def middle(x: int, y: int) -> tuple[float, float]:
        return (x + 0.5) * across, (y + 0.5) * down

    points = [middle(index % world.width, index // world.width) for index in path]
    if len(points) > 1:
        pen.line(points, _PATH, max(4, round(size / 5)), joint="curve" if size > 20 else None)
    radius = max(7, size * 0.34)
    font = ImageFont.load_default(radius * 1.3)
    for letter, color, cells in (("G", _GOAL, world.goals), ("S", _START, [world.start])):
        for x, y in (middle(*cell) for cell in cells):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)
            if radius > 10:
                pen.text((x, y), letter, _PAPER, font, anchor="mm")
