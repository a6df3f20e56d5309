"""Text as pictures. The fonts come with robosim, so it looks the same everywhere.

`mixed_text` draws the characters that these fonts lack. It is imported when the first one appears.
"""

from functools import lru_cache
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

import fontpkg_fira_sans
import fontpkg_ibm_plex_mono
import pygame

from robosim.replay.theme import Color

if TYPE_CHECKING:
    from robosim.window.drawing.mixed_text import MixedText

Face = Literal["regular", "bold", "mono"]
_FILES = {
    "regular": fontpkg_fira_sans.ROOT / "files/FiraSans-Regular.ttf",
    "bold": fontpkg_fira_sans.ROOT / "files/FiraSans-Medium.ttf",
    "mono": fontpkg_ibm_plex_mono.ROOT / "files/IBMPlexMono-Regular.ttf",
}
"""`fontpkg.path` would search through every installed package for fonts, which is slow."""
_MAX_CHARACTERS = 400
_SMALLEST_PIXELS = 4
_IN_NO_FONT = "\uffff"
_OTHER_SPACES = str.maketrans({"\u3000": "  ", "\u200c": " "})
"""The wide space of Chinese and Japanese, and the half space of Persian."""


class Font(NamedTuple):
    face: Face
    pixels: int


@lru_cache(maxsize=64)
def _load(font: Font) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_FILES[font.face], max(_SMALLEST_PIXELS, font.pixels))


def _printable(text: str) -> str:
    text = text[:_MAX_CHARACTERS]
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else "·" for each in text.translate(_OTHER_SPACES))


@lru_cache(maxsize=4096)
def has_character(font: pygame.font.Font, character: str) -> bool:
    """pygame cannot say this, but a font draws the same box for each character that it lacks."""

    def pixels_of(text: str) -> bytes:
        # The space gives the text a width, even if the character has none.
        return pygame.image.tobytes(font.render(f"{text} ", True, "white"), "RGBA")

    return character.isascii() or pixels_of(character) != pixels_of(_IN_NO_FONT)


def _mixed_text(text: str, font: Font) -> "MixedText | None":
    """None if the font has all the characters."""
    if text.isascii() or all(has_character(_load(font), character) for character in text):
        return None
    from robosim.window.drawing.mixed_text import MixedText

    column = column_width(font) if font.face == "mono" else None
    return MixedText(text, _load(font), max(_SMALLEST_PIXELS, font.pixels), column)


@lru_cache(maxsize=4096)
def width(text: str, font: Font) -> int:
    text = _printable(text)
    mixed = _mixed_text(text, font)
    return mixed.width if mixed else _load(font).size(text)[0]


@lru_cache(maxsize=2048)
def render(text: str, font: Font, color: Color) -> pygame.Surface:
    text = _printable(text) if width(text, font) else " "
    mixed = _mixed_text(text, font)
    return mixed.render(color) if mixed else _load(font).render(text, True, color)


def column_width(font: Font) -> float:
    """The width of a column of a monospaced font. It need not be a whole number of pixels."""
    return width("0" * 100, font) / 100


def columns_in(room: int, font: Font) -> int:
    """How many columns of a monospaced font fit in some pixels."""
    return int(room / column_width(font))


def columns(text: str) -> int:
    """How many columns a text takes in a monospaced font."""
    if text.isascii():
        return len(text)
    from robosim.window.drawing import mixed_text

    return mixed_text.columns(text)


def characters_in_columns(text: str, room: int) -> int:
    """How many characters fit in some columns. It is at least 1, so that wrapping always ends."""
    if text.isascii():
        return max(1, min(len(text), room))
    ends = accumulate(columns(character) for character in text)
    return max(1, len(list(takewhile(lambda end: end <= room, ends))))


@lru_cache(maxsize=1024)
def shorten(text: str, font: Font, room: int) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if width(text, font) <= room:
        return text
    kept = _characters_that_fit(text, font, room - width("…", font))
    return text[:kept].rstrip() + "…" if kept else ""


@lru_cache(maxsize=256)
def wrap(text: str, font: Font, room: int) -> tuple[str, ...]:
    """The text in lines that fit, broken at spaces where there are any."""
    lines = []
    rest = " ".join(text.split())
    while rest:
        fits = max(1, _characters_that_fit(rest, font, room))
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if fits < len(rest) and space > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(lines)


def _characters_that_fit(text: str, font: Font, room: int) -> int:
    low, high = 0, min(len(text), _MAX_CHARACTERS)
    while low < high:
        middle = (low + high + 1) // 2
        if width(text[:middle], font) <= room:
            low = middle
        else:
            high = middle - 1
    return low
