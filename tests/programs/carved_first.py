"""The maze is first carved by one recursion, and then solved by another, which copies it."""

from copy import deepcopy

maze = [["#"] * 7 for _ in range(5)]


def carve(r, c):
    maze[r][c] = " "
    for dr, dc in (0, 2), (2, 0), (0, -2), (-2, 0):
        if 0 < r + dr < 5 and 0 < c + dc < 7 and maze[r + dr][c + dc] == "#":
            maze[r + dr // 2][c + dc // 2] = " "
            carve(r + dr, c + dc)


def solve(grid, path):
    r, c = path[-1]
    if (r, c) == (3, 1):
        return path
    grid = deepcopy(grid)
    grid[r][c] = "."
    for step in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
        if grid[step[0]][step[1]] == " " and (found := solve(grid, [*path, step])):
            return found
    return None


carve(1, 1)
print(solve(maze, [(1, 1)]))
