"""A list of strings, in which a row is replaced to mark a cell."""

rows = ["#####", "#S..#", "#.#.#", "#.#E#", "#####"]


def put(cell, letter):
    line = rows[cell[0]]
    rows[cell[0]] = line[: cell[1]] + letter + line[cell[1] + 1 :]


def explore(cell):
    line = rows[cell[0]]
    if line[cell[1]] in "#oE":
        return line[cell[1]] == "E"
    put(cell, "o")
    r, c = cell
    return explore((r + 1, c)) or explore((r, c + 1))


for number, text in enumerate(rows):
    if "S" in text:
        explore((number, text.index("S")))
