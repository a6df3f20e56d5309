"""The texts that stand for values and for functions in a trace.

Each text begins with a letter for its kind. A tuple names its items by the numbers of their texts.
An object that can change is only named here. Its content is recorded by `Kind.SET` events, under a
number of its own, which is called its owner. The variables of each call have an owner too.
"""

from typing import Literal, NamedTuple

INTEGER, FLOAT, KEYWORD, STRING, LONG_STRING = "i", "f", "k", "s", "S"
CELL, PAIR, TUPLE, NAMED_TUPLE, ENUM = "c", "p", "t", "n", "e"
OBJECT, OTHER, FUNCTION = "@", "?", "F"

FIRST_SLOT = 1 << 24
"""The key of a list's first item. Keys keep their items when the list grows or shrinks in front."""

ValueKind = Literal[
    "number", "keyword", "string", "cell", "tuple", "enum", "function", "other",
    "list", "set", "dict", "object", "array",
]  # fmt: skip


class Value(NamedTuple):
    """A value text, decoded."""

    kind: ValueKind
    text: str = ""
    """How a simple value is written; for a container or an object, the name of its class."""
    plain: int | float | str | tuple[int, int] | None = None
    """The number, bool or string itself. For a `Cell`, or any tuple of two integers, the pair."""
    items: tuple[int, ...] = ()
    """For any other tuple: the numbers of the texts of its items."""
    fields: tuple[str, ...] = ()
    """For a named tuple: the names of its items."""
    owner: int = 0
    """For a value that can change: the owner of its content."""
    shape: tuple[int, ...] = ()
    """For a NumPy array, whose items are recorded row by row."""


UNKNOWN = Value("other", "?")


def decode_value(text: str) -> Value:
    letter, rest = text[:1], text[1:]
    try:
        if letter in (INTEGER, FLOAT):
            number = int(rest) if letter == INTEGER else float(rest)
            return Value("number", rest if letter == INTEGER else _short_float(number), number)
        if letter == KEYWORD:
            return Value("keyword", rest, {"True": True, "False": False}.get(rest))
        if letter in (STRING, LONG_STRING):
            string = rest if letter == STRING else rest.partition(" ")[2] + "…"
            return Value("string", repr(string), string)
        if letter in (CELL, PAIR):
            x, y = map(int, rest.split())
            return Value("cell", f"({x}, {y})", (x, y))
        if letter == TUPLE:
            return Value("tuple", "", items=tuple(map(int, rest.split())))
        if letter == NAMED_TUPLE:
            name, fields, *items = rest.split(" ")
            return Value("tuple", name, None, tuple(map(int, items)), tuple(fields.split(",")))
        if letter == ENUM:
            return Value("enum", rest)
        if letter == OBJECT:
            owner, kind, shape, name = rest.split(" ", 3)
            sizes = tuple(int(size) for size in shape.split(",") if size)
            return Value(_CONTAINER_KINDS[kind], name, owner=int(owner), shape=sizes)
        if letter in (OTHER, FUNCTION):
            return Value("other" if letter == OTHER else "function", rest.partition(" ")[2])
    except (ValueError, KeyError):  # A strategy can write anything into the shared memory.
        pass
    return UNKNOWN


_CONTAINER_KINDS: dict[str, ValueKind] = {
    "list": "list",
    "set": "set",
    "dict": "dict",
    "object": "object",
    "array": "array",
}


def _short_float(number: float) -> str:
    return repr(float(f"{number:.6g}"))


class Function(NamedTuple):
    """What all the calls of one function have in common."""

    name: str
    file: str
    parameters: tuple[str, ...] = ()
    global_names: tuple[str, ...] = ()
    """The global names that it uses."""
    globals_owner: int = 0

    def to_text(self) -> str:
        names = " ".join(self.parameters), " ".join(self.global_names)
        return "\n".join((str(self.globals_owner), self.name, self.file, *names))

    @classmethod
    def from_text(cls, text: str) -> "Function":
        owner, name, file, parameters, global_names = [*text.split("\n"), "", "", "", ""][:5]
        number = int(owner) if owner.isdecimal() else 0
        return cls(name, file, tuple(parameters.split()), tuple(global_names.split()), number)


class TableUse(NamedTuple):
    """One place in the source that uses one table, such as `maze[y][x + 1]`."""

    table_id: int
    """The number of the table's value text."""
    name: str
    row: str
    column: str
    """These three are as the source writes them. The last two are empty for `maze[cell]`."""
    is_write: bool
    line: int
    file: str = ""

    def to_text(self) -> str:
        numbers = f"{self.table_id} {self.is_write:d} {self.line}"
        return "\n".join((f" {numbers}", self.file, self.name, self.row, self.column))

    @classmethod
    def from_text(cls, text: str) -> "TableUse":
        numbers, file, name, row, column = [*text.split("\n"), "", "", "", ""][:5]
        table_id, is_write, line = [*map(int, filter(str.isdecimal, numbers.split())), 0, 0, 0][:3]
        return cls(table_id, name, row, column, bool(is_write), line, file)
