"""Tell plugins about finished runs."""

from functools import lru_cache

import pluggy

from robosim.core.judging.run import Run
from robosim.discovery.catalog import Catalog
from robosim.discovery.loading import describe_failure, load_all, log
from robosim.discovery.plugin import RUN_FINISHED, Plugin


def announce(catalog: Catalog, run: Run) -> None:
    """Call each `robosim_run_finished`. One that fails is reported, and changes no result."""
    for plugin, hook in _observers(catalog):
        try:
            hook(run=run)
        except (Exception, SystemExit) as error:
            log.warning(
                "the plugin %s failed: %s", plugin.name, describe_failure(plugin, error).message
            )


@lru_cache(maxsize=1)
def _observers(catalog: Catalog) -> list[tuple[Plugin, pluggy.HookCaller]]:
    """Loaded once, so that a scoreboard keeps its state from run to run."""
    return load_all(catalog.offering(RUN_FINISHED), RUN_FINISHED)
