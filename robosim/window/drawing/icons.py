"""Pictures of the icons."""

from functools import lru_cache

import pygame

from robosim.replay import icons
from robosim.replay.theme import Color
from robosim.window.drawing.sketch import picture_of


@lru_cache(maxsize=256)
def icon(name: str, size: int, color: Color) -> pygame.Surface:
    return picture_of(icons.icon(name, color), size)
