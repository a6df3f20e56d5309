"""Text as pictures. The fonts come with robosim, so it looks the same everywhere."""

from functools import lru_cache
from typing import Literal, NamedTuple

import fontpkg_fira_sans
import fontpkg_ibm_plex_mono
import pygame

from robosim.replay.theme import Color

Face = Literal["regular", "bold", "mono"]
_FILES = {
    "regular": fontpkg_fira_sans.ROOT / "files/FiraSans-Regular.ttf",
    "bold": fontpkg_fira_sans.ROOT / "files/FiraSans-Medium.ttf",
    "mono": fontpkg_ibm_plex_mono.ROOT / "files/IBMPlexMono-Regular.ttf",
}
"""`fontpkg.path` would search through every installed package for fonts, which is slow."""
_LONGEST = 400


class Font(NamedTuple):
    face: Face
    pixels: int


@lru_cache(maxsize=64)
def _load(font: Font) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_FILES[font.face], max(4, font.pixels))


def _printable(text: str) -> str:
    text = text[:_LONGEST]
    return text if text.isprintable() else "".join(c if c.isprintable() else "·" for c in text)


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    return _load(font).size(_printable(text))[0]


@lru_cache(maxsize=2048)
def render(text: str, font: Font, color: Color) -> pygame.Surface:
    return _load(font).render(_printable(text) if width(text, font) else " ", True, color)


@lru_cache(maxsize=1024)
def shorten(text: str, font: Font, room: int) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if width(text, font) <= room:
        return text
    kept = _fitting(text, font, room - width("…", font))
    return text[:kept].rstrip() + "…" if kept else ""


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, room: int) -> tuple[str, ...]:
    """The text in lines that fit, broken at spaces where there are any."""
    lines = []
    rest = " ".join(text.split())
    while rest:
        fits = max(1, _fitting(rest, font, room))
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if fits < len(rest) and space > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(lines)


def _fitting(text: str, font: Font, room: int) -> int:
    """How many characters fit."""
    low, high = 0, min(len(text), _LONGEST)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if width(text[:middle], font) <= room else (low, middle - 1)
    return low
