"""Print tables with Rich. Importing Rich takes time, so only the commands with tables use this."""

import sys
from collections.abc import Container, Sequence

from rich.align import Align
from rich.console import Console
from rich.table import Table
from rich.text import Text

from robosim.cli.terminal import plain, show

_UNLIMITED_WIDTH = 1_000_000
_NARROWEST_WRAPPED_COLUMN = 20
_GAP = 2


def show_table(
    rows: Sequence[Sequence[str]],
    *,
    headings: Container[int] = (),
    min_widths: Sequence[int] = (),
    indented: bool = False,
) -> None:
    """Print rows whose first and last columns are words, and whose other columns are figures.

    `headings` has the numbers of the rows that are bold on a terminal. A terminal wraps the last
    column if it has room for the others. A pipe gets one line of plain text for each row.
    """
    table = Table.grid(padding=(0, 0, 0, _GAP), pad_edge=indented, collapse_padding=False)
    last = max(map(len, rows), default=0) - 1
    for column in range(last + 1):
        width = min_widths[column] if column < len(min_widths) else None
        table.add_column(min_width=width, no_wrap=column < last, overflow="fold")
    for number, row in enumerate(rows):
        cells = [_one_line(cell) for cell in row]
        # Unlike `justify`, `Align` keeps the space that follows a figure with no star.
        aligned = [Align.right(cell) if 0 < n < last else cell for n, cell in enumerate(cells)]
        table.add_row(*aligned, style="bold" if number in headings else None)

    console = Console()
    if sys.stdout.isatty():
        widths = [max(_one_line(r[n]).cell_len for r in rows if r) for n in range(last)]
        widths[: len(min_widths)] = map(max, widths, min_widths)
        if sum(widths) + _GAP * (last + 1) + _NARROWEST_WRAPPED_COLUMN <= console.width:
            console.print(table)
            return
    for line in console.render_lines(
        table, console.options.update(width=_UNLIMITED_WIDTH), pad=False
    ):
        show("".join(segment.text for segment in line).rstrip())


def show_results(tables: list[list[list[str]]]) -> None:
    """Print tables that each start with their headings, with the same column widths in all."""
    rows: list[list[str]] = []
    headings = []
    for table in tables:
        headings.append(len(rows))
        rows += [*table, []]
    if rows:
        show_table(rows, headings=headings)


def _one_line(cell: str) -> Text:
    """Users' text as a `Text`, in which Rich looks for no markup."""
    return Text(" ".join(plain(cell).replace("\t", " ").splitlines()))
