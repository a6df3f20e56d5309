"""A recursion with a helper, and a second table for the solution. The wall is 0."""

SIZE = 4


def is_safe(maze, x, y):
    return 0 <= x < SIZE and 0 <= y < SIZE and maze[x][y] == 1


def solve(maze, x, y, solution):
    solution[x][y] = 1
    if x == y == SIZE - 1:
        return True
    for next_x, next_y in ((x, y + 1), (x + 1, y)):
        if is_safe(maze, next_x, next_y) and solve(maze, next_x, next_y, solution):
            return True
    solution[x][y] = 0
    return False


def main():
    field = [[1, 1, 1, 0], [0, 1, 0, 1], [0, 1, 1, 0], [1, 0, 1, 1]]
    solution = [[0] * SIZE for _ in range(SIZE)]
    solve(field, 0, 0, solution)
    for i in range(SIZE):
        print([solution[i][j] for j in range(SIZE)])


if __name__ == "__main__":
    main()
