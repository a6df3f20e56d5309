"""Measure robosim beside its peers: `python tests/benchmarks/run.py [--seed N] [NAME ...]`.

Each row is timed side by side in this one run, and the answers must agree. It needs Linux.
"""

import argparse
import platform
import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))

import commands
import courses
import debugging
import drawing
import environment
import generating
import launching
import scaling
import solving

BENCHMARKS = [
    solving.bare,
    solving.pathfinding,
    solving.mazelib,
    solving.tcod,
    solving.search_growth,
    solving.memory,
    generating.generators,
    environment.environment,
    drawing.frames,
    drawing.huge,
    debugging.variables,
    debugging.full_recording,
    launching.launch,
    launching.short_commands,
    commands.compare,
    commands.grade,
    courses.pages,
    courses.whole_class,
    commands.bridge,
    scaling.readers,
    scaling.whole_commands,
    scaling.in_the_window,
]

if __name__ == "__main__":
    names = [benchmark.__name__ for benchmark in BENCHMARKS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(names))
    parser.add_argument(
        "--seed", type=int, default=random.randrange(10**6), help="fresh by default"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(names):
        parser.error(f"no benchmark is named {min(unknown)}")
    print(f"Python {platform.python_version()}, seed {arguments.seed}\n")
    print("| job : beside | ours | theirs | ratio | target | note |\n|---|---|---|---|---|---|")
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in (arguments.names or names):
            for row in benchmark(arguments.seed):
                print(row, flush=True)
