"""A breadth-first search with no functions, a table of distances and a list of directions."""

from collections import deque

board = ["..#.", "S...", ".##.", "..#G"]
moves = [[-1, 0], [1, 0], [0, -1], [0, 1]]
distance = [[-1] * 4 for _ in range(4)]
queue = deque()
for x in range(4):
    for y in range(4):
        if board[x][y] == "S":
            queue.append((x, y))
            distance[x][y] = 0
while queue:
    x, y = queue.popleft()
    for k in range(4):
        nx = x + moves[k][0]
        ny = y + moves[k][1]
        if 0 <= nx < 4 and 0 <= ny < 4 and distance[nx][ny] < 0 and board[nx][ny] != "#":
            distance[nx][ny] = distance[x][y] + 1
            queue.append((nx, ny))
print(distance[3][3])
