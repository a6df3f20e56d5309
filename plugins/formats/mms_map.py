"""The mms simulator's `.map`: cells of 4×2 characters, with any character for a wall."""

from robosim import Source, World, hookimpl
from robosim.reading import body_lines
from robosim.reading.drawings import Drawing, segments, table_of

PITCH = 4


@hookimpl
def robosim_read_world(source: Source) -> World | None:
    if source.cost_key and source.cost_key.line:
        return None  # Numbers that stand in wide columns can look like this format.
    lines = [line._replace(text=line.text.rstrip()) for line in body_lines(source)]
    filled = [at for at, line in enumerate(lines) if line.text]
    lines = lines[filled[0] : filled[-1] + 1] if filled else []
    if len(lines) < 3 or len(lines) % 2 == 0:
        return None
    left = len(lines[1].text) - len(lines[1].text.lstrip())
    width = len(lines[1].text) - left
    # The inside of every cell is empty, which tells this format from a grid of blocks.
    if width % PITCH != 1 or width == 1 or any(len(line.text) > left + width for line in lines):
        return None
    if any(line.text[left + n :: PITCH].strip() for line in lines[1::2] for n in (1, 2, 3)):
        return None

    table = table_of(lines, left)
    drawn = table.codes != 0
    parts = segments(drawn[::2], PITCH)
    across, down = parts[:, :, 1], drawn[1::2, ::PITCH]  # mms looks only at the middle of a side.
    is_closed = across[[0, -1]].all() and down[:, [0, -1]].all()
    if not is_closed or (parts.any(axis=2) != across).any():
        return None
    symbols = table.counts.keys() - {" "}
    # With one symbol it could also be a grid of blocks, unless it is too regular for chance.
    if len(symbols) == 1 and drawn[0].all() and min(len(down), across.shape[1]) < 3:
        return None
    if any(table.counts[symbol] == 1 for symbol in symbols):
        return None  # A symbol that occurs only once marks an end of a grid of blocks.
    drawing = Drawing(source, table, PITCH, range(0, len(lines) - 1, 2), "a drawing of thin walls")
    post = table.symbols[table.codes[0, 0]]
    return drawing.world(across, down, symbols, micromouse=True, post="o" if post == "o" else "+")
