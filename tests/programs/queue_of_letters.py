"""The queue holds routes as letters, so a cell exists only while a route is tested."""

from queue import Queue

ROOM = ["#####", "#...#", "#.#.#", "#.#X#", "#####"]


def sign_at_end(route):
    x, y = 1, 1
    for letter in route:
        if letter == "R":
            x += 1
        else:
            y += 1
    return ROOM[y][x]


routes = Queue()
routes.put("")
while True:
    route = routes.get()
    sign = sign_at_end(route)
    if sign == "X":
        break
    if sign == ".":
        routes.put(route + "R")
        routes.put(route + "D")
