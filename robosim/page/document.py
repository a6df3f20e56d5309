"""Put the notes of a replay, the scripts and the styles into HTML."""

import base64
import gzip
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markupsafe import Markup

from robosim.core.recording.recording import Recording
from robosim.files import write_text
from robosim.page.notes import MAX_MOMENTS, ReplayNotes
from robosim.page.pictures import icon_svg
from robosim.page.privacy import PathHider
from robosim.page.templating import load_template
from robosim.replay import table
from robosim.replay.keys import BINDINGS
from robosim.replay.replay import Replay, finished_replay
from robosim.replay.stack import STATUSES
from robosim.replay.theme import DARK, LIGHT, status_color
from robosim.replay.views import Views

_FOLDER = Path(__file__).parent
_TEMPLATES = _FOLDER / "templates"
_LAST_SCRIPT = "main.js"


class PageFile:
    """A page that is saved a little at a time, so that progress can be shown."""

    def __init__(self, replay: Replay, views: Views) -> None:
        self._replay, self._notes = replay, ReplayNotes(replay, views)

    def save(self, path: Path) -> Iterator[float]:
        """Yields how much is done, from 0 to 1. Abandoning it leaves no file."""
        yield from self._notes.capture_all()
        write_text(path, _document(self._replay, _element(self._notes)))

    @property
    def contents(self) -> str:
        """Sentences for the person who saved the page: what it includes, and what it leaves out."""
        included = "what was printed"
        if self._notes.has_code:
            included = f"the source code, the values of its variables and {included}"
        return f"It includes {included}, but no absolute path. {self._notes.notice()}".rstrip()


def replay_page(recordings: list[Recording], views: Views | None = None) -> str:
    """A whole document for one finished run, or for a race."""
    replay = finished_replay(recordings)
    return _document(replay, _element_of(replay, views, MAX_MOMENTS))


def replay_element(
    recordings: list[Recording], views: Views | None = None, max_moments: int = MAX_MOMENTS
) -> Markup:
    """One player, for a document that also has `player_assets` and gives the player a height."""
    return _element_of(finished_replay(recordings), views, max_moments)


@cache
def player_assets() -> Markup:
    """What all the players of a document share."""
    static = _FOLDER / "static"
    scripts = sorted(static.glob("*.js"), key=lambda path: (path.name == _LAST_SCRIPT, path.name))
    text = load_template(_TEMPLATES / "player.html").render(
        script=Markup("\n".join(path.read_text("utf-8") for path in scripts)),
        style=Markup((static / "page.css").read_text("utf-8")),
        themes={"dark": DARK, "light": LIGHT},
        statuses=STATUSES,
        status_color=status_color,
        table_title=table.TITLE,
        no_rows=table.NO_ROWS,
        bindings=BINDINGS,
        icon=lambda name: Markup(icon_svg(name)),
    )
    return Markup(text)


def _element_of(replay: Replay, views: Views | None, max_moments: int) -> Markup:
    notes = ReplayNotes(replay, views or Views(), max_moments)
    for _ in notes.capture_all():
        pass
    return _element(notes)


def _element(notes: ReplayNotes) -> Markup:
    text = json.dumps(notes.data(), separators=(",", ":"))
    packed = base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()
    return Markup('<div class="robosim-replay" data-replay="{}"></div>').format(packed)


def _document(replay: Replay, element: Markup) -> str:
    names = ", ".join(run_replay.name for run_replay in replay.runs)
    title = f"{names} in {replay.world.name}" if replay.runs[0].recording.shows_ends else names
    title = PathHider([replay.world.name]).in_text(title)
    return load_template(_TEMPLATES / "page.html").render(
        title=title, element=element, assets=player_assets()
    )
