"""A loop looks around each cell to build a graph, and a recursion searches the graph."""

tiles = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 0]]
graph = {}
for i in range(4):
    for j in range(4):
        if tiles[i][j] == 0:
            around = [(i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)]
            graph[i, j] = []
            for a, b in around:
                if 0 <= a < 4 and 0 <= b < 4 and tiles[a][b] == 0:
                    graph[i, j].append((a, b))


def walk(cell, seen):
    seen.add(cell)
    for other in graph[cell]:
        if other not in seen:
            walk(other, seen)


walk((1, 0), set())
