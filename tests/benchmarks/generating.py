"""Generators, beside mazelib's."""

import random
from importlib import import_module

import numpy as np
from measure import Row, at_arms_length, side_by_side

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


def generators(seed):
    for name, peer in PEERS.items():
        generator, notes = getattr(import_module(f"mazelib.generate.{peer}"), peer), []
        for side in (150, 50, 10):

            def theirs():
                random.seed(seed), np.random.seed(seed)
                return int((generator(side, side).generate() == 0).sum())

            seconds, floor, note = at_arms_length(theirs, 12)
            if not note:
                break
            notes.append(f"at {side}², {note}")
        ((ours, world),) = side_by_side(lambda: load_world(f"{name}:{side}x{side}:{seed}"))
        passages = sum((cell & 6).bit_count() for cell in world.cells)
        assert passages == side * side - 1
        notes += [] if floor == side * side + passages else ["its maze is not perfect"]
        yield Row(f"`{name}` {side}² : mazelib", ours, seconds, "≥ 3", "; ".join(notes))
