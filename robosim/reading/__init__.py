"""Helpers for plugins that read a world from a file."""

from robosim.core.limits import check_size
from robosim.core.symbols import Symbols
from robosim.reading.ends import Ends, block_gaps, is_enclosed, marker_pair, wall_gaps
from robosim.reading.lines import Line, body_lines, fault, passed_over
from robosim.reading.sides import world_from_sides
from robosim.reading.splitting import split_cells
from robosim.reading.table import Table

__all__ = [
    "Ends",
    "Line",
    "Symbols",
    "Table",
    "block_gaps",
    "body_lines",
    "check_size",
    "fault",
    "is_enclosed",
    "marker_pair",
    "passed_over",
    "split_cells",
    "wall_gaps",
    "world_from_sides",
]
