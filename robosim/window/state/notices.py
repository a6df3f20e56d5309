"""Short messages over the maze, and the background tasks that report through them."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait

from robosim.core.errors import InputError
from robosim.core.world.model import World
from robosim.worker.background import in_background

BackgroundTask = Iterator[str | None]
"""Work that is done a little at each frame. It yields the notice to show meanwhile."""

_NOTICE_SECONDS = 3.5


class Notices:
    """The message that is on screen. It disappears after a few seconds."""

    def __init__(self) -> None:
        self.text = ""
        self._seconds_left = 0.0

    def say(self, text: str) -> None:
        self.text, self._seconds_left = text, _NOTICE_SECONDS + len(text) / 40

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether the notice has just disappeared."""
        self._seconds_left -= seconds
        if self._seconds_left > 0 or not self.text:
            return False
        self.text = ""
        return True


class Tasks:
    """A queue of background tasks. They run one after another."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._queue: list[BackgroundTask] = []
        self._quitting = False

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def add(self, task: BackgroundTask) -> None:
        self._queue.append(task)

    def cancel_all(self) -> None:
        self._queue.clear()

    def load_world(
        self,
        load: Callable[[], World],
        then: Callable[[World], object],
        failed: Callable[[str], object],
    ) -> None:
        """Read or generate a world in a thread, because a large one takes seconds."""

        def task() -> BackgroundTask:
            future = in_background(load)
            wait([future], 0.05)
            while not future.done():
                yield "Working on the maze…"
            try:
                then(future.result())
            except (InputError, MemoryError) as error:
                failed(str(error) or "There is not enough memory.")

        self.add(task())

    def quit_when_done(self, quit_now: Callable[[], object]) -> None:
        """Finish the tasks and then quit. If the user asks a second time, quit at once."""

        def task() -> BackgroundTask:
            quit_now()
            self._quitting = False
            yield from ()  # A task must be a generator.

        if self.busy and not self._quitting:
            self._quitting = True
            self.add(task())
        else:
            quit_now()

    def tick(self) -> bool:
        """Do a little of the first task. Returns whether there was one."""
        if not self._queue:
            return False
        self._notices.say("")
        try:
            progress = next(self._queue[0]) or ""
        except StopIteration:
            del self._queue[:1]  # The queue is already empty if the task closed the window.
        else:
            self._notices.say(f"{progress} Then robosim will quit." if self._quitting else progress)
        return True
