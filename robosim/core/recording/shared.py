"""Memory that one process writes events to, and another process reads.

Events are shared the moment they are written, so a trace survives a crash or a kill. There are
three regions: the codes of the events, their notes, and texts. Each is written from its start.
Codes and texts end at their first zero byte, and the codes show how many notes there are. When a
region is full, the writer waits while the reader empties all three.
"""

import mmap
import os
from collections.abc import Callable

from robosim.core.recording import _codec
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import MAX_TEXT, TraceWriter

_MOST_EVENTS = 1 << 19
_TEXT_BYTES = 1 << 19
_REGION_SIZES = (_MOST_EVENTS, _MOST_EVENTS * _codec.WRITTEN_NOTE.size, _TEXT_BYTES)
_END_OF_TEXT = b"\xff"  # No UTF-8 text holds this byte.


def map_regions(file: int) -> list[mmap.mmap]:
    """The three regions of the file with this descriptor."""
    return [
        mmap.mmap(file, size, offset=sum(_REGION_SIZES[:n])) for n, size in enumerate(_REGION_SIZES)
    ]


class SharedWriter(TraceWriter):
    """The writing side, for one run."""

    def __init__(self, regions: list[mmap.mmap], wait_for_reader: Callable[[], None]) -> None:
        super().__init__()
        self._regions = regions
        codes, notes, self._texts = regions
        self._wait_for_reader = wait_for_reader
        self.write, self._write_note = codes.write_byte, notes.write
        self._rewind()

    def close(self) -> None:
        super().close()
        for region in self._regions:
            region.seek(0, os.SEEK_END)  # Now any write finds no room, and calls `flush`.

    def _hand_over(self) -> None:
        self._wait_for_reader()
        self._rewind()

    def _add_text(self, text: str) -> None:
        if self._texts.tell() + 4 * MAX_TEXT + 1 > _TEXT_BYTES:
            self.flush()
        self._texts.write(text.replace("\0", " ").encode(errors="replace") + _END_OF_TEXT)

    def _rewind(self) -> None:
        for region in self._regions:
            region.seek(0)


class SharedReader:
    """The reading side."""

    def __init__(self, file: int) -> None:
        os.ftruncate(file, sum(_REGION_SIZES))
        self._codes, self._notes, self._texts = map_regions(file)
        self._codes_read = self._notes_read = self._texts_read = 0

    def drain(self, trace: Trace) -> None:
        """Add to a trace what has been written since the last call."""
        # The codes are read first, because their notes and texts were written before them.
        codes = _unread(self._codes, self._codes_read)
        notes_end = self._notes_read + _codec.size_of_written_notes(codes)
        notes = self._notes[self._notes_read : notes_end]
        *texts, _unfinished = _unread(self._texts, self._texts_read).split(_END_OF_TEXT)
        self._codes_read += len(codes)
        self._notes_read = notes_end
        self._texts_read += sum(map(len, texts)) + len(texts)
        trace.extend(codes, notes, [text.decode(errors="replace") for text in texts])

    def clear(self) -> None:
        """Wipe what was drained. Call it only while the writer waits."""
        self._codes[: self._codes_read] = bytes(self._codes_read)
        self._texts[: self._texts_read] = bytes(self._texts_read)
        self._codes_read = self._notes_read = self._texts_read = 0

    def close(self) -> None:
        for region in (self._codes, self._notes, self._texts):
            region.close()


def _unread(region: mmap.mmap, start: int) -> bytes:
    end = region.find(b"\0", start)
    return region[start : len(region) if end < 0 else end]
