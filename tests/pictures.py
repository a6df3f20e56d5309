"""Draw pictures of mazes as other programs do."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageOps

from robosim import Direction, World, load_world


def encoded(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def picture_of(rows):
    colors = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 0, 255), "G": (255, 0, 0)}
    return Image.fromarray(np.array([[colors[c] for c in row] for row in rows], np.uint8))


def blocks_of(world):
    """A thin-walled world as a table of blocks, with an opening at the top and at the bottom."""
    solid = np.ones((2 * world.height + 1, 2 * world.width + 1), bool)
    solid[1::2, 1::2] = False
    solid[:-1:2, 1::2] = world.walls(Direction.NORTH)
    solid[1::2, :-1:2] = world.walls(Direction.WEST)
    solid[0, 1] = solid[-1, -2] = False
    return solid


def between_openings(solid):
    return World.from_blocks(solid, (1, 0), [(solid.shape[1] - 2, solid.shape[0] - 1)])


def lines(world, pitch=16, depth=2, ink="black", paper="white", border=None):
    """Thin walls as maze sites draw them. `border` is the colour of the outer walls."""
    solid = blocks_of(world)
    pixels = np.where(solid[..., None], ImageColor.getrgb(ink), ImageColor.getrgb(paper))
    rim = np.pad(np.zeros(np.subtract(solid.shape, 2), bool), 1, constant_values=True)
    pixels[rim & solid] = ImageColor.getrgb(border or ink)
    for axis in (0, 1):
        pixels = pixels.repeat(np.resize([depth, pitch - depth], solid.shape[axis]), axis)
    return Image.fromarray(pixels.astype(np.uint8))


def tiles(world, solution=(), explored=(), size=50, gap=2):
    """Tiles with black lines between them, in the colours of CS50's maze program."""
    image = Image.new("RGB", (world.width * size, world.height * size), "black")
    colors = dict.fromkeys(explored, (212, 97, 85)) | dict.fromkeys(solution, (220, 235, 113))
    colors |= {world.start: (0, 171, 28)} | dict.fromkeys(world.goals, (255, 0, 0))
    for (y, x), solid in np.ndenumerate(world.blocks()):
        box = (x * size + gap, y * size + gap, (x + 1) * size - gap, (y + 1) * size - gap)
        color = (40, 40, 40) if solid else colors.get((x, y), (237, 240, 252))
        ImageDraw.Draw(image).rectangle(box, color)
    return image


def chart(solid, scale, wall, floor):
    """A table as matplotlib's imshow draws it: in a frame with numbered ticks, on a white page."""
    table = Image.fromarray(np.where(solid[..., None], wall, floor).astype(np.uint8))
    page = ImageOps.expand(ImageOps.scale(table, scale, Image.Resampling.NEAREST), 45, "white")
    pen, right, bottom = ImageDraw.Draw(page), page.width - 45, page.height - 45
    pen.rectangle((45, 45, right, bottom), outline="black")
    for number in range(0, min(solid.shape), 5):
        at = 45 + (number + 0.5) * scale
        pen.line((at, bottom, at, bottom + 4), "black")
        pen.line((41, at, 45, at), "black")
        pen.text((at - 4, bottom + 8), str(number), "black")
        pen.text((24, at - 5), str(number), "black")
    return page


def random_picture(seed):
    """A generated maze in a random style, scale and quality: its style, its file and its world."""
    random = Random(seed)
    kind = random.choice(["backtracker", "prim", "kruskal", "braid", "binary-tree"])
    world = load_world(f"{kind}:{random.randint(4, 14)}x{random.randint(4, 14)}:{seed}")
    style = random.choice(["thin", "pale", "thick", "light", "marked", "blocks", "tiles", "chart"])
    pitch, paper = random.randint(12, 26), "white"
    if style in ("blocks", "tiles", "chart"):
        solid = blocks_of(world)
        world = between_openings(solid)
    if style == "blocks":
        image = ImageOps.scale(Image.fromarray(~solid).convert("RGB"), pitch // 2, 0)
    elif style == "tiles":
        floor = [(x, y) for y, x in np.argwhere(~solid).tolist()]
        tinted = (random.sample(floor, random.choice([0, len(floor) // 3])) for _ in range(2))
        image = tiles(world, *tinted, size=pitch + 4, gap=random.randint(1, 2))
    elif style == "chart":
        colors = random.choice([[(0, 0, 0), (255, 255, 255)], [(68, 1, 84), (253, 231, 37)]])
        image = chart(solid, random.uniform(8, 16), *random.sample(colors, 2))
    elif style == "pale":
        image = lines(world, pitch, 2, random.choice(["#555", "#777", "#999"]), border="black")
    elif style == "thick":
        image = lines(world, pitch, round(pitch * random.uniform(0.2, 0.36)))
    elif style == "light":
        paper = random.choice(["black", "#223"])
        image = lines(world, pitch, random.randint(2, 4), random.choice(["white", "#ccc"]), paper)
    else:
        ink = random.choice(["black", "black", "navy", "#444"])
        image = lines(world, pitch, random.randint(1 + (style == "marked"), 3), ink)
    if style == "marked":
        cells = random.sample(list(np.ndindex(world.width, world.height)), 2)
        world = world.with_ends(cells[0], cells[1:])
        draw_ends(image, world, pitch, random.choice(["green", "blue"]))
    if style != "tiles":
        image = ImageOps.expand(image, random.choice([0, 5, 12, 30]), paper)
    return style, worn(image, random), world


def worn(image, random):
    """The file of a picture that may have been watermarked, rescaled, made noisy and compressed."""
    if random.random() < 0.25:
        mark = Image.new("L", (40, 14))
        ImageDraw.Draw(mark).text((2, 0), "sample", 40)
        image.paste("gray", mask=mark.resize(image.size))
    if random.random() < 0.7:
        smooth = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]
        image = ImageOps.scale(image, random.uniform(0.7, 1.6), random.choice(smooth))
    if random.random() < 0.25:
        noise = np.random.default_rng(random.getrandbits(32)).normal(0, 7, image.size[::-1])
        image = Image.fromarray((np.asarray(image) + noise[..., None]).clip(0, 255).astype("u1"))
    if random.random() < 0.5:
        return encoded(image, "JPEG", quality=random.randint(40, 95))
    return encoded(image, "BMP")


def blue_on_navy(seed):
    """Navy walls with a blue start and a red goal, in a random quality: its file and its world."""
    random = Random(seed)
    world = load_world(f"prim:{random.randint(5, 12)}x{random.randint(5, 12)}:{seed}")
    world = world.with_ends((2, 1), [(3, 4)])
    pitch = random.randint(12, 26)
    image = lines(world, pitch, random.randint(2, 3), "navy")
    draw_ends(image, world, pitch, "blue")
    return worn(image, random), world


def draw_ends(image, world, pitch, start_color):
    for (x, y), color in zip((world.start, *world.goals), (start_color, "red"), strict=True):
        box = (x * pitch + 4, y * pitch + 4, (x + 1) * pitch - 2, (y + 1) * pitch - 2)
        ImageDraw.Draw(image).rectangle(box, color)
