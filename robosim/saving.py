"""Save a world as a file that opens again as the same world."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from robosim.core.errors import InputError
from robosim.core.world.grid import Direction
from robosim.core.world.model import MAX_CELLS, Symbols, World
from robosim.core.world.text import to_text
from robosim.files import replacing, write_text

_PALETTE = [255, 255, 255, 0, 0, 0, 0, 170, 0, 230, 0, 0]
_WALL, _START, _GOAL = 1, 2, 3
_OTHER_PICTURES = (".gif", ".jpg", ".jpeg", ".bmp", ".svg", ".pdf")


def save_world(world: World, path: Path) -> None:
    """As a picture if the name ends in .png, and otherwise as text in the usual symbols."""
    if path.suffix.lower() in _OTHER_PICTURES:
        raise InputError(f"{path}: a maze is saved as text, or as a picture named .png.")
    if path.suffix.lower() != ".png":
        symbols = Symbols(post=world.symbols.post, costs=world.symbols.costs)
        write_text(path, to_text(replace(world, symbols=symbols)))
        return
    if world.costs is not None:
        raise InputError(f"{path}: a picture cannot keep the costs of cells. Save it as text.")
    picture = _picture(world)
    with replacing(path) as file:
        picture.save(file, "PNG")


def _picture(world: World) -> Image.Image:
    if world.thin and min(world.width, world.height) == 1:
        raise InputError("a picture of one corridor would not show its cells. Save it as text.")
    pitch = min(16, max(4 if world.thin else 1, 2000 // max(world.width, world.height)))
    depth = max(1, pitch // 8) if world.thin else 0
    if (world.width * pitch + depth) * (world.height * pitch + depth) > MAX_CELLS:
        raise InputError(f"the picture would be over {MAX_CELLS:,} pixels. Save it as text.")
    cells = np.zeros((world.height, pitch, world.width, pitch), np.uint8)
    for color, ends in ((_GOAL, world.goals), (_START, [world.start])):
        for x, y in ends:
            cells[y, depth:, x, depth:] = color
    if world.thin:
        cells[:, :depth] |= world.walls(Direction.NORTH)[:, None, :, None]
        cells[..., :depth] |= world.walls(Direction.WEST)[:, None, :, None]
        cells[:, :depth, :, :depth] = _WALL
    else:
        cells |= world.blocks()[:, None, :, None]
    pixels = np.pad(cells.reshape(world.height * pitch, -1), (0, depth), constant_values=_WALL)
    picture = Image.fromarray(pixels)
    picture.putpalette(_PALETTE)
    return picture
