"""Helpers for plugins that read a world from a file."""

from robosim.core.world.cost_key import CostKey
from robosim.core.world.model import Symbols, check_size
from robosim.reading.advice import advice_for
from robosim.reading.ends import Ends, block_gaps, is_enclosed, marker_pair, wall_gaps
from robosim.reading.lines import Line, OptionNeededError, body_lines, fault, passed_over
from robosim.reading.notes import USUAL_WALLS
from robosim.reading.sides import world_from_sides
from robosim.reading.splitting import split_cells
from robosim.reading.table import Table

__all__ = [
    "USUAL_WALLS",
    "CostKey",
    "Ends",
    "Line",
    "OptionNeededError",
    "Symbols",
    "Table",
    "advice_for",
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
