"""The table is only read to make a set of open cells, and the search uses that set."""

PICTURE = ["..#.", "#...", "..#.", "#..."]
free = {(x, y) for y, row in enumerate(PICTURE) for x, sign in enumerate(row) if sign == "."}


def search(start, goal):
    came_from, waiting = {start: None}, [start]
    while waiting:
        cell = waiting.pop(0)
        if cell == goal:
            return came_from
        for dx, dy in (1, 0), (0, 1), (-1, 0), (0, -1):
            other = cell[0] + dx, cell[1] + dy
            if other in free and other not in came_from:
                came_from[other] = cell
                waiting.append(other)
    return None


search((0, 0), (3, 0))
