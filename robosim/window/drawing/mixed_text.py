"""Text with characters that robosim's own fonts lack. Fonts of the system draw those characters."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pygame

from robosim.replay.theme import Color
from robosim.window.drawing.fonts import has_character

_SYSTEM_FONTS = {
    "Windows": [
        *("consolas", "tahoma", "microsoftyahei", "microsoftjhenghei", "yugothicmedium"),
        *("msgothic", "simsun", "malgungothic", "nirmalaui", "leelawadeeui", "segoeuisymbol"),
    ],
    "macOS": [
        *("menlo", "pingfang", "hiraginosansgb", "applesdgothicneo", "geezapro", "thonburi"),
        *("arialunicode", "arialunicodems"),
    ],
    "Linux": [
        *("notosansarabic", "notosanshebrew", "notosansthai", "notosansdevanagari"),
        *("notosansbengali", "notosanstamil", "notosanstelugu", "dejavusansmono", "dejavusans"),
        *("notosanscjksc", "wenquanyimicrohei", "droidsansfallback", "notosanssymbols2"),
    ],
}
"""The first of these fonts that has a character draws it. The names are spelled as by pygame."""
_REGULAR_FILES = {"msyhl.ttc": "msyh.ttc", "msjhl.ttc": "msjh.ttc"}
"""On Windows, pygame gives a light font the name of the regular one, and may find it instead."""
_SCRIPT_CODES = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "HEBREW": "Hebr",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}
"""A font joins the letters of these scripts correctly only if it is told the script."""
_RIGHT_TO_LEFT = "[\u0590-\u065f\u066a-\u06ef\u06fa-\u08ff]"
"""Hebrew and Arabic, without the digits, which are written from left to right."""
_JOINED = "[\u0900-\u11ff]"
"""The scripts of India and South East Asia, and the parts of Korean syllables."""
_PIECE = re.compile(f"{_RIGHT_TO_LEFT}(?: *{_RIGHT_TO_LEFT})*|{_JOINED}+|.")
_SIZE_FOR_SEARCHING = 16


class Piece(NamedTuple):
    """A part of a line that one font draws."""

    text: str
    font: pygame.font.Font
    width: float
    """The room that it is given in the line."""


class MixedText:
    """One line. In a monospaced font, each piece is given whole columns, as in a terminal."""

    def __init__(
        self, text: str, own_font: pygame.font.Font, pixels: int, column_width: float | None
    ) -> None:
        self._own_font = own_font
        self._pieces = [
            Piece(part, font, columns(part) * column_width if column_width else font.size(part)[0])
            for part, font in _parts(text, own_font, pixels)
        ]
        self.width = round(sum(piece.width for piece in self._pieces))

    def render(self, color: Color) -> pygame.Surface:
        line = pygame.Surface((max(1, self.width), self._own_font.get_height()), pygame.SRCALPHA)
        left = 0.0
        for text, font, width in self._pieces:
            if font.size(text)[0]:  # pygame refuses to draw a text that has no width.
                picture = font.render(text, True, color)
                if width and picture.get_width() > round(width) + 1:
                    narrower = round(width), picture.get_height()
                    picture = pygame.transform.smoothscale(picture, narrower)
                top = self._own_font.get_ascent() - font.get_ascent()
                line.blit(picture, (round(left), top))
            left += width
        return line


def columns(text: str) -> int:
    """Chinese, Japanese and Korean characters take two columns, and accents take none."""
    letters = [character for character in text if not _is_accent(character)]
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in letters)


def _is_accent(character: str) -> bool:
    return unicodedata.category(character) == "Mn"


def _parts(
    text: str, own_font: pygame.font.Font, pixels: int
) -> Iterator[tuple[str, pygame.font.Font]]:
    found = _PIECE.findall(text)
    for is_own, parts in groupby(found, lambda part: has_character(own_font, part[0])):
        if is_own:
            yield "".join(parts), own_font
            continue
        for part in parts:
            file = _file_with(part[0])
            script = _SCRIPT_CODES.get(unicodedata.name(part[0], "").partition(" ")[0])
            font = _load(file, pixels, script) if file else own_font
            yield _reversed(part) if re.match(_RIGHT_TO_LEFT, part) else part, font


def _reversed(text: str) -> str:
    """pygame draws from left to right. Each accent must still follow its letter."""
    letters: list[str] = []
    for character in text:
        if letters and _is_accent(character):
            letters[-1] += character
        else:
            letters.append(character)
    return "".join(reversed(letters))


@lru_cache(maxsize=4096)
def _file_with(character: str) -> str | None:
    """The file of a font of the system that has a character."""
    for file in _system_files():
        with suppress(OSError, pygame.error):  # A damaged font is passed over.
            if has_character(_load(file, _SIZE_FOR_SEARCHING, None), character):
                return file
    return None


@cache
def _system_files() -> list[str]:
    # pygame warns if the system cannot list its fonts, but boxes can still be drawn then.
    with warnings.catch_warnings(action="ignore"):
        files = [pygame.font.match_font(name) for names in _SYSTEM_FONTS.values() for name in names]
    paths = [Path(file) for file in files if file]
    return [str(path.with_name(_REGULAR_FILES.get(path.name.lower(), path.name))) for path in paths]


@lru_cache(maxsize=64)
def _load(file: str, pixels: int, script: str | None) -> pygame.font.Font:
    font = pygame.font.Font(file, pixels)
    if script:
        font.set_script(script)
    return font
