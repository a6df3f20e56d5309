"""A recursive method, with the maze and the visited cells in attributes."""


class Solver:
    def __init__(self, text):
        self.grid = [[letter == "#" for letter in line] for line in text.split()]
        self.seen = [[False] * 4 for _ in self.grid]

    def is_wall(self, row, column):
        return self.grid[row][column]

    def draw(self):
        for row in range(4):
            print(["#" if self.is_wall(row, column) else " " for column in range(4)])

    def visit(self, row, column):
        self.seen[row][column] = True
        self.draw()
        for r, c in [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)]:
            if 0 <= r < 4 and 0 <= c < 4 and not self.seen[r][c] and not self.is_wall(r, c):
                self.visit(r, c)


Solver("..#. #.## #... ##.#").visit(0, 0)
