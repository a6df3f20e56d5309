"""A stack onto which every neighbour is pushed. A cell is tested when it is taken off."""


def escape(cells):
    stack = [[1, 1]]
    while len(stack) > 0:
        here = stack.pop()
        if cells[here[0]][here[1]] == 9:
            return True
        if cells[here[0]][here[1]] == 0:
            cells[here[0]][here[1]] = 2
            for down, right in (-1, 0), (0, -1), (1, 0), (0, 1):
                row, column = here[0] + down, here[1] + right
                stack.append([row, column])
    return False


print(escape([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1], [1, 9, 0, 1], [1, 1, 1, 1]]))
