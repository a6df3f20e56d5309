"""One step forward or back: to the next move, or to the next expansion of a search."""

from robosim.replay.replay import Replay


def step(replay: Replay, direction: int) -> None:
    """Go one step and pause. Expansions between two moves are steps too."""
    clock, start = replay.clock, replay.planning_end
    now = clock.position
    clock.step(direction)
    for run_replay in replay.runs if now >= start else ():
        span = (run_replay.own_time(time, start) for time in (now, clock.position))
        expansion = run_replay.index.first_expansion(*span)
        if expansion is not None:
            clock.animate_to(run_replay.shared_time(expansion, start))
