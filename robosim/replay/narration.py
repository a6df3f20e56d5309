"""One moment in words, for a person who listens to a screen reader."""

import math

from robosim.core.world.grid import DIRECTIONS, Cell
from robosim.replay.captions import OWN_COORDINATES, own_cell, why_no_maze
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.source import code_position, source_lines

_LONGEST_LINE = 120
_HEADINGS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"


def describe_robot(run_replay: RunReplay) -> str:
    if why_no_maze(run_replay):
        return ""
    moment, robot = run_replay.state.moment, RobotView(run_replay.state, smooth=False)
    cells, heading = [robot.cell], moment.heading.name.lower()
    if glide := robot.glide:
        _, x, y, degrees = glide.reached(robot.glide_progress)[-1]
        touched = {Cell(math.floor(x), math.floor(y)), Cell(math.ceil(x) - 1, math.ceil(y) - 1)}
        cells, heading = sorted(touched), _HEADINGS[round(degrees / 45) % 8]
    word = "at" if len(cells) == 1 else "between"
    text = f"The robot is {word} {' and '.join(map(str, cells))}, facing {heading}."
    if run_replay.recording.coordinates.y_counts_up:
        own = (str(own_cell(cell, run_replay.index.world.height)) for cell in cells)
        text += f" In {OWN_COORDINATES}, that is {word} {' and '.join(own)}."
    if walls := robot.tested_walls():
        sides = " and the ".join(side.name.lower() for side in DIRECTIONS if side in walls)
        text += f" It {'hit' if moment.bumped else 'found'} a wall to the {sides}."
    return text


def describe_line(run_replay: RunReplay) -> str:
    file, number, failed = code_position(run_replay)
    lines = source_lines(run_replay.source_of(file))
    if not 0 < number <= len(lines):
        return ""
    code = lines[number - 1].text.strip()[:_LONGEST_LINE]
    return f"{'Failed on line' if failed else 'Line'} {number}: {code}"
