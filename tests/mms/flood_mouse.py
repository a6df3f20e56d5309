"""A flood-fill mouse for the mms protocol: explore, come back, and speed-run until it is sure.

With `--quick`, it shows no distances and stops when it first reaches the centre.
"""

import sys
from collections import deque

QUICK = "--quick" in sys.argv
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def tell(*words):
    sys.stdout.write(" ".join(map(str, words)) + "\n")


def ask(*words):
    tell(*words)
    sys.stdout.flush()
    return sys.stdin.readline().strip()


width, height = int(ask("mazeWidth")), int(ask("mazeHeight"))
centre = {(x, y) for x in ((width - 1) // 2, width // 2) for y in ((height - 1) // 2, height // 2)}
walls, here, facing = set(), (0, 0), 0


def beside(cell, way):
    return cell[0] + STEPS[way][0], cell[1] + STEPS[way][1]


def flood(targets):
    distance, frontier = dict.fromkeys(targets, 0), deque(targets)
    while frontier:
        cell = frontier.popleft()
        for way in range(4):
            x, y = other = beside(cell, way)
            inside = 0 <= x < width and 0 <= y < height
            if inside and (cell, way) not in walls and other not in distance:
                distance[other] = distance[cell] + 1
                frontier.append(other)
    return distance


def travel(targets):
    global here, facing
    steps = 0
    while here not in targets:
        for turn, side in ((0, "Front"), (1, "Right"), (3, "Left")):
            way = (facing + turn) % 4
            if ask(f"wall{side}") == "true":
                walls.update({(here, way), (beside(here, way), (way + 2) % 4)})
                tell("setWall", *here, "nesw"[way])
        distance = flood(targets)
        for cell, number in () if QUICK else distance.items():
            tell("setText", *cell, number)
        ways = [(facing + turn) % 4 for turn in (0, 1, 3, 2)]
        way = min(
            (w for w in ways if (here, w) not in walls),
            key=lambda w: distance.get(beside(here, w), 999),
        )
        for command in ([], ["turnRight"], ["turnRight"] * 2, ["turnLeft"])[(way - facing) % 4]:
            ask(command)
        tell("setColor", *here, "G")
        ask("moveForward")
        here, facing, steps = beside(here, way), way, steps + 1
    return steps


while flood(centre)[0, 0] != travel(centre) and not QUICK:
    travel({(0, 0)})
    tell("clearAllColor")
print("score", ask("getStat", "score"), file=sys.stderr)
