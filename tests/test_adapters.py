"""A new adapter, with an objective of its own, needs a new file and no change anywhere else."""

import sys

import robosim.adapters
from robosim import load_world, simulate

LETTERS = """
from contextlib import nullcontext
from dataclasses import dataclass

from robosim import Direction
from robosim.adapters import Adapter
from robosim.core.judging.objective import Objective

@dataclass(frozen=True)
class ThereAndBack(Objective):
    def is_solved(self, world, trail, ending):
        return trail[-1] == trail[0] and not world.goal_indexes.isdisjoint(trail.tolist())
    def explain_solved(self, run):
        return "It came home."
    def figures(self, run):
        return {"half_way": run.moves / 2}

@dataclass(frozen=True)
class Letters(Adapter):
    objective = ThereAndBack()
    @classmethod
    def from_spec(cls, catalog, spec):
        return cls(spec[8:], None) if spec.startswith("letters:") else None
    def loaded(self, rules, on_source=None):
        ways = {way.name[0]: way for way in Direction}
        return nullcontext(lambda robot: [robot.move(ways[letter]) for letter in self.name])

ADAPTER = Letters
"""


def test_a_new_file_adds_an_adapter_and_an_objective(write, monkeypatch):
    folder = write("more/letters.py", LETTERS).parent
    monkeypatch.setattr(robosim.adapters, "__path__", [*robosim.adapters.__path__, str(folder)])
    robosim.adapters._kinds_of_adapter.cache_clear()
    try:
        there, back = (simulate(load_world("maze:SG"), f"letters:{way}") for way in ("E", "EW"))
    finally:
        robosim.adapters._kinds_of_adapter.cache_clear()
        sys.modules.pop("robosim.adapters.letters", None)
    assert (there.outcome, back.outcome, back.explanation) == ("gave-up", "solved", "It came home.")
    assert back.summary()["half_way"] == 1
