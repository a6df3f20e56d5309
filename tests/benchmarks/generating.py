"""Generators, beside mazelib's."""

import random
from importlib import import_module

import numpy as np
from measure import Row, side_by_side

from robosim import load_world

PEERS = {
    "backtracker": "BacktrackingGenerator",
    "prim": "Prims",
    "kruskal": "Kruskal",
    "wilson": "Wilsons",
    "aldous-broder": "AldousBroder",
    "eller": "Ellers",
    "hunt-and-kill": "HuntAndKill",
    "growing-tree": "GrowingTree",
    "recursive-division": "Division",
    "sidewinder": "Sidewinder",
    "binary-tree": "BinaryTree",
}
OPTIONS = {"growing-tree": {"backtrack_chance": 0.75}}
"""What makes mazelib's generator the same algorithm as ours."""


def generators(seed):
    for name, peer in PEERS.items():
        generator = getattr(import_module(f"mazelib.generate.{peer}"), peer)
        side, note = (10, "mazelib's fails on larger mazes") if name == "eller" else (50, "")

        def with_mazelib():
            random.seed(seed), np.random.seed(seed)
            return generator(side, side, **OPTIONS.get(name, {})).generate()

        (ours, world), (theirs, grid) = side_by_side(
            lambda: load_world(f"{name}:{side}x{side}:{seed}"), with_mazelib, rounds=3
        )
        passages = sum((cell & 6).bit_count() for cell in world.cells)
        assert passages == side * side - 1
        if (grid == 0).sum() != side * side + passages:
            note = "; ".join(filter(None, (note, "its maze is not perfect")))
        yield Row(f"`{name}` {side}² : mazelib", ours, theirs, "≥ 3", note)
