"""Dijkstra's algorithm on NumPy arrays."""

import heapq

import numpy as np

walls = np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 1, 0]])


def cheapest(start, goal):
    cost = np.full(walls.shape, np.inf)
    cost[start] = 0
    heap = [(0, start)]
    while heap:
        so_far, cell = heapq.heappop(heap)
        if cell == goal:
            return so_far
        for step in np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]):
            i, j = cell[0] + step[0], cell[1] + step[1]
            if 0 <= i < 4 and 0 <= j < 4 and walls[i, j] == 0 and so_far + 1 < cost[i, j]:
                cost[i, j] = so_far + 1
                heapq.heappush(heap, (so_far + 1, (i, j)))
    return None


print(cheapest((0, 0), (3, 3)))
