"""`robosim.watch`: show a run from a script or a notebook.

Every worker imports this module, so it imports the rest only when `watch` is called.
"""

import operator
import os
import sys

from robosim.core.errors import InputError
from robosim.core.judging.run import Run
from robosim.core.running.rules import Rules
from robosim.core.world.model import World
from robosim.discovery.isolation import is_running_a_plugin
from robosim.simulation import AnyStrategy


def watch(
    world: World | Run | str | os.PathLike[str],
    *strategies: AnyStrategy,
    seed: int = 0,
    max_moves: int | None = None,
    timeout: float | None = None,
    symbols: str | None = None,
    all_goals: bool = False,
) -> None:
    """Show a run: inline in a notebook, and otherwise in the window until it is closed.

    `world` is a World or anything that `load_world` takes. A strategy is anything that `simulate`
    takes, and several make a race. Each runs in another process, for at most `timeout` seconds of
    CPU time. Where there is no display, the result is printed.

    `watch(run)` shows a finished Run, such as one from `simulate`, and runs nothing.
    """
    if is_running_a_plugin():
        return  # robosim is reading the caller's file, as for `robosim check FILE`.
    if isinstance(world, Run):
        if strategies or all_goals or (seed, max_moves, timeout, symbols) != (0, None, None, None):
            raise TypeError(
                "a Run has finished, so it takes no strategy and no options."
                " Write watch(run), or watch(run.world, strategy) for a new run."
            )
        from robosim.watching.showing import show_finished

        show_finished(world)
        return
    if not isinstance(world, World | str | os.PathLike):
        raise TypeError(
            f"watch() takes a world first, and not a {type(world).__name__}."
            ' Write watch("classic", strategy).'
        )
    for strategy in strategies:
        if not (callable(strategy) or isinstance(strategy, str | os.PathLike)):
            raise TypeError(
                f"a strategy is a function, a name or a path, and not {strategy!r:.60}."
                " Give a function without calling it, and a seed as seed=1."
            )

    from robosim.watching.showing import show

    try:
        rules = Rules(
            operator.index(seed), max_moves, timeout, symbols=symbols, all_goals=all_goals
        )
        show(world, strategies, rules, caller=sys._getframe(1))
    except InputError as error:
        raise error.with_traceback(None) from None  # The mistake is in the caller's line.
