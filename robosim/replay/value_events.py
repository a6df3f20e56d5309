"""The rules by which the events of a trace change variables and containers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from robosim.core.recording.events import Events, Kind
from robosim.core.recording.value_text import FIRST_SLOT
from robosim.replay.layers import Ints

STOPS = Kind.VARIABLES_STOPPED, Kind.CODE_STOPPED
"""After an event of one of these kinds, variables are not recorded."""
FIRST_LIST_KEY = FIRST_SLOT // 2
"""A key below this is the number of a text."""

_Key = TypeVar("_Key")


class Changes(NamedTuple):
    """Each array has an entry for each `SET` event."""

    event: Ints
    """Its position among the events that were read."""
    owner: Ints
    key: Ints
    value: Ints
    last_owner: int
    """The owner that the events after these begin with."""


def changes_in(events: Events, first_owner: int = 0) -> Changes:
    """A `SET` event changes the owner that the last `OWNER` or `CALL` event has named."""
    switches, sets = events.where(Kind.OWNER, Kind.CALL), events.where(Kind.SET)
    owners = np.concatenate(([first_owner], events.number[switches]))
    owner_of_set = owners[switches.searchsorted(sets)]
    return Changes(sets, owner_of_set, events.number[sets], events.value[sets], int(owners[-1]))


def apply_changes(
    contents: Mapping[int, dict[_Key, int]], changes: Iterable[tuple[int, _Key, int]]
) -> None:
    """Each change is an owner, a key and a value. The value 0 deletes the key."""
    for owner, key, value in changes:
        if value:
            contents[owner][key] = value
        else:
            contents[owner].pop(key, None)
