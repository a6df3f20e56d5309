"""A grid of characters, one to a cell."""

from robosim import Cell, Source, World, WorldError, hookimpl
from robosim.core.symbols import Symbols


@hookimpl(trylast=True)
def robosim_read_world(source: Source) -> World | None:
    rows = source.text.strip("\n").split("\n")
    width = max(map(len, rows))
    rows = [row.ljust(width) for row in rows]
    wall = source.wall or "#"
    goal = "F" if "F" in source.text else "G"
    floor = "." if "." in source.text else " "

    def find(role: str, given: Cell | str | None, marker: str) -> list[Cell]:
        if isinstance(given, Cell):
            return [given]
        symbol = given or marker
        cells = [Cell(x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s == symbol]
        if not cells:
            raise WorldError(f"there is no {role} {symbol!r}. Mark one, or pass --{role} X,Y.")
        return cells

    return World.from_blocks(
        [[symbol in wall for symbol in row] for row in rows],
        find("start", source.start, "S")[0],
        find("goal", source.goal, goal),
        reading=f"a character grid with {wall!r} for walls",
        symbols=Symbols(wall[0], floor, "S", goal),
    )
