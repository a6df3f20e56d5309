"""For a strategy's own tests."""

from textwrap import dedent

from robosim.core.judging.run import Run
from robosim.core.world.cost_key import CostsOption, key_of_option
from robosim.core.world.model import World
from robosim.core.world.source import Source
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import load_world, read_world
from robosim.simulation import AnyStrategy, simulate

__all__ = ["assert_solves", "world_from"]


def world_from(text: str, *, costs: CostsOption = None) -> World:
    """The world drawn in a string, in any text format. It may be indented."""
    source = Source("<string>", dedent(text).encode(), costs=key_of_option(costs))
    return read_world(default_catalog(), source)


def assert_solves(
    strategy: AnyStrategy,
    world: World | str,
    *,
    shortest: bool = False,
    seed: int = 0,
    max_moves: int | None = None,
    symbols: str | None = None,
    all_goals: bool = False,
) -> Run:
    """Assert that a strategy reaches a goal, or returns if there is no route; and give the run.

    `world` is a World, a drawing of several lines, or anything that `load_world` takes.
    """
    __tracebackhide__ = True
    if isinstance(world, str):
        world = world_from(world) if "\n" in world else load_world(world)
    run = simulate(
        world, strategy, seed=seed, max_moves=max_moves, symbols=symbols, all_goals=all_goals
    )
    if flaw := run.flaw(shortest):
        small = len(world.cells) <= 10_000
        parts = (f"{flaw}: {run.explanation}", run.marked_text() if small else "", run.traceback)
        raise AssertionError("\n\n".join(filter(None, parts)))
    return run
