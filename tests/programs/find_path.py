"""The textbook's recursion on a global list of characters, where x is the column."""

maze = [list(row) for row in ["S.#.", "#..#", "#.#.", "#..G"]]


def show():
    for y in range(len(maze)):
        for x in range(len(maze[y])):
            print(maze[y][x], end="")
        print()


def find_path(x, y):
    if not (0 <= x < 4 and 0 <= y < 4):
        return False
    if maze[y][x] == "G":
        return True
    if maze[y][x] in "#+x":
        return False
    maze[y][x] = "+"
    if find_path(x, y - 1) or find_path(x + 1, y) or find_path(x, y + 1) or find_path(x - 1, y):
        return True
    maze[y][x] = "x"
    return False


show()
find_path(0, 0)
show()
