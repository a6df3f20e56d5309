"""A small picture of a world, and of a route through it, for a notebook."""

import io
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from robosim.core.world.costs import MAX_COST
from robosim.core.world.grid import Direction
from robosim.core.world.model import World

_PAPER, _FLOOR, _VISITED, _WALL = "#ffffff", "#f8f9fc", "#d3e0f0", "#46546d"
_START, _GOAL, _PATH, _INK = "#0b6fc2", "#067a55", "#f29500", "#172030"
LAND_COLORS = (
    *("#e4f1d6", "#d3e6b6", "#d0d99c", "#d5c98b"),
    *("#d0b47e", "#c59f74", "#b88b6d", "#a9786a"),
)
"""The colour of each level of land on a light floor, from level 1."""
LAND_LEVELS = len(LAND_COLORS)
_LONGEST_SIDE, _LARGEST_CELL, _SMALLEST_CELL_WITH_WALLS = 1120, 80, 4
"""Pixels. The picture is drawn at twice its size and then reduced, which smooths its edges."""
_MARGIN, _CAPTION_HEIGHT, _CAPTION_SIZE = 12, 48, 26
_SMALLEST_CELL_WITH_COST, _SWATCH = 40, 28


def to_png(
    world: World, caption: str, visited: ArrayLike | None = None, path: Sequence[int] = ()
) -> bytes:
    """`visited` and `path` hold the indexes of cells."""
    maze = _cells(world, visited)
    _write_costs(maze, world)
    _draw_route(maze, world, path)
    font = ImageFont.load_default(_CAPTION_SIZE)
    caption = " ".join(caption.split())[:60]
    if world.thin and _scale(world) < _SMALLEST_CELL_WITH_WALLS:
        caption += " (its walls are too small to show)"
    legend = _legend(world)
    width = max(maze.width, legend.width, round(font.getlength(caption))) + 2 * _MARGIN
    height = maze.height + 2 * _MARGIN + _CAPTION_HEIGHT
    picture = Image.new("RGB", (width, height + legend.height), _PAPER)
    picture.paste(legend, (_MARGIN, height))
    picture.paste(maze, (_MARGIN, _MARGIN))
    ImageDraw.Draw(picture).text((_MARGIN, maze.height + 2 * _MARGIN), caption, _WALL, font)
    file = io.BytesIO()
    picture.reduce(2).save(file, "PNG")
    return file.getvalue()


def land_levels(world: World) -> NDArray[np.uint8]:
    """For each cost from 0 to 255, the level of land that it is drawn as. Level 0 is the floor.

    Costs up to 9 each have their own level. With higher costs, the scale is logarithmic.
    """
    costs, highest = np.arange(MAX_COST + 1).clip(1), int(world.cost_table().max())
    if highest <= LAND_LEVELS + 1:
        levels = costs - 1
    else:
        levels = np.ceil(LAND_LEVELS * np.log(costs) / np.log(highest))
    return np.array(levels.clip(0, LAND_LEVELS), np.uint8)


def cost_ranges(world: World) -> dict[int, str]:
    """For each level of land in the world, the costs that it stands for, such as "20-35"."""
    costs = np.flatnonzero(np.bincount(world.cost_table()[~world.blocks()]))
    levels, ranges = land_levels(world)[costs], {}
    for level in np.unique(levels).tolist():
        lowest, highest = costs[levels == level][[0, -1]]
        ranges[level] = str(lowest) if lowest == highest else f"{lowest}-{highest}"
    return ranges


def _legend(world: World) -> Image.Image:
    """A row with the colour of each cost. It is empty if the world has no costs."""
    if world.costs is None:
        return Image.new("RGB", (0, 0))
    row = Image.new("RGB", (2 * _LONGEST_SIDE, _CAPTION_HEIGHT), _PAPER)
    pen, font = ImageDraw.Draw(row), ImageFont.load_default(_CAPTION_SIZE)
    pen.text((0, 0), "cost", _WALL, font)
    x = round(font.getlength("cost")) + _MARGIN
    for level, text in cost_ranges(world).items():
        pen.rectangle((x, 2, x + _SWATCH, 2 + _SWATCH), (_FLOOR, *LAND_COLORS)[level], _WALL)
        pen.text((x + _SWATCH + 8, 0), text, _WALL, font)
        x += _SWATCH + round(font.getlength(text)) + 2 * _MARGIN
    return row.crop((0, 0, x, row.height))


def _write_costs(picture: Image.Image, world: World) -> None:
    """Where cells are large enough, each cost above 1 is written in a corner of its cell."""
    scale = _scale(world)
    if world.costs and scale >= _SMALLEST_CELL_WITH_COST:
        pen, font = ImageDraw.Draw(picture), ImageFont.load_default(max(18, scale * 0.3))
        for y, x in np.argwhere(world.cost_table() > 1).tolist():
            corner = (x + 0.93) * scale, (y + 0.93) * scale
            pen.text(corner, str(world.cost((x, y))), _INK, font, anchor="rs")


def _palette() -> bytes:
    """Floor, visited and wall; and then the same three for each level of land."""
    colors = bytearray.fromhex((_FLOOR + _VISITED + _WALL).replace("#", ""))
    for land in LAND_COLORS:
        plain, blue = ImageColor.getrgb(land), ImageColor.getrgb(_VISITED)
        visited = [(a + b) // 2 for a, b in zip(plain, blue, strict=True)]
        colors += bytes((*plain, *visited, *ImageColor.getrgb(_WALL)))
    return bytes(colors)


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
    if world.costs:
        colors += 3 * land_levels(world)[world.cost_table()]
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
    picture.putpalette(_palette())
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
