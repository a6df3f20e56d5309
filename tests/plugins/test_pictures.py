"""A picture of a maze is read wall for wall, or the message says why not."""

import contextlib
import struct
import zlib

import numpy as np
import pytest
from mazes import blocks
from pictures import (
    between_openings,
    blocks_of,
    blue_on_navy,
    chart,
    draw_ends,
    encoded,
    lines,
    picture_of,
    random_picture,
    tiles,
)
from PIL import Image, ImageDraw, ImageOps

from robosim import Cell, Direction, Source, World, WorldError, load_world
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import read_world
from robosim.saving import save_world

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


PRIM = load_world("prim:9x7:2")
SOLID = blocks_of(PRIM)


def test_a_maze_in_any_style_comes_back_wall_for_wall_or_is_refused(caplog):
    refused = []
    for seed in range(80):
        style, data, world = random_picture(seed)
        try:
            assert read(data) == world, (seed, style)
        except WorldError:
            refused.append((seed, style))
    assert len(refused) <= 4, refused
    assert not caplog.records


def test_tiles_without_a_border_and_with_the_search_tinted():
    world = blocks("##G..#", "#..#.#", "#.##.#", "S.....")
    image = tiles(world, solution=world.shortest_path(), explored=[(2, 3), (3, 3), (4, 3)])
    assert read(encoded(image)) == world


def test_tiles_that_are_mostly_walls():
    world = blocks(*("#" * 12 + row for row in ["#####", "S..##", "#...G", "#####"]))
    assert read(encoded(tiles(world))) == world


@pytest.mark.parametrize("seed", [1020, 2715, 4093, 7755, 8307, 8848])
def test_a_picture_that_nearly_fits_another_reading_is_not_misread(seed):
    _, data, world = random_picture(seed)
    with contextlib.suppress(WorldError):
        assert read(data) == world


def enlarged(image, scale):
    return encoded(ImageOps.scale(image, scale, Image.Resampling.NEAREST))


@pytest.mark.parametrize("scale", [1.7, 2.1, 2.3, 2.4, 2.55, 2.7, 2.9, 3.2, 3.5])
def test_blocks_that_were_enlarged_a_little_keep_their_cells(scale):
    assert read(enlarged(Image.fromarray(~SOLID), scale)) == between_openings(SOLID)
    rows = np.where(np.random.default_rng(1).random((17, 23)) < 0.3, "#", ".")
    rows[1, 1], rows[-2, -2] = "S", "G"
    rows = ["".join(row) for row in rows]
    assert read(enlarged(picture_of(rows), scale)) == blocks(*rows)


def test_thin_walls_of_a_few_pixels_are_refused_only_if_enlarged_blocks_look_the_same():
    assert read(encoded(lines(PRIM, 3, 1))) == read(encoded(lines(PRIM, 6, 2))) == PRIM
    with pytest.raises(WorldError, match=r"thin walls of 2 pixels, or blocks .* 2\.5 times"):
        read(encoded(lines(PRIM, 5, 2)))


def test_pixel_art_is_not_taken_for_enlarged_blocks():
    random = np.random.default_rng(2)
    for _ in range(30):
        solid = random.random((18, 21)) < 0.03
        solid[1, 1] = solid[-2, -2] = False
        world = read(encoded(Image.fromarray(~solid)), start=Cell(1, 1), goal=Cell(19, 16))
        assert world == World.from_blocks(solid, (1, 1), [(19, 16)])


def test_a_blue_start_on_navy_walls_is_found():
    messages = []
    for seed in range(40):
        data, world = blue_on_navy(seed)
        try:
            assert read(data) == world, seed
        except WorldError as error:
            messages.append(str(error))
    assert len(messages) <= 2
    assert all("larger or cleaner copy" in message for message in messages)


def test_a_start_in_the_colour_of_the_walls_is_refused_with_that_cause():
    image = lines(PRIM, ink="blue")
    draw_ends(image, PRIM.with_ends((2, 1), [(3, 4)]), 16, "blue")
    with pytest.raises(WorldError, match="a start in the same colour"):
        read(encoded(ImageOps.scale(image, 1.3)))


@pytest.mark.parametrize("scale", [4, 11.9])
@pytest.mark.parametrize("name", ["prim:9x7:2", "backtracker:5x5:8"])
def test_white_blocks_on_a_white_page(name, scale):
    solid = blocks_of(load_world(name))
    image = ImageOps.scale(Image.fromarray(solid), scale, Image.Resampling.NEAREST)
    assert read(encoded(ImageOps.expand(image, 23, "white"))) == between_openings(solid)


def test_a_chart_in_red_and_blue_is_not_taken_for_a_start_and_a_goal():
    with pytest.raises(WorldError, match="a dark colour and a light one"):
        read(encoded(chart(SOLID, 12, (180, 4, 38), (59, 76, 192))))


@pytest.mark.parametrize("color", ["red", "orange", "magenta"])
def test_a_solution_that_is_drawn_in_is_not_a_wall(color):
    world = load_world("backtracker:12x12:1")
    image = lines(world)
    ImageDraw.Draw(image).line(
        [(16 * x + 9, 16 * y + 9) for x, y in world.shortest_path()], color, 3
    )
    assert read(encoded(image)) == world


@pytest.mark.parametrize(
    ("number", "dark", "light", "kind"),
    [
        (np.uint16, 0, 1, "PNG"),
        (np.uint16, 900, 1100, "TIFF"),
        (np.float32, 0, 0.01, "TIFF"),
        (np.uint8, 0, 1, "PNG"),
    ],
)
def test_a_picture_that_uses_little_of_its_range(number, dark, light, kind):
    image = Image.fromarray(np.where(SOLID, dark, light).astype(number))
    assert read(encoded(image, kind)) == between_openings(SOLID)


@pytest.mark.parametrize("scale", [1, 6])
@pytest.mark.parametrize("margin", [0, 12])
def test_light_blocks_with_two_openings_are_walls(scale, margin):
    image = ImageOps.scale(Image.fromarray(SOLID), scale, Image.Resampling.NEAREST)
    assert read(encoded(ImageOps.expand(image, margin))) == between_openings(SOLID)


def test_if_either_tone_could_be_the_walls_the_option_decides():
    swapped = [row.translate(str.maketrans("#.", ".#")) for row in ROWS]
    data = encoded(picture_of(swapped))
    with pytest.raises(WorldError, match="--wall dark or --wall light"):
        read(data)
    assert read(data, wall="light") == read(data, wall="white") == MAZE
    assert read(data, wall="dark") == blocks(*swapped)
    with pytest.raises(WorldError, match="dark or light, not '#'"):
        read(data, wall="#")


def test_a_closed_maze_in_a_margin_has_no_path():
    rows = ["#####", "#S#G#", "#####"]
    assert read(encoded(ImageOps.expand(picture_of(rows), 3, "white"))) == blocks(*rows)


def test_a_wall_that_is_half_rubbed_out_is_refused_with_its_place():
    image = lines(PRIM)
    y, x = np.argwhere(~SOLID[1::2, 2::2])[0].tolist()
    ImageDraw.Draw(image).rectangle((16 * x + 16, 16 * y + 2, 16 * x + 17, 16 * y + 15), "#a3a3a3")
    with pytest.raises(WorldError, match=f"near pixel {16 * x + 17},{16 * y + 9} .* neither"):
        read(encoded(image))


def test_without_a_grid_the_option_is_suggested_only_if_it_gives_a_route():
    image = Image.new("L", (200, 200), "white")
    ImageDraw.Draw(image).arc((10, 10, 190, 190), 20, 340, "black", 7)
    data = encoded(ImageOps.scale(image, 0.6))
    with pytest.raises(WorldError, match="no square grid") as refusal:
        read(data)
    assert "--wall" not in str(refusal.value)
    ends = {"start": Cell(60, 60), "goal": Cell(119, 60)}
    with pytest.raises(WorldError, match=r"no square grid.*--wall dark"):
        read(data, **ends)
    assert len(read(data, wall="dark", **ends).shortest_path()) == 60


def test_a_goal_alone_on_a_closed_picture_asks_for_the_start():
    with pytest.raises(WorldError, match=r"no start.*--start"):
        read(encoded(picture_of(["####", "#..#", "#..#", "####"])), goal=Cell(2, 2))


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("size", [(2, 2), (9, 8), (300, 3), (700, 2), (2500, 2)])
def test_any_saved_world_opens_the_same_with_all_its_goals(tmp_path, thin, size):
    random = np.random.default_rng(1)
    for density in (0, 0.4, 1):
        walls, more = random.random((2, *size[::-1])) < density
        start, *goals = map(Cell._make, list(np.ndindex(size))[:40:2])
        walls[tuple(np.transpose([start, *goals])[::-1])] = False
        tables = (walls, more) if thin else (walls,)
        world = (World.from_walls if thin else World.from_blocks)(*tables, start, goals)
        save_world(world, tmp_path / "world.png")
        assert load_world(tmp_path / "world.png") == world
