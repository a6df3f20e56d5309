"""An object that keeps its right hand on the wall."""

HOUSE = ("#####", "#...#", "#.#.#", "#.#E#", "#####")


class Mouse:
    def __init__(self):
        self.x, self.y, self.dx, self.dy = 1, 1, 0, 1

    def step(self):
        self.dx, self.dy = -self.dy, self.dx
        while HOUSE[self.y + self.dy][self.x + self.dx] == "#":
            self.dx, self.dy = self.dy, -self.dx
        self.x += self.dx
        self.y += self.dy


mouse = Mouse()
while (mouse.x, mouse.y) != (3, 3):
    mouse.step()
