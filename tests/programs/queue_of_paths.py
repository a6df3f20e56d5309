"""A queue of whole paths, whose pairs begin with the column. The path is drawn afterwards."""


def neighbours(grid, x, y):
    around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)]
    return [(a, b) for a, b in around if 0 <= a < 4 and 0 <= b < 3 and grid[b][a] != "#"]


def shortest(grid, start, goal):
    paths, seen = [[start]], {start}
    while paths:
        path = paths.pop(0)
        x = path[-1][0]
        y = path[-1][1]
        if (x, y) == goal:
            return path
        for cell in neighbours(grid, x, y):
            if cell not in seen:
                seen.add(cell)
                paths.append([*path, cell])
    return []


level = [list("..#."), list(".#.."), list("...#")]
for x, y in shortest(level, (0, 0), (3, 0)):
    if level[y][x] == ".":
        level[y][x] = "*"
