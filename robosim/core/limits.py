"""How large a world may be, and how long a run."""

from robosim.core.errors import WorldError

MAX_CELLS = 50_000_000


def check_size(width: int, height: int, spare: int = 1) -> None:
    """Refuse a world that is empty or too large. Call it before allocating one.

    `spare` is for text, which may take that many characters to a cell.
    """
    if width < 1 or height < 1:
        raise WorldError(f"a world of {width}×{height} has no cells.")
    if width * height > MAX_CELLS * spare:
        raise WorldError(
            f"a world of {width:,}×{height:,} is over the limit of {MAX_CELLS:,} cells."
        )


def default_max_moves(cells: int) -> int:
    return max(1_000_000, 20 * cells)


def default_timeout(cells: int) -> float:
    return 10 + 20 * cells / 1_000_000


def idle_seconds(timeout: float) -> float:
    """How long a strategy may wait without moving or computing. `timeout` counts only CPU time."""
    return timeout + 5


def clock_seconds(timeout: float) -> float:
    """How long a run may last by the clock."""
    return 10 * timeout + 30


def recursion_depth(open_cells: int) -> int:
    """Frames a strategy may stack: enough to enter every cell through a helper and a decorator."""
    return 10_000 + 3 * open_cells


def memory(cells: int) -> int:
    """Bytes that a strategy in a worker may use."""
    return 2 * 2**30 + 2_000 * cells
