"""Name the key that was pressed, in a way that suits every keyboard layout."""

import string
import sys
import unicodedata

import pygame

from robosim.window.state.actions import BY_KEY

_NAMED_KEYS = {
    pygame.K_SPACE: "Space",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_ESCAPE: "Esc",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_TAB: "Tab",
    **{getattr(pygame, f"K_F{number}"): f"F{number}" for number in range(1, 13)},
}
_US_LAYOUT: dict[int, str] = {
    **{getattr(pygame, f"KSCAN_{letter}"): letter for letter in string.ascii_uppercase},
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
    pygame.KSCAN_MINUS: "-",
    pygame.KSCAN_EQUALS: "=",
}
"""What is at each position. Keyboards for other alphabets have this printed on them too."""


def key_name(event: pygame.event.Event) -> str:
    """The name that the table of actions has for a pressed key."""
    # AltGr, which types brackets on many keyboards, arrives as Ctrl and Alt together.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
        character = chr(event.key) if event.key <= sys.maxunicode else ""
        return f"Ctrl+{shift}{_latin_name(character, event.scancode)}"
    if name := _NAMED_KEYS.get(event.key):
        # Shift is ignored where it has no meaning, so that Shift and Space still types a space.
        with_shift = f"Shift+{name}"
        has_meaning = with_shift in BY_KEY or name.startswith("F")
        return with_shift if event.mod & pygame.KMOD_SHIFT and has_meaning else name
    name = _latin_name(event.unicode, event.scancode)
    # French and Czech keyboards type an accented letter with this key, and 0 only with Shift.
    if event.scancode == pygame.KSCAN_0 and name not in BY_KEY:
        return name if event.mod & pygame.KMOD_SHIFT else "0"
    return name


def _latin_name(text: str, scancode: int) -> str:
    """The text in capitals; for a letter of another alphabet, the Latin one on the same key."""
    if any(map(_in_another_alphabet, text)):
        return _US_LAYOUT.get(scancode, "")
    return text.upper()


def _in_another_alphabet(character: str) -> bool:
    is_letter_or_vowel_sign = unicodedata.category(character) in ("Ll", "Lu", "Lo", "Mn", "Mc")
    return is_letter_or_vowel_sign and not unicodedata.name(character, "").startswith("LATIN")
