"""PNGs and GIFs of a replay, drawn by the window's own code but with no display."""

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
from robosim.replay.replay import Replay
from robosim.replay.run_replay import RunReplay
from robosim.replay.theme import LIGHT
from robosim.replay.views import Views
from robosim.window.drawing.maze import MazePainter
from robosim.window.drawing.pen import Pen, pen_for
from robosim.window.panels.replay_panel import ReplayPanel
from robosim.window.panels.scrubber import Scrubber
from robosim.window.state.app import App
from robosim.window.state.camera import Camera
from robosim.window.state.document import file_stem, new_file
from robosim.window.state.geometry import Box
from robosim.window.state.notices import BackgroundTask

_FRAME_MS, _LAST_FRAME_MS = 50, 2500
_MAX_FRAMES = 300
_FRAMES_PER_STEP = 8
_LONG_RUN_STEPS_PER_FRAME = 200
"""A run counts as long when each frame of its GIF covers more steps than this."""
_LONG_RUN_FRAMES = 150


class Exporter:
    def __init__(
        self,
        replay: Replay,
        views: Views,
        size: tuple[int, int] | None = None,
        camera: Camera | None = None,
    ) -> None:
        self.replay, self._views = replay, views
        self._camera = camera or Camera(replay.world.width, replay.world.height)
        self._surface = pygame.Surface(size or _size_for(replay, views), depth=32)
        self._replay_panel, self._scrubber = ReplayPanel(replay), Scrubber()

    def frame(self, time: float, timeline: bool = False) -> Image.Image:
        self.replay.clock.set_time(time)
        self.replay.sync_to_clock()
        pen = pen_for(self._surface, self._views)
        box = pen.page()
        if timeline:
            strip, box = box.cut_bottom(pen(44), pen(8))
            self._scrubber.draw(pen, strip, self.replay)
        self._replay_panel.draw(pen, box, self._camera, self._views)
        return _image_of(self._surface)

    def save_picture(self, path: Path, time: float) -> None:
        with replacing(path) as file:
            self.frame(time).save(file, "PNG")

    def save_gif(self, path: Path) -> Iterator[float]:
        """Yields how much is done, from 0 to 1. Abandoning it leaves no file."""
        from robosim.window.gif import GifWriter

        end = self.replay.clock.end
        count = min(max(1, round(end * _FRAMES_PER_STEP)), _MAX_FRAMES)
        if end > count * _LONG_RUN_STEPS_PER_FRAME:
            count = _LONG_RUN_FRAMES  # Every frame differs all over, which makes each one large.
        self.replay.clock.play(speed=end / count * 1000 / _FRAME_MS)
        with replacing(path) as file:
            writer = GifWriter(file, [self.frame(end * share, True) for share in (0.3, 0.8, 1)])
            for n in range(count + 1):
                writer.add(
                    self.frame(end * n / count, True), _FRAME_MS if n < count else _LAST_FRAME_MS
                )
                yield n / count
            writer.finish()


def _size_for(replay: Replay, views: Views) -> tuple[int, int]:
    if len(replay.runs) > 1:
        return 1200, 760
    if views.code:
        return 1280, 700
    world = replay.world
    scale = min(1100 / world.width, 720 / world.height, 64)
    return max(720, round(world.width * scale) + 60), max(500, round(world.height * scale) + 170)


def thumbnail(run: Run) -> bytes:
    """A PNG of the maze alone, as a run left it."""
    replay = Replay(run.world, [RunReplay(Recording.of(run))], speed=1)
    replay.load_events()
    replay.clock.seek_end()
    replay.sync_to_clock()
    scale = min(560 / run.width, 560 / run.height, 90)
    size = 600, max(60, round(run.height * scale) + 30)
    surface, views, camera = pygame.Surface(size, depth=32), Views(), Camera(run.width, run.height)
    surface.fill(LIGHT.card)
    camera.resize(round(run.width * scale) + 24, size[1])
    box = Box(0, 0, *size).centered(*camera.size)
    MazePainter(replay.runs[0]).draw(Pen(surface, LIGHT, 1.5), box, camera, views, smooth=False)
    file = io.BytesIO()
    _image_of(surface).save(file, "PNG")
    return file.getvalue()


def _image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def from_window(app: App, suffix: str) -> BackgroundTask:
    """Save what the window shows, under a name that is not taken."""
    replay, views = app.replay, copy.copy(app.views)
    names = [run_replay.name for run_replay in replay.runs]
    stem = file_stem(replay.world.name, names[0] if len(names) == 1 else "race")
    path = new_file(stem + suffix)
    try:
        if suffix == ".png":
            window = pygame.display.get_surface()
            size = window.get_size() if window else None
            exporter = Exporter(replay.independent_copy(), views, size, copy.copy(app.camera))
            exporter.save_picture(path, replay.clock.time)
        else:
            while replay is app.replay and not replay.clock.complete and app.runs.mode != "drive":
                yield f"{path} is waiting for the run to end…"
            replay = replay.independent_copy()
            if suffix == ".gif":
                progress = Exporter(replay, views).save_gif(path)
            else:
                from robosim.page import PageFile

                page = PageFile(replay, views)
                progress = page.save(path)
            for done in progress:
                yield f"Making {path}: {done:.0%}"
        remark = f" {page.contents}" if suffix == ".html" else ""
        app.notices.say(f"Saved {path.absolute()}.{remark}".rstrip())
    except InputError as error:
        app.notices.say(f"Could not save {error}")
