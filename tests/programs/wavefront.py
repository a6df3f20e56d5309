"""A wave that is moved on by going through the whole table."""

plan = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
wave = [[0] * 5 for _ in plan]
wave[1][1] = 1


def spread(number):
    for i in range(5):
        for j in range(5):
            if wave[i][j] == number:
                if wave[i + 1][j] == 0 and plan[i + 1][j] == 0:
                    wave[i + 1][j] = number + 1
                if wave[i][j + 1] == 0 and plan[i][j + 1] == 0:
                    wave[i][j + 1] = number + 1


number = 0
while wave[3][3] == 0:
    number += 1
    spread(number)
