"""Run robosim with a user at its window: `window_user.py launch|save|edit [ARGUMENT ...]`.

The user looks at each frame as it reaches the screen, and the times are printed in seconds.
"""

import os
import sys
import threading
import time

_REPEATS = 15


def launch(controls):
    """Print the time of the first frame that has the maze and the code."""
    while not (controls.app.has_maze and _code(controls.app)):
        yield
    _report(time.monotonic())


def save(controls):
    """Print the time from each save to the first frame with the new code."""
    app = controls.app
    path = app.runs.strategies[0].path
    for number in range(_REPEATS):
        while app.runs.is_running:
            yield
        text = f"{path.read_text()}# Save {number}.\n"
        began = _after_a_pause(number, lambda: path.write_text(text))
        while _code(app) != text:
            yield
        _report(time.monotonic() - began[0])


def edit(controls):
    """Print the time from each click in the maze to the first frame with the new result."""
    import pygame

    def click():
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.event.Event(kind, pos=place, button=pygame.BUTTON_LEFT))

    app = controls.app
    controls.key("E")
    yield
    box = next(target.box for target in controls.targets if target.run_replay)
    place = box.x + box.w // 2, box.y + box.h // 2
    for number in range(_REPEATS):
        world = app.document.world
        began = _after_a_pause(number, click)
        while app.replay.runs[0].recording.world == world or not app.replay.runs[0].result:
            yield
        _report(time.monotonic() - began[0])


def _code(app):
    recording = app.replay.runs[0].recording
    return recording.sources.get(str(recording.main_file))


def _after_a_pause(number, act):
    """Act in another thread, at a moment unrelated to the frames. The list gets that moment."""
    began = []
    threading.Timer(0.6 + number * 0.007, lambda: (began.append(time.monotonic()), act())).start()
    return began


class _WatchFrames:
    """An import hook, so that pygame is imported when robosim imports it, and no earlier."""

    def __init__(self, behave):
        self._behave, self._user = behave, None

    def find_spec(self, name, *rest):
        if name == "robosim.window.screen":
            import pygame

            self._flip, pygame.display.flip = pygame.display.flip, self._look

    def _look(self):
        self._flip()
        self._user = self._user or self._behave(sys._getframe(1).f_locals["controls"])
        if next(self._user, "finished"):
            os._exit(0)


def _report(value):
    """robosim sends what `print` writes to standard error while the window is open."""
    os.write(1, f"{value}\n".encode())


if __name__ == "__main__":
    sys.meta_path.insert(0, _WatchFrames(globals()[sys.argv.pop(1)]))
    from robosim.cli import main

    main()
