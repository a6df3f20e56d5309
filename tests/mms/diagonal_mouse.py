"""A mouse for the mms protocol: it explores by flood fill, returns, and speed-runs on diagonals.

With the argument --no-diagonals, its speed run takes the same route through the cells' centres.
"""

import sys
from collections import deque
from itertools import groupby, pairwise

HEADINGS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
"""Clockwise from north. In mms, y counts up."""
COMPASS = {0: "n", 2: "e", 4: "s", 6: "w"}
SENSORS = {"wallFront": 0, "wallRight": 2, "wallBack": 4, "wallLeft": 6}
START = (0, 0)


def tell(*words):
    print(*words)


def ask(*words):
    print(*words, flush=True)
    return input()


def beside(cell, heading):
    dx, dy = HEADINGS[heading]
    return cell[0] + dx, cell[1] + dy


class Mouse:
    def __init__(self):
        self.width, self.height = int(ask("mazeWidth")), int(ask("mazeHeight"))
        self.cell, self.heading = START, 0
        self.has_wall = {}
        """For each pair of cells that it has looked between."""

    def centre(self):
        columns, rows = ({(size - 1) // 2, size // 2} for size in (self.width, self.height))
        return {(x, y) for x in columns for y in rows}

    def look(self):
        for sensor, eighths in SENSORS.items():
            heading = (self.heading + eighths) % 8
            pair = frozenset({self.cell, beside(self.cell, heading)})
            if pair not in self.has_wall:
                self.has_wall[pair] = ask(sensor) == "true"
                if self.has_wall[pair]:
                    tell("setWall", *self.cell, COMPASS[heading])

    def neighbours(self, cell, is_careful):
        """A careful mouse assumes a wall wherever it has not looked."""
        for heading in COMPASS:
            x, y = other = beside(cell, heading)
            is_inside = 0 <= x < self.width and 0 <= y < self.height
            if is_inside and not self.has_wall.get(frozenset({cell, other}), is_careful):
                yield other

    def route_to(self, targets, is_careful):
        """Flood the maze from the targets, show the distances, and follow them down."""
        distance, frontier = dict.fromkeys(targets, 0), deque(sorted(targets))
        while frontier:
            cell = frontier.popleft()
            for other in self.neighbours(cell, is_careful):
                if other not in distance:
                    distance[other] = distance[cell] + 1
                    frontier.append(other)
        if self.cell not in distance:
            print("There is no route.", file=sys.stderr)
            sys.exit()
        tell("clearAllText")
        for cell, number in distance.items():
            tell("setText", *cell, number)
        route = [self.cell]
        while route[-1] not in targets:
            route.append(min(self.neighbours(route[-1], is_careful), key=distance.get))
        return route

    def turn_to(self, heading):
        eighths = (heading - self.heading + 3) % 8 - 3
        command = "turnRight" if eighths > 0 else "turnLeft"
        for _ in range(abs(eighths) // 2):
            ask(command)
        if eighths % 2:
            ask(command + "45")
        self.heading = heading

    def drive(self, route, cuts_corners=False):
        for heading, steps in groupby(half_steps(route, cuts_corners)):
            self.turn_to(heading)
            ask("moveForwardHalf", len(list(steps)))
        self.cell = route[-1]

    def explore(self, targets):
        while self.cell not in targets:
            self.look()
            self.drive(self.route_to(targets, is_careful=False)[:2])


def half_steps(route, cuts_corners):
    """The heading of each half-step. One diagonal replaces the two half-steps of a corner."""
    moves = [HEADINGS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(route)]
    yield from moves[:1]
    for entering, leaving in pairwise(moves):
        if cuts_corners and entering != leaving:
            (ax, ay), (bx, by) = HEADINGS[entering], HEADINGS[leaving]
            yield HEADINGS.index((ax + bx, ay + by))
        else:
            yield from (entering, leaving)
    yield from moves[-1:]


def main():
    mouse = Mouse()
    print("Exploring.", file=sys.stderr)
    mouse.explore(mouse.centre())
    print("Going back to the start.", file=sys.stderr)
    mouse.explore({START})
    route = mouse.route_to(mouse.centre(), is_careful=True)
    print(f"Speed run through {len(route)} cells.", file=sys.stderr)
    mouse.drive(route, cuts_corners="--no-diagonals" not in sys.argv)


if __name__ == "__main__":
    main()
