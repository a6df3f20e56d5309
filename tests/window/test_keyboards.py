"""Shortcuts on other keyboard layouts, pressed by position on a real X server."""

import shutil
import subprocess

import pygame
import pytest

from robosim.window.keyboard import key_name

US_KEYCODES = {
    **dict(zip("1234567890-=", range(10, 22), strict=True)),
    **dict(zip("qwertyuiop[]", range(24, 36), strict=True)),
    **dict(zip("asdfghjkl;'", range(38, 49), strict=True)),
    **dict(zip("zxcvbnm,./", range(52, 62), strict=True)),
    "ctrl": 37,
    "shift": 50,
}
"""X's number for each key, by what the key is on a US keyboard."""


@pytest.fixture
def use_layout(display, monkeypatch):
    """Switch layouts. Gives a function that presses a key, and returns its name and its text."""
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")

    def xdotool(*words):
        subprocess.run(["xdotool", *map(str, words)], check=True, timeout=60)

    def press(keys):
        codes = [US_KEYCODES[key] for key in keys.split("+")]
        downs = [word for code in codes for word in ("keydown", code)]
        xdotool(*downs, *[word for code in codes[::-1] for word in ("keyup", code)])
        events = []
        while sum(event.type == pygame.KEYUP for event in events) < len(codes):
            events.append(pygame.event.wait(30_000))
            assert events[-1].type != pygame.NOEVENT
        event = [event for event in events if event.type == pygame.KEYDOWN][-1]
        return key_name(event), event.unicode

    def use(layout):
        xdotool("key", "shift")  # The first press brings xdotool's own keyboard, with its layout.
        subprocess.run(["setxkbmap", layout], check=True)
        pygame.display.init()
        pygame.display.set_mode((200, 200))
        xdotool("windowfocus", "--sync", pygame.display.get_wm_info()["window"])
        pygame.event.clear()
        return press

    yield use
    pygame.display.quit()
    subprocess.run(["setxkbmap", "us"], check=True)


@pytest.mark.parametrize(
    ("layout", "names", "texts"),
    [
        (
            "ru",
            {"e": "E", "shift+q": "Q", "ctrl+z": "Ctrl+Z", "ctrl+shift+z": "Ctrl+Shift+Z"}
            | {"[": "[", "]": "]", ",": ",", ".": ".", "shift+7": "?", "0": "0"},
            {"a": "ф", "p": "з"},
        ),
        (
            "fr",
            {"0": "0", "shift+0": "0", "q": "A", "ctrl+w": "Ctrl+Z", "6": "-", "m": ","},
            {"0": "à", "q": "a"},
        ),
        ("de", {"y": "Z", "ctrl+y": "Ctrl+Z", "]": "+", "shift+0": "=", "[": "Ü"}, {"[": "ü"}),
        ("us(dvorak)", {"d": "E", "q": "'", "ctrl+/": "Ctrl+Z", "-": "["}, {"d": "e"}),
    ],
)
def test_shortcuts_suit_the_layout_and_typing_is_unchanged(use_layout, layout, names, texts):
    press = use_layout(layout)
    assert {keys: press(keys)[0] for keys in names} == names
    assert {keys: press(keys)[1] for keys in texts} == texts


def test_a_list_is_searched_by_the_latin_letter_and_a_field_gets_the_typed_one(window):
    w = window()
    w.keys("S")
    w.controls.key("P", "з")
    assert w.app.dialogs.current.choices[w.app.dialogs.current.cursor].label == "pledge"
    w.keys("Esc", "Ctrl+S")
    w.controls.key("P", "з")
    assert w.app.dialogs.current.fields[0].text == "з"
