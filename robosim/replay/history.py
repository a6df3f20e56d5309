"""Find the content of a large container at any moment, without going through its changes."""

import numpy as np

from robosim.replay.layers import Ints


class HistoryIndex:
    """Made from an owner's changes: rows of an event, a key and a value, with 0 for a deletion."""

    def __init__(self, rows: Ints) -> None:
        self.length = len(rows)
        self.keys, self.values = rows[:, 1].copy(), rows[:, 2].copy()
        by_key = self.keys.argsort(kind="stable")
        same_key = np.diff(self.keys[by_key]) == 0
        self._replaced_by = np.full(self.length, self.length, np.int32)
        """For each change, the next change of the same key. It is -1 for a deletion."""
        self._replaced_by[by_key[:-1][same_key]] = by_key[1:][same_key]
        self._replaced_by[self.values == 0] = -1
        is_new = np.append(True, ~same_key | (self.values[by_key[:-1]] == 0))
        self._added_by = np.empty(self.length, np.int32)
        """For each change, the change that added its key."""
        self._added_by[by_key] = by_key[np.maximum.accumulate(np.arange(self.length) * is_new)]
        self._latest: tuple[tuple[int, bool], Ints] | None = None

    def rows(self, version: int, sort_keys: bool) -> Ints:
        """The changes that are in force, in the order of their keys or else of their adding."""
        if self._latest is None or self._latest[0] != (version, sort_keys):
            (rows,) = (self._replaced_by[:version] >= version).nonzero()
            rows = rows[(self.keys if sort_keys else self._added_by)[rows].argsort(kind="stable")]
            self._latest = (version, sort_keys), rows
        return self._latest[1]
