"""Draw cells that are large enough for detail. Only those that changed are drawn again."""

import numpy as np
import pygame

from robosim.core.world.model import SOLID
from robosim.replay import layers
from robosim.replay.layers import Ints
from robosim.window.drawing import fonts, tiles
from robosim.window.drawing.scene import Scene, both_ends, shortest_sides

SMALLEST = 5
"""Pixels a cell."""
_LABELS_FROM = 16
_LABEL_ON_PATH = 28, 20, 4


class NearView:
    def __init__(self) -> None:
        self._canvas = pygame.Surface((0, 0))
        self._style: object = None
        self._drawn: Ints = np.zeros(0, np.int32)

    def draw(self, scene: Scene, size: int, leaving: int | None) -> pygame.Surface:
        """The cells in view. `leaving` is a cell that the path is just now drawing back from."""
        looks = np.zeros((3, scene.cells.h, scene.cells.w), np.int32)
        looks[0] = _shapes(scene, leaving)
        if layer := scene.tint_layer:
            looks[1] = scene.tints(scene.layer(layer))
        if size >= _LABELS_FROM and scene.shows(layers.LABEL):
            looks[2] = scene.layer(layers.LABEL)

        style = looks.shape, size, scene.theme, scene.views.heat
        if style != self._style:
            self._canvas = pygame.Surface((scene.cells.w * size, scene.cells.h * size), depth=32)
            self._style, self._drawn = style, np.full_like(looks, -1)
        rows, columns = np.nonzero((looks != self._drawn).any(axis=0))
        self._drawn = looks
        if len(rows):
            places = list(zip((columns * size).tolist(), (rows * size).tolist(), strict=True))
            self._redraw(scene, size, places, looks[:, rows, columns])
        return self._canvas

    def _redraw(self, scene: Scene, size: int, places: list[tuple[int, int]], looks: Ints) -> None:
        keys = (looks[1].astype(np.int64) << 32 | looks[0]).tolist()
        thin, theme = scene.world.thin, scene.theme
        pictures = {
            key: tiles.tile(key & 0xFFFFFFFF, scene.tint(key >> 32), size, thin, theme)
            for key in set(keys)
        }
        self._canvas.blits(list(zip(map(pictures.__getitem__, keys), places, strict=True)), False)
        texts = scene.state.index.trace.texts
        for at in np.flatnonzero(looks[2]).tolist():
            self._label(scene, texts[looks[2, at]], places[at], size, keys[at])

    def _label(self, scene: Scene, text: str, place: tuple[int, int], size: int, key: int) -> None:
        pixels = max(8, round(size * min(0.4, 1.35 / len(text))))
        font = fonts.Font("bold", min(pixels, 28))
        on_path = key >> tiles.PATH & 15
        color = _LABEL_ON_PATH if on_path else scene.theme.text
        picture = fonts.render(fonts.shorten(text, font, size - 2), font, color)
        box = picture.get_rect(center=(place[0] + size // 2, place[1] + size // 2))
        if key & (1 << tiles.KNOWN_WALLS) - (1 << tiles.MARK):  # Something is drawn under it.
            plate = box.inflate(size // 7, font.pixels - box.h + size // 8).clip(
                (*place, size, size)
            )
            ground = scene.theme.path if on_path else scene.tint(key >> 32)
            pygame.draw.rect(self._canvas, ground, plate, border_radius=size // 6)
        self._canvas.blit(picture, box)


def _shapes(scene: Scene, leaving: int | None) -> Ints:
    color = scene.layer(layers.FLAGS).astype(np.int32)
    path = scene.layer(layers.PATH).astype(np.int32)
    if leaving is not None and scene.cells.holds(cell := scene.world.cell_at(leaving)):
        path[cell.y - scene.cells.y, cell.x - scene.cells.x] = 0
    trail = both_ends(color & layers.TRAIL)
    shapes: Ints = (color & layers.MARK) << tiles.MARK - layers.MARK_SHIFT
    shapes |= scene.crop(scene.world.array())
    shapes |= both_ends(path) << tiles.PATH | trail << tiles.TRAIL
    if scene.shows(layers.KNOWN_WALLS):
        shapes |= scene.layer(layers.KNOWN_WALLS).astype(np.int32) << tiles.KNOWN_WALLS
    if scene.views.shortest:
        shapes |= (
            both_ends(scene.crop(shortest_sides(scene.world))).astype(np.int32) << tiles.SHORTEST
        )
    if scene.views.fog:
        shapes = _fogged(scene, shapes, trail)
    return shapes


def _fogged(scene: Scene, shapes: Ints, trail: Ints) -> Ints:
    """Hide each wall that the robot has not tested, and each cell that it has not looked into."""
    sensed = scene.layer(layers.SENSED)
    tested = both_ends(sensed) | trail
    looked_into = both_ends(sensed & shapes) if scene.world.thin else tested
    seen = (looked_into | sensed | trail) != 0
    x, y = scene.world.start
    if scene.cells.holds((x, y)):
        seen[y - scene.cells.y, x - scene.cells.x] = True
    shapes = shapes | ~tested & 15
    return np.where(seen, shapes, shapes & ~SOLID | 1 << tiles.FOG)
