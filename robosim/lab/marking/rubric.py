"""A rubric: named groups of worlds, each with a weight and demands."""

from collections.abc import Sequence
from dataclasses import dataclass

from robosim.core.world.model import World
from robosim.lab.requirements import Bound, Requirements


@dataclass(frozen=True)
class Group:
    name: str
    weight: float
    worlds: Sequence[str | World]
    requirements: Requirements

    @property
    def demands(self) -> str:
        """What the group asks for, in whole sentences."""
        needs = self.requirements
        aim = "Visit every goal" if needs.rules.all_goals else "Reach the goal"
        aim += ", or return if there is no route."
        opened = [world for world in self.worlds if isinstance(world, World)]
        routes = {world.shortest_route is not None for world in opened}
        if len(routes) == 1 and not needs.rules.all_goals:
            aim = "Reach the goal." if routes.pop() else "Return, because there is no route."
        sentences = [
            aim,
            "Find the shortest or cheapest path." if needs.shortest else "",
            "" if needs.rules.allow_map else "Do not use the map.",
            "Search by recursion." if needs.recursive else "",
            _bound_sentence("Make", needs.moves, "moves"),
            _bound_sentence("Expand", needs.expanded, "cells"),
        ]
        return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class Rubric:
    name: str
    groups: tuple[Group, ...]

    @property
    def worlds(self) -> list[str | World]:
        return [world for group in self.groups for world in group.worlds]

    @property
    def group_numbers(self) -> tuple[int, ...]:
        """For each of `worlds`, the number of its group."""
        return tuple(number for number, group in enumerate(self.groups) for _ in group.worlds)


def _bound_sentence(verb: str, bound: Bound, noun: str) -> str:
    parts = [] if bound.in_all is None else [f"{bound.in_all:,g} {noun}"]
    parts += [] if bound.per_cell is None else [f"{bound.per_cell:g} {noun} for each open cell"]
    return f"{verb} at most {', and at most '.join(parts)}." if parts else ""
