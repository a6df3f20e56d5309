"""Small parts that panels share: buttons, cards, sheets and tooltips."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal

import pygame

from robosim.replay.theme import Color
from robosim.window.drawing import fonts, icons
from robosim.window.drawing.fonts import Font
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.state.actions import ACTIONS, Actions
from robosim.window.state.geometry import Box, Target

ButtonLook = Literal["flat", "raised", "accent"]
_MAX_TOOLTIP_LINES = 8


def without_folder(name: str) -> str:
    """The last part of a path, whichever system wrote it."""
    return name.replace("\\", "/").rpartition("/")[2]


def button_width(pen: Pen, icon: str = "", label: str = "") -> int:
    if not label:
        return pen(34)
    return pen(46 if icon else 24) + fonts.width(label, pen.font(14, "bold"))


def button(
    pen: Pen, target: Target, icon: str = "", label: str = "", look: ButtonLook = "flat"
) -> None:
    theme, box = pen.theme, target.box
    text_color = theme.on_accent if look == "accent" else theme.text
    if look == "accent":
        pen.box(box, theme.accent, 8)
    elif box.holds(pen.pointer):
        pen.box(box, theme.hover, 8)
    elif look == "raised":
        pen.box(box, theme.raised, 8)
    inside = box.inset(pen(11), 0) if label else box
    if icon:
        spot, inside = inside.cut_left(pen(17), pen(6)) if label else (box, box)
        pen.put(icons.icon(icon, pen(17), text_color), spot.center)
    if label:
        pen.text(label, inside, text_color, pen.font(14, "bold"), "left" if icon else "center")
    pen.targets.append(target)


def action_target(actions: Actions, name: str, box: Box) -> Target:
    action = ACTIONS[name]
    return Target(box, name, f"{action.title}  ({action.keys[0]})", partial(actions.do, name))


def action_button(
    pen: Pen,
    actions: Actions,
    name: str,
    box: Box,
    icon: str,
    label: str = "",
    look: ButtonLook = "flat",
) -> None:
    look = "accent" if actions.is_on(name) else look
    button(pen, action_target(actions, name, box), icon, label, look)


def chip_text_width(pen: Pen, text: str) -> int:
    return fonts.width(text, _chip_font(pen))


def _chip_font(pen: Pen) -> Font:
    return pen.font(12, "bold")


def chip(pen: Pen, text: str, box: Box, ground: Color, text_color: Color) -> Box:
    """A word on a small coloured background, at the left of a box. Returns the rest of the box."""
    background, rest = box.cut_left(max(pen(22), chip_text_width(pen, text) + pen(14)), pen(8))
    background = background.centered(background.w, pen(20))
    pen.box(background, ground, 5)
    pen.text(text, background, text_color, _chip_font(pen), "center")
    return rest


def card_inside(pen: Pen, box: Box) -> Box:
    """The part of a card that is below its heading."""
    return _heading_and_inside(pen, box)[1]


def _heading_and_inside(pen: Pen, box: Box) -> tuple[Box, Box]:
    return box.inset(pen(12), pen(5)).cut_top(pen(24), pen(1))


def card(pen: Pen, box: Box, title: str, remark: str = "") -> Box:
    """A panel with a heading. Returns its inside."""
    pen.box(box, pen.theme.card, 10)
    top, inside = _heading_and_inside(pen, box)
    top = pen.text(remark, top, pen.theme.muted, pen.font(13), "right")
    pen.text(title, top, pen.theme.text, pen.font(14, "bold"))
    return inside


def framed_card(pen: Pen, box: Box) -> None:
    pen.box(box.inset(-1), pen.theme.hover, 13)
    pen.box(box, pen.theme.card, 12)


def sheet(pen: Pen, title: str, w: float, h: float, dismiss: Callable[[], object]) -> Box:
    """A card over the dimmed window, which a click outside dismisses. Returns its inside."""
    window = pen.whole_surface
    pen.surface.blit(_dimming_layer(window.w, window.h), (0, 0))
    box = window.inset(pen(12)).centered(pen(w), pen(h))
    framed_card(pen, box)
    pen.targets += [Target(window, click=dismiss), Target(box)]
    top, inside = box.inset(pen(20), pen(14)).cut_top(pen(34), pen(6))
    close, top = top.cut_right(pen(34))
    button(pen, Target(close, "close", "Close  (Esc)", dismiss), "close")
    pen.text(title, top, pen.theme.text, pen.font(18, "bold"))
    return inside


def tooltip(pen: Pen, target: Target) -> None:
    font = pen.font(13)
    window = pen.whole_surface.inset(pen(4))
    lines = fonts.wrap(target.tip, font, min(pen(520), window.w - pen(20)))[:_MAX_TOOLTIP_LINES]
    w = max(fonts.width(line, font) for line in lines) + pen(20)
    h = len(lines) * line_height(font) + pen(8)
    x = min(max(target.box.center[0] - w // 2, window.x), window.right - w)
    above = target.box.y > window.h // 2
    box = Box(x, target.box.y - h - pen(6) if above else target.box.bottom + pen(6), w, h)
    pen.box(box, pen.theme.text, 6)
    pen.paragraph(target.tip, box.inset(pen(9), 0), pen.theme.page, font)


@lru_cache(maxsize=1)
def _dimming_layer(w: int, h: int) -> pygame.Surface:
    layer = pygame.Surface((w, h), pygame.SRCALPHA)
    layer.fill((6, 9, 14, 150))
    return layer
