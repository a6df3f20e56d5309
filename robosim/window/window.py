"""The window: open it, turn pygame's events into plain input, and draw when something changed."""

import os
import sys
import time

import pygame

from robosim.replay.captions import result_line
from robosim.window import NoDisplay, Setup, export
from robosim.window.display import Display
from robosim.window.keyboard import key_name
from robosim.window.screen import Screen
from robosim.window.state import actions
from robosim.window.state.app import App
from robosim.window.state.controls import Controls
from robosim.window.state.rescue import RescueFile

_FRAME = 1 / 60
"""Seconds between checks for input and for saved files."""
_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_INVISIBLE = ("dummy", "offscreen", "evdev")


def watch(setup: Setup) -> None:
    """Show the window until it is closed. Raises `NoDisplay` if it could not be seen."""
    _start_display()
    app = App(setup, export.from_window)
    rescue = RescueFile(app.document)
    try:
        _loop(app, rescue, Display())
    finally:
        rescue.finish()
        app.close()
        pygame.display.quit()


def _start_display() -> None:
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux" and not any(map(os.environ.get, _SCREENS)):
        raise NoDisplay("there is no display")
    try:
        pygame.display.init()  # Not pygame.init(): audio prints errors where there is none.
    except pygame.error as error:
        raise NoDisplay(str(error)) from None
    if pygame.display.get_driver() in _INVISIBLE and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise NoDisplay("there is no display")


def _loop(app: App, rescue: RescueFile, display: Display) -> None:
    controls = Controls(app)
    screen = Screen(controls)
    last, title, needs_drawing = time.perf_counter(), "", True
    while not app.closed:
        now = time.perf_counter()
        for event in pygame.event.get():
            feed(controls, event)
            needs_drawing = True
        needs_drawing |= app.tick(min(now - last, 0.1))
        needs_drawing |= display.set_full_screen(app.views.full_screen)
        rescue.update()
        last = now
        if needs_drawing and (surface := pygame.display.get_surface()):
            screen.draw(surface, display.density)
            pygame.display.flip()
            target = controls.under_pointer()
            display.set_cursor(target.cursor if target else "arrow")
            if title != (title := _title(app)):
                pygame.display.set_caption(title)
        time.sleep(max(0.001, now + _FRAME - time.perf_counter()))
        needs_drawing = False


def feed(controls: Controls, event: pygame.event.Event) -> None:
    match event.type:
        case pygame.QUIT:
            actions.quit_(controls.app)
        case pygame.DROPFILE if controls.app.runs.is_program:
            controls.app.notices.say("To open another file, close this window and start again.")
        case pygame.DROPFILE:
            controls.app.pickers.drop_file(event.file)
        case pygame.KEYDOWN:
            controls.key(key_name(event), event.unicode if event.unicode.isprintable() else "")
        case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
            controls.press(event.pos, event.button == pygame.BUTTON_LEFT)
        case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
            controls.release(event.pos)
        case pygame.MOUSEMOTION:
            controls.move(event.pos)
        case pygame.MOUSEWHEEL:
            controls.scroll(event.y)
        case pygame.WINDOWLEAVE:
            controls.leave()


def _title(app: App) -> str:
    replay = app.replay
    run_replay = replay.runs[0]
    state = result_line(run_replay.result).word if run_replay.result else "paused"
    if run_replay.index.moves or not app.runs.is_program:
        state += f" at move {run_replay.state.moment.moves}"
    state = "playing" if replay.clock.moving else state
    state = app.dialogs.current.title if app.dialogs.current else state
    names = " vs ".join(run_replay.name for run_replay in replay.runs)
    edited = " (edited)" if app.document.editor.unsaved else ""
    where = "" if app.runs.is_program else f" in {app.document.world.name}{edited}"
    return "".join(filter(str.isprintable, f"robosim: {names}{where}, {state}"))
