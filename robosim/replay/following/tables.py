"""Choose the maze among the tables that a program uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from operator import attrgetter

from robosim.core.recording.events import Kind
from robosim.core.recording.value_text import STRING
from robosim.replay.following.playback import Playback
from robosim.replay.following.uses import Use
from robosim.replay.values import ValueLog

Rows = list[list[object]]
_MAX_CANDIDATES = 30
_DESCRIBING = ("keyword", "string", "enum")


class Candidate:
    """A table, together with the tables that take its place, such as its copies."""

    def __init__(self, uses: list[Use], tables: "Tables") -> None:
        self.uses = uses
        self.table_ids = {use.place.table_id for use in uses}
        searching = [use for use in uses if not use.is_scan]
        reads = [use for use in searching if use.is_read_by_search]
        self.reads = len(reads)
        self.is_written = self.reads < len(searching)
        """Whether it is written to, other than by a loop that fills it."""
        first = (reads or searching or uses[-1:])[0]
        self.table_id, self.event = first.place.table_id, first.event
        self.rows = tables.rows(self.table_id, self.event)
        self.size = len(self.rows), max(map(len, self.rows), default=0)
        self.names = Counter(use.place.name for use in reads or uses)
        self.name = self.names.most_common(1)[0][0]

    @property
    def is_table(self) -> bool:
        """False for a list of directions, and for lists of very different lengths."""
        height, width = self.size
        cells = [cell for row in self.rows for cell in row]
        are_steps = all(cell in (-2, -1, 0, 1, 2) for cell in cells) and any(
            cell in (-1, -2) for cell in cells
        )
        if are_steps and min(self.size) == 2 and max(self.size) in (4, 8):
            return False
        return width > 1 and len(cells) >= 0.6 * height * width

    @property
    def has_pattern(self) -> bool:
        """A table of visited cells or of distances begins with one value, except at the start."""
        counts = Counter(cell for row in self.rows for cell in row)
        unusual = counts.total() - max(counts.values())
        return unusual > 1 or (not self.is_written and self.reads > 0)


class Tables:
    def __init__(self, playback: Playback, uses: list[Use]) -> None:
        self._playback = playback
        self._values = ValueLog(playback.texts)
        if uses:
            self._values.load_events(playback.events, 0)
        groups = sorted(self._grouped(uses), key=len, reverse=True)[:_MAX_CANDIDATES]
        self._all = [Candidate(group, self) for group in groups]
        self._candidates = [each for each in self._all if each.is_table]

    def choose(self, name: str | None) -> Candidate | None:
        candidates = self._candidates
        if name:
            candidates = [
                each for each in self._all if any(each.rows) and self._is_called(each, name)
            ]
        if not candidates:
            return None
        most_read = max(candidates, key=lambda each: (each.reads, len(each.uses)))
        # A second table may have a border, or its rows and columns the other way round.
        of_similar_size = [
            each for each in candidates if abs(sum(each.size) - sum(most_read.size)) <= 4
        ]
        return max(
            of_similar_size,
            key=lambda each: (
                each.has_pattern,
                each.reads >= most_read.reads / 8,
                not each.is_written,
                each.reads,
                sum(not use.place.is_write for use in each.uses),
            ),
        )

    def why_none(self, name: str | None) -> str:
        names = ", ".join(sorted({each.name for each in self._candidates}))
        if name and names:
            return f"The program uses no table called {name}. Its tables are: {names}."
        if self._playback.was_cut_off:
            return "The program used no table before the recording of its variables stopped."
        return "The program never uses a table with two subscripts, such as maze[row][column]."

    def uses_of_same_size(self, maze: Candidate) -> list[Use]:
        same = [each for each in self._all if each.size == maze.size]
        return sorted((use for each in same for use in each.uses), key=attrgetter("event"))

    def rows(self, table_id: int, event: int) -> Rows:
        table = self._values.value(table_id)
        items = self._items(table_id, event)
        if len(table.shape) == 2:
            cells, width = [self._cell(item, event) for item in items], max(table.shape[1], 1)
            return [cells[first : first + width] for first in range(0, len(cells), width)]
        return [self._row(item, event) for item in items]

    def _row(self, value_id: int, event: int) -> list[object]:
        plain = self._values.value(value_id).plain
        if isinstance(plain, str | tuple):
            return list(plain)
        return [self._cell(item, event) for item in self._items(value_id, event)]

    def _items(self, value_id: int, event: int) -> list[int]:
        value = self._values.value(value_id)
        if not value.owner:
            return list(value.items)
        items: list[int] = self._values.keys_and_values(value.owner, event, True)[1].tolist()
        return items

    def _cell(self, value_id: int, event: int) -> object:
        """An object is given as a text without its numbers, so that all walls look alike."""
        value = self._values.value(value_id)
        if value.plain is not None or value.kind == "keyword":
            return value.plain
        if value.kind != "object":
            return value.text
        slots = self._values.items(value_id, event)
        attributes = [(slot.label, self._values.value(slot.value)) for slot in slots]
        texts = [f"{name}={held.text}" for name, held in attributes if held.kind in _DESCRIBING]
        return f"{value.text}({', '.join(texts)})"

    def _grouped(self, uses: list[Use]) -> Iterable[list[Use]]:
        """Tables of one height belong together if the same place in a search uses them."""
        first_of_place: dict[tuple[object, ...], int] = {}
        group_of_table: dict[int, int] = {}
        for use in uses:
            table_id = use.place.table_id
            if not use.is_scan and table_id not in group_of_table:
                place = *use.place[1:], self._values.size(table_id, use.event)
                group_of_table[table_id] = first_of_place.setdefault(place, table_id)
        groups = defaultdict(list)
        for use in uses:
            groups[group_of_table.get(use.place.table_id, use.place.table_id)].append(use)
        return groups.values()

    def _is_called(self, candidate: Candidate, name: str) -> bool:
        """Any variable or attribute that has held the table gives it a name."""
        if name in {use.place.name for use in candidate.uses}:
            return True
        events, texts = self._playback.events, self._playback.texts
        keys = events.number[events.are(Kind.SET) & (events.value == candidate.table_id)]
        held_by = {texts[key] for key in keys.tolist() if key < len(texts)}
        return name in held_by or STRING + name.rpartition(".")[2] in held_by
