"""How a real mouse would move, for the estimate of its time."""

from dataclasses import dataclass, fields

from robosim.core.errors import InputError

_SMALLEST, _LARGEST = 0.001, 1_000_000


@dataclass(frozen=True)
class Motion:
    speed: float = 3
    """The top speed, in metres a second."""
    acceleration: float = 6
    """In metres a second, each second. It brakes as hard as it speeds up."""
    corner: float = 0.7
    """The speed that it keeps through a turn of up to 90°."""
    turn: float = 720
    """In degrees a second."""
    cell: float | None = None
    """The side of a cell in metres, if it is not that of a contest."""


def parse_motion(text: str | None) -> Motion:
    """Read a text such as `speed=2,acceleration=4`."""
    names, given = [field.name for field in fields(Motion)], {}
    for part in filter(str.strip, (text or "").split(",")):
        name, _, value = map(str.strip, part.partition("="))
        if name not in names:
            raise InputError(
                f"--motion takes {', '.join(names)}, as in speed=2.5,turn=500; not {part!r}."
            )
        try:
            given[name] = float(value)
        except ValueError:
            raise InputError(f"--motion needs a number for {name}, not {value!r}.") from None
        smallest = 0 if name == "corner" else _SMALLEST
        if not smallest <= given[name] <= _LARGEST:
            raise InputError(f"--motion needs a {name} from {smallest} to {_LARGEST:,}.")
    return Motion(**given)
