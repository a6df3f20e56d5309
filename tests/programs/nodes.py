"""A* with objects for nodes, and a loop that looks for the best one."""


class Node:
    def __init__(self, place, steps):
        self.place, self.steps = place, steps
        self.total = steps + abs(3 - place[0]) + abs(3 - place[1])


def a_star(area):
    waiting, done = [Node((1, 1), 0)], [(1, 1)]
    while waiting:
        best = waiting[0]
        for node in waiting:
            if node.total < best.total:
                best = node
        waiting.remove(best)
        if best.place == (3, 3):
            return best.steps
        for down, right in (-1, 0), (0, -1), (1, 0), (0, 1):
            place = best.place[0] + down, best.place[1] + right
            if min(place) < 0 or max(place) > 3 or place in done:
                continue
            if area[place[0]][place[1]] == 0:
                done.append(place)
                waiting.append(Node(place, best.steps + 1))
    return None


print(a_star([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0]]))
