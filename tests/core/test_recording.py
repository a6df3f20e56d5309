"""What is written to a trace is what is read from it, through either kind of writer."""

import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robosim import load_world
from robosim.core.recording.events import WITH_A_NUMBER, Kind
from robosim.core.recording.shared import SharedReader, SharedWriter, map_regions
from robosim.core.recording.trace import Trace
from robosim.core.recording.writer import LocalWriter

WORLD = load_world("prim:9x9")
EVENTS = st.tuples(
    st.sampled_from(Kind),
    st.integers(0, 3),
    st.integers(0, 80),
    st.text(st.characters(min_codepoint=1, exclude_categories=["Cs"]), max_size=5),
)


def write(writer, events):
    for kind, variant, number, text in events:
        if kind in WITH_A_NUMBER:
            writer.recorder(kind, variant)(number, writer.text_id(text))
        else:
            writer.record(kind, variant)
    writer.flush()


def through_shared_memory(events, trace):
    with tempfile.TemporaryFile() as file:
        reader = SharedReader(file.fileno())
        regions = map_regions(file.fileno())
        write(SharedWriter(regions, lambda: reader.drain(trace)), events)
        for opened in (reader, *regions):
            opened.close()


@pytest.mark.parametrize("shared", [False, True])
@given(st.lists(EVENTS, max_size=40), st.integers(1, 9))
def test_events_come_back_as_they_were_written(shared, events, at_once):
    trace = Trace(WORLD)
    through_shared_memory(events, trace) if shared else write(LocalWriter(trace), events)
    found, cursor = [], trace.beginning
    while cursor.event < len(trace):
        part = trace.read(cursor, at_once)
        found += zip(part.kind, part.variant, part.number, part.value, strict=True)
        cursor = part.end
    for written, (kind, variant, number, value) in zip(events, found, strict=True):
        fields = 4 if kind in WITH_A_NUMBER else 2
        assert (kind, variant, number, trace.texts[value])[:fields] == written[:fields]
    for kind in Kind:
        assert trace.count(kind) == sum(event[0] == kind for event in events)
        assert trace.has(kind, since=3) == any(event[0] == kind for event in events[3:])
