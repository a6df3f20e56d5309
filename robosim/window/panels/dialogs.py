"""Draw a dialog: a list to pick from, a menu, or a question."""

from collections.abc import Callable
from functools import partial

from robosim.replay.theme import mix
from robosim.window.drawing import fonts, icons
from robosim.window.drawing.pen import Pen, line_height
from robosim.window.panels.widgets import (
    button,
    button_width,
    chip,
    chip_text_width,
    framed_card,
    sheet,
    without_folder,
)
from robosim.window.state.dialog import Choice, Dialog
from robosim.window.state.geometry import Box, Target

_ROW_HEIGHT = 30


def draw(pen: Pen, dialog: Dialog, dismiss: Callable[[], object]) -> None:
    if dialog.menu:
        _draw_menu(pen, dialog, dismiss)
        return

    font, width = pen.font(14), 820 if dialog.choices else 540
    room = min(pen(width), pen.surface.get_width() - pen(24)) - pen(40)
    message = dialog.problem or dialog.message
    text_height = min(10, len(fonts.wrap(message, font, room))) * line_height(font)
    # Where a description would not fit beside its name, it goes underneath.
    row_height = pen(_ROW_HEIGHT if room >= pen(770) else _ROW_HEIGHT + 12)
    footer_height = 48 if dialog.fields or dialog.buttons else 0
    if dialog.fields and not dialog.choices:
        footer_height += 44
    height = 76 + footer_height + (text_height + row_height * len(dialog.choices)) / pen.unit
    inside = sheet(pen, dialog.title, width, height + 4, dismiss)
    text, inside = inside.cut_top(text_height, pen(8))
    pen.paragraph(message, text, pen.theme.bad if dialog.problem else pen.theme.muted, font)
    if footer_height:
        row, inside = inside.cut_bottom(pen(34), pen(12))
        for n, choice in enumerate(dialog.buttons):
            spot, row = row.cut_right(button_width(pen, label=choice.label) + pen(8), pen(8))
            target = Target(spot, choice.label, click=choice.do)
            button(pen, target, label=choice.label, look="accent" if n == 0 else "raised")
        _draw_fields(pen, row if dialog.choices else inside.cut_top(pen(34))[0], dialog)
    _draw_choices(pen, inside, dialog, row_height)


def _draw_menu(pen: Pen, dialog: Dialog, dismiss: Callable[[], object]) -> None:
    """A list under the right end of the top bar."""
    window = pen.whole_surface
    height = pen(_ROW_HEIGHT) * len(dialog.choices) + pen(16)
    box = Box(window.right - pen(290), round(50 * pen.usual_unit), pen(280), height)
    pen.targets += [Target(window, click=dismiss), Target(box)]
    framed_card(pen, box)
    _draw_choices(pen, box.inset(pen(8)), dialog, pen(_ROW_HEIGHT))


def _draw_choices(pen: Pen, box: Box, dialog: Dialog, row_height: int) -> None:
    count, shown = len(dialog.choices), max(1, box.h // row_height)
    dialog.keep_cursor_in_view(shown)
    scroll = partial(dialog.scroll, shown)
    if count > shown:
        track, box = box.cut_right(pen(4), pen(6))
        pen.box(track, pen.theme.raised, 2)
        top, length = track.h * dialog.top // count, track.h * shown // count
        pen.box(track._replace(y=track.y + top, h=length), pen.theme.faint, 2)
    for n in range(dialog.top, min(count, dialog.top + shown)):
        choice = dialog.choices[n]
        row = Box(box.x, box.y + (n - dialog.top) * row_height, box.w, row_height)
        if n == dialog.cursor:
            pen.box(row, mix(pen.theme.card, pen.theme.accent, 0.22), 6)
        elif row.holds(pen.pointer):
            pen.box(row, pen.theme.raised, 6)
        _draw_choice(pen, row, choice, has_two_lines=row_height > pen(_ROW_HEIGHT))
        pen.targets.append(
            Target(row, choice.label, click=partial(dialog.choose, n), scroll=scroll)
        )


def _draw_choice(pen: Pen, row: Box, choice: Choice, has_two_lines: bool) -> None:
    tick, row = row.inset(pen(4), pen(3)).cut_left(pen(22), pen(4))
    if choice.is_on():
        pen.put(icons.icon("tick", pen(16), pen.theme.accent), tick.center)
    if choice.key:
        key, row = row.cut_right(max(pen(26), chip_text_width(pen, choice.key) + pen(16)))
        chip(pen, choice.key, key, pen.theme.raised, pen.theme.muted)
    name = about = row
    if choice.about:
        name, about = row.grid(1, 2, 0) if has_two_lines else row.cut_left(pen(168), pen(6))
    pen.text(without_folder(choice.label), name, pen.theme.text, pen.font(14, "bold"))
    pen.text(choice.about, about, pen.theme.muted, pen.font(13))


def _draw_fields(pen: Pen, box: Box, dialog: Dialog) -> None:
    font = pen.font(14, "mono")
    for n, entry in enumerate(dialog.fields):
        box = pen.text(entry.label, box, pen.theme.muted, pen.font(13)).cut_left(pen(8))[1]
        spot, box = box.cut_left(pen(86) if entry.digits else box.w, pen(14))
        focused = n == dialog.focus
        pen.box(spot, pen.theme.accent if focused else pen.theme.hover, 7)
        pen.box(spot.inset(1), pen.theme.page, 6)
        inside = spot.inset(pen(8), pen(7))
        # The end of a long text is shown, because that is where the user types.
        columns = fonts.columns_in(inside.w, font)
        text = entry.text[-fonts.characters_in_columns(entry.text[::-1], columns) :]
        if focused:
            width = fonts.width(text, font)
            selected = mix(pen.theme.page, pen.theme.accent, 0.35)
            pen.fill(inside._replace(w=width if entry.selected else 0), selected)
            pen.fill(inside._replace(x=inside.x + width, w=max(1, pen(1.5))), pen.theme.text)
        pen.text(text, inside, pen.theme.text, font)
        pen.targets.append(Target(spot, entry.label, click=partial(dialog.focus_on, n)))
