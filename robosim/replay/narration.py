"""One moment in words, for a person who listens to a screen reader."""

from robosim.core.world.grid import DIRECTIONS
from robosim.replay.captions import why_no_maze
from robosim.replay.robot import RobotView
from robosim.replay.run_replay import RunReplay
from robosim.replay.source import code_position, source_lines

_LONGEST_LINE = 120


def describe_robot(run_replay: RunReplay) -> str:
    if why_no_maze(run_replay):
        return ""
    moment, robot = run_replay.state.moment, RobotView(run_replay.state, smooth=False)
    text = f"The robot is at {robot.cell}, facing {moment.heading.name.lower()}."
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
