"""A worker's connection to its parent.

Pickled requests arrive on standard input, and lines of JSON leave on standard output: a strategy
can write there, so the parent unpickles nothing. Standard error is the file behind the shared
memory, which is the one way to pass an open file that works on every system. All three are moved
aside before any plugin is imported.
"""

import faulthandler
import os
import pickle
import sys
import threading
from json import dumps
from traceback import walk_stack

from robosim.core.recording.shared import map_regions
from robosim.core.running import tracebacks
from robosim.core.running.ending import Outcome
from robosim.worker.job import Reply, Request
from robosim.worker.own_process import take_pipes


class Parent:
    def __init__(self) -> None:
        self._pid = os.getpid()
        shared_file = os.dup(2)
        # Wipe any warnings that Python printed. Count them first: on Windows, mapping seeks to 0.
        stray = os.lseek(shared_file, 0, os.SEEK_CUR)
        self.regions = map_regions(shared_file)
        self.regions[0][:stray] = bytes(stray)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        self._requests, self._replies = take_pipes(new_output=2)
        faulthandler.enable(self._replies, all_threads=False)

    def read(self) -> object:
        """The next request. Meanwhile, `Request.WHERE` is answered."""
        try:
            while (request := pickle.load(self._requests)) == Request.WHERE:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                places = tracebacks.authors_places(walk_stack(frame))[::-1]
                self.reply(Reply.ENDED, vars(tracebacks.ending_at(places, Outcome.TIME_LIMIT)))
        except (EOFError, OSError, pickle.UnpicklingError):
            os._exit(0)  # The parent has gone.
        return request

    def reply(self, kind: Reply, value: object = None) -> None:
        if os.getpid() != self._pid:  # A strategy forked, and its copy has returned.
            os._exit(0)
        self._replies.write(dumps([kind, value]).encode() + b"\n")
        self._replies.flush()
