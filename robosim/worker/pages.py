"""Memory that a worker writes events to and its parent reads.

Events are shared the moment they are written, so a trace survives a segfault or a kill. There
are three lanes: ops, their notes, and texts. Each is written from its start and ends at its first
zero byte; the notes need no end, as the ops count them. When a lane is full the worker waits
while the parent drains and clears all three.
"""

import mmap
import os
from collections.abc import Callable

from robosim.core.tape import MAX_TEXT, Tape
from robosim.core.trace import WRITTEN_NOTE, Trace, count_notes

_OPS = 1 << 19
_TEXTS = 1 << 19
_LANES = (_OPS, _OPS * WRITTEN_NOTE.size, _TEXTS)
_END_OF_TEXT = b"\xff"  # No UTF-8 text holds this byte.
SIZE = sum(_LANES)


def map_lanes(fd: int) -> list[mmap.mmap]:
    return [mmap.mmap(fd, size, offset=sum(_LANES[:i])) for i, size in enumerate(_LANES)]


class SharedTape(Tape):
    """The worker's side, for one run."""

    def __init__(self, lanes: list[mmap.mmap], wait_for_parent: Callable[[], None]) -> None:
        super().__init__()
        self._lanes = lanes
        self._ops, self._notes, self._texts = lanes
        self._wait_for_parent = wait_for_parent
        self.write, self.write_note = self._ops.write_byte, self._notes.write
        self._rewind()

    def close(self) -> None:
        super().close()
        for lane in self._lanes:
            lane.seek(0, os.SEEK_END)  # Now any write finds no room, and calls `flush`.

    def _hand_over(self) -> None:
        self._wait_for_parent()
        self._rewind()

    def _add_text(self, text: str) -> None:
        if self._texts.tell() + 4 * MAX_TEXT + 1 > _TEXTS:
            self.flush()
        self._texts.write(text.replace("\0", " ").encode(errors="replace") + _END_OF_TEXT)

    def _rewind(self) -> None:
        for lane in self._lanes:
            lane.seek(0)


class PageReader:
    """The parent's side."""

    def __init__(self, fd: int) -> None:
        os.ftruncate(fd, SIZE)
        self._ops, self._notes, self._texts = map_lanes(fd)
        self._op = self._note = self._text = 0

    def drain(self, trace: Trace) -> None:
        """Move what has been written since the last call to a trace."""
        # Ops are read first: by then their notes and texts have been written.
        ops = _unread(self._ops, self._op)
        notes = self._notes[self._note : self._note + count_notes(ops) * WRITTEN_NOTE.size]
        *texts, _unfinished = _unread(self._texts, self._text).split(_END_OF_TEXT)
        self._op += len(ops)
        self._note += len(notes)
        self._text += sum(map(len, texts)) + len(texts)
        trace.extend(ops, notes, [text.decode(errors="replace") for text in texts])

    def clear(self) -> None:
        """Wipe what was drained. Call it only while the worker waits."""
        self._ops[: self._op] = bytes(self._op)
        self._texts[: self._text] = bytes(self._text)
        self._op = self._note = self._text = 0

    def close(self) -> None:
        for lane in (self._ops, self._notes, self._texts):
            lane.close()


def _unread(lane: mmap.mmap, start: int) -> bytes:
    end = lane.find(b"\0", start)
    return lane[start : len(lane) if end < 0 else end]
