"""Jump point search: A* that goes straight on, and stops only where a turn may be needed."""

from heapq import heappop, heappush
from math import inf

from robosim import Cell, Direction, Robot, World, hookimpl
from robosim.routes import retrace

Jumps = dict[tuple[Cell, Direction], tuple[Cell, int] | None]


def must_turn(world: World, before: Cell, way: Direction, side: Direction) -> bool:
    """Is a turn open after this step, but blocked or more costly before it?"""
    here, beside = before.step(way), before.step(side)
    if not world.can_move(here, side):
        return False
    could_turn_first = world.can_move(before, side) and world.can_move(beside, way)
    return not could_turn_first or world.cost(beside) > world.cost(here)


def jump(world: World, cell: Cell, way: Direction, known: Jumps) -> tuple[Cell, int] | None:
    """The next jump point that way, and the cost of getting there. Each is worked out once."""
    if not world.can_move(cell, way):
        return None
    if (cell, way) not in known:
        ahead = cell.step(way)
        if way in (Direction.EAST, Direction.WEST):
            turns = must_turn(world, cell, way, way.left) or must_turn(world, cell, way, way.right)
        else:  # Going north or south, look along each row.
            turns = any(jump(world, ahead, side, known) for side in (way.left, way.right))
        found = (ahead, 0) if turns or ahead in world.goals else jump(world, ahead, way, known)
        known[cell, way] = (found[0], found[1] + world.cost(ahead)) if found else None
    return known[cell, way]


def walk_straight_to(robot: Robot, point: Cell) -> None:
    while (here := robot.position) != point:
        robot.move(min(Direction, key=lambda way: here.step(way).distance_to(point)))


@hookimpl
def robosim_drive(robot: Robot) -> None:
    world, goals = robot.map, robot.goals
    frontier = [(0, 0, world.start)]
    came_from: dict[Cell, Cell | None] = {world.start: None}
    cost_so_far = {world.start: 0}
    known: Jumps = {}
    while frontier:
        priority, heuristic, current = heappop(frontier)
        if priority > cost_so_far[current] + heuristic:
            continue  # A cheaper way to it was found later.
        if current in goals:
            for point in retrace(came_from, current):
                walk_straight_to(robot, point)
            return
        for neighbor in world.neighbors(current):
            if found := jump(world, current, current.direction_to(neighbor), known):
                point, cost = found
                new_cost = cost_so_far[current] + cost
                if new_cost < cost_so_far.get(point, inf):
                    cost_so_far[point] = new_cost
                    came_from[point] = current
                    heuristic = min(map(point.distance_to, goals))
                    heappush(frontier, (new_cost + heuristic, heuristic, point))
