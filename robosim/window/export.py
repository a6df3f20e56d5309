"""Pictures and films of a show, drawn by the window's own code but with no display."""

import copy
import io
from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.recording.recording import Recording
from robosim.files import replacing
from robosim.replay.lane import Lane
from robosim.replay.show import Show
from robosim.window.drawing.maze import MazePainter
from robosim.window.drawing.pen import Pen, pen_for
from robosim.window.drawing.theme import LIGHT
from robosim.window.panels.timeline import Timeline
from robosim.window.stage import Stage
from robosim.window.state.app import App, Chore
from robosim.window.state.camera import Camera
from robosim.window.state.documents import file_stem, new_file
from robosim.window.state.geometry import Box
from robosim.window.state.views import Views

_FRAME_MS, _LAST_FRAME_MS = 50, 2500
_MOST_FRAMES = 300
_FRAMES_A_BEAT = 8
_HURRIED = 200
"""From this many beats a frame, a film is a long one."""
_LONG_FILM_FRAMES = 150


class Film:
    def __init__(self, show: Show, views: Views, size: tuple[int, int] | None = None) -> None:
        self.show, self._views = show, views
        self.camera = Camera(show.world.width, show.world.height)
        self._surface = pygame.Surface(size or _size_for(show, views), depth=32)
        self._stage, self._timeline = Stage(show), Timeline()

    def frame(self, clock: float, timeline: bool = False) -> Image.Image:
        self.show.transport.clock = clock
        self.show.settle()
        pen = pen_for(self._surface, self._views)
        box = pen.page()
        if timeline:
            strip, box = box.cut_bottom(pen(44), pen(8))
            self._timeline.draw(pen, strip, self.show)
        self._stage.draw(pen, box, self.camera, self._views)
        return _image_of(self._surface)

    def save_picture(self, path: Path, clock: float) -> None:
        with replacing(path) as file:
            self.frame(clock).save(file, "PNG")

    def save_gif(self, path: Path) -> Iterator[float]:
        """Yields how much is done, from 0 to 1. Abandoning it leaves no file."""
        from robosim.window.gif import GifWriter

        end = self.show.transport.end
        count = min(max(1, round(end * _FRAMES_A_BEAT)), _MOST_FRAMES)
        if end > count * _HURRIED:
            count = _LONG_FILM_FRAMES  # Every frame differs all over, which makes each one large.
        self.show.transport.direction = 1
        self.show.transport.speed = end / count * 1000 / _FRAME_MS
        with replacing(path) as file:
            writer = GifWriter(file, [self.frame(end * share, True) for share in (0.3, 0.8, 1)])
            for n in range(count + 1):
                writer.add(
                    self.frame(end * n / count, True), _FRAME_MS if n < count else _LAST_FRAME_MS
                )
                yield n / count
            writer.finish()


def _size_for(show: Show, views: Views) -> tuple[int, int]:
    if len(show.lanes) > 1:
        return 1200, 760
    if views.code:
        return 1280, 700
    world = show.world
    scale = min(1100 / world.width, 720 / world.height, 64)
    return max(720, round(world.width * scale) + 60), max(500, round(world.height * scale) + 170)


def thumbnail(run: Run) -> bytes:
    """A PNG of the maze alone, as a run left it."""
    show = Show(run.world, [Lane(Recording.of(run))], speed=1)
    show.take_in()
    show.transport.seek_end()
    show.settle()
    scale = min(560 / run.width, 560 / run.height, 90)
    size = 600, max(60, round(run.height * scale) + 30)
    surface, views, camera = pygame.Surface(size, depth=32), Views(), Camera(run.width, run.height)
    surface.fill(LIGHT.card)
    camera.size = round(run.width * scale) + 24, size[1]
    box = Box(0, 0, *size).centered(*camera.size)
    MazePainter(show.lanes[0]).draw(Pen(surface, LIGHT, 1.5), box, camera, views, smooth=False)
    file = io.BytesIO()
    _image_of(surface).save(file, "PNG")
    return file.getvalue()


def _image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def from_window(app: App, suffix: str) -> Chore:
    """Save what the window shows, under a name that is not taken."""
    show, views = app.show, copy.copy(app.views)
    names = [lane.name for lane in show.lanes]
    stem = file_stem(show.world.name, names[0] if len(names) == 1 else "race")
    path = new_file(stem + suffix)
    try:
        if suffix == ".png":
            window = pygame.display.get_surface()
            film = Film(show.twin(), views, window.get_size() if window else None)
            film.camera = copy.copy(app.camera)
            film.save_picture(path, show.transport.clock)
        else:
            while show is app.show and not show.transport.complete and app.mode != "drive":
                yield "The GIF is waiting for the run to end…"
            for done in Film(show.twin(), views).save_gif(path):
                yield f"Making {path}: {done:.0%}"
        app.say(f"Saved {path.absolute()}.")
    except InputError as error:
        app.say(f"Could not save {error}")
