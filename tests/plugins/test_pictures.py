"""A picture of a maze is read wall for wall, or the message says why not."""

import struct
import zlib

import numpy as np
import pytest
from mazes import blocks
from pictures import encoded, picture_of
from PIL import Image, ImageDraw, ImageOps

from robosim import Cell, Direction, Source, WorldError, load_world
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import read_world

ROWS = ["#######", "#S..#.#", "#.#...#", "#.###G#", "#######"]
MAZE = blocks(*ROWS)
GAPS = ["#.#####", "#...#.#", "#.#...#", "#####.#"]
BETWEEN_GAPS = blocks("#S#####", *GAPS[1:3], "#####G#")


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_world(default_catalog(), Source("maze", data, **options))


def sides(world, x, y, order):
    return [int(Cell(x, y).step(way) not in world.neighbors((x, y))) for way in order]


@pytest.mark.parametrize("scale", [1, 3, 10, 12.5])
@pytest.mark.parametrize("margin", [0, 7])
@pytest.mark.parametrize(("rows", "world"), [(ROWS, MAZE), (GAPS, BETWEEN_GAPS)])
def test_a_picture_of_blocks_at_any_scale(rows, world, scale, margin):
    image = ImageOps.scale(picture_of(rows), scale, Image.Resampling.NEAREST)
    assert read(encoded(ImageOps.expand(image, margin, "white"))) == world


@pytest.mark.parametrize(
    ("ink", "paper", "kind", "scale"),
    [
        ("black", "white", "PNG", 1),
        ("gray", "white", "GIF", 1),
        ("black", (0, 0, 0, 0), "PNG", 1),
        ("blue", "white", "PNG", 1),
        ("black", "white", "JPEG", 1),
        ("black", "white", "PNG", 1.37),
    ],
)
def test_a_picture_of_thin_walls_as_maze_sites_draw_them(ink, paper, kind, scale):
    world = load_world("prim:9x7:2")
    image = Image.new("RGB" if paper == "white" else "RGBA", (190, 160), paper)
    for x, y in np.ndindex(9, 7):
        left, top = 20 + 16 * x, 20 + 16 * y
        strips = [(0, 0, 17, 1), (16, 0, 17, 17), (0, 16, 17, 17), (0, 0, 1, 17)]
        for side, (wall, box) in enumerate(zip(sides(world, x, y, Direction), strips, strict=True)):
            if wall and (x, y, side) not in ((0, 0, 0), (8, 6, 2)):
                ImageDraw.Draw(image).rectangle(np.add(box, (left, top) * 2).tolist(), ink)
    assert read(encoded(ImageOps.scale(image, scale), kind)) == world


@pytest.mark.parametrize("side", [9_000, 90_000])
def test_a_picture_that_would_unpack_past_the_limit_is_refused(side):
    data = bytearray(encoded(Image.new("1", (8, 8))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(WorldError, match="over the limit"):
        read(bytes(data))
