"""A grid of blocks loses no row and gains none, and the advice in a refusal works."""

import io
import re
import shlex
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import blocks, worlds

from robosim import Source, WorldError, load_world, simulate
from robosim.core.world.model import Symbols
from robosim.core.world.text import to_text
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import read_world
from robosim.reading import body_lines

ROWS = ["#S#####", "#...#.#", "#.#...#", "#####G#"]
MAZE = blocks(*ROWS)
TEXT = "\n".join(ROWS) + "\n"
BITS = np.array([[int(c == "#") for c in row] for row in ROWS])


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "maze").write_text(text, "utf-8")
        return load_world(tmp_path / "maze", **options)

    return read


def lines(rows):
    return "".join(f"{row}\n" for row in rows)


def separated(separator, end=""):
    return lines(separator.join(map(str, row)) + end for row in BITS)


def savetxt(**options):
    file = io.StringIO()
    np.savetxt(file, BITS, **options)
    return file.getvalue()


PRINTED = {
    "lists": lines(BITS.tolist()),
    "tuples": lines(map(tuple, BITS.tolist())),
    "characters": lines(map(list, ROWS)),
    "quoted spaces": lines(list(row.replace(".", " ")) for row in ROWS),
    "booleans": lines(BITS.astype(bool).tolist()),
    "bare booleans": lines(" ".join(map(str, row)) for row in BITS.astype(bool)),
    "numpy scalars": lines(map(list, BITS)),
    "numpy booleans": lines(map(list, BITS.astype(bool))),
    "numpy rows": lines(BITS),
    "array": str(BITS),
    "array of floats": repr(BITS.astype(np.float32)),
    "array of booleans": str(BITS.astype(bool)),
    "array of characters": str(np.array([list(row.replace(".", " ")) for row in ROWS])),
    "savetxt": savetxt(),
    "savetxt with a header": savetxt(header="4 7\n1 is a wall", footer="x y", delimiter=","),
    "savetxt with decimals": savetxt(fmt="%.2f", header="4 x 7"),
    "trailing commas": separated(",", ","),
    "trailing comma and space": separated(", ", ", "),
    "numbered columns": "0,1,2,3,4,5,6\n" + separated(","),
    "sep=;": "sep=;\n" + separated(";"),
    "sep=|": "sep=|\n" + separated("|"),
}


@pytest.mark.parametrize("style", PRINTED)
@pytest.mark.parametrize("around", ["{}", "The maze:\n{}\nDone, in 7 steps\n"])
def test_a_table_reads_as_python_prints_it(read, style, around):
    text = PRINTED[style] if "sep=" in style else around.format(PRINTED[style])
    world = read(text)
    assert world == MAZE
    assert read(simulate(world, "backtracking").marked_text()) == MAZE


@pytest.mark.parametrize("shape", [(50, 50), (3, 500), (500, 3)])
def test_an_abridged_array_is_refused(read, shape):
    with pytest.raises(WorldError, match=r"maze:\d+:\d+: NumPy printed '\.\.\.'"):
        read(str(np.eye(*shape, dtype=int)), wall="1", start=(1, 0), goal=(2, 0))


def test_rows_that_numpy_wraps_are_whole(read):
    walls = np.eye(4, 60, dtype=int)
    world = read(lines(walls), wall="1", start=(1, 0), goal=(2, 0))
    assert (world.blocks() == walls).all()


@pytest.mark.parametrize("wall", [None, "#"])
@pytest.mark.parametrize("floor", ". ")
@pytest.mark.parametrize(
    ("above", "below", "said"),
    [
        ("1\n1 2 -55\n", "", "lines 1-2"),
        ("# my maze\n#\n# 7 x 4\n", "", "lines 1-3"),
        ("4 7\nName: first\nw=7 h=4 n=1\n", "", "lines 1-3"),
        ("", "*\n", "line 5"),
        ("", "#\n", "line 5"),
        ("", "$$$$$$$\n", "line 5"),
        ("7\n", "0 0\n-1\n", "lines 1, 6-7"),
    ],
)
def test_the_summary_names_the_lines_that_are_not_maze(read, above, below, said, floor, wall):
    world = read(above + TEXT.replace(".", floor) + below, wall=wall)
    assert world == MAZE
    assert world.reading.endswith(f"; passed over {said}")


def test_a_comment_may_stand_between_rows(read):
    assert read(lines([*ROWS[:2], "# the lower half", *ROWS[2:]])) == MAZE


@pytest.mark.parametrize("wall", "01#")
def test_a_short_top_row_without_a_border_is_a_row(read, wall):
    rows = [" ###", "S    ", "# # #", "#  G#", "##"]
    world = read(lines(rows).replace("#", wall), wall=wall)
    assert world == blocks(*(row.ljust(5) for row in rows))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1011\n" + separated(""), 1),
        ("1 0 1 1 1 1\n" + separated(" "), 1),
        (separated(" ") + "1 1 1 1 1\n", 5),
        (TEXT + "###\n", 5),
        (PRINTED["lists"][:-5], 4),
        (TEXT + "\n" + TEXT, 6),
        ("S # \n  # \n G  \n#\n", 4),
        (lines([*ROWS[:2], "the lower half", *ROWS[2:]]).replace(".", " "), 3),
    ],
)
def test_a_line_that_may_be_a_damaged_row_is_refused(read, text, line):
    with pytest.raises(WorldError, match=f"maze:{line}:"):
        read(text, wall="#" if "#" in text else "1")


@pytest.mark.parametrize(
    "rows",
    [
        ["BDFC", "9553", "1234", "CDEF"],
        [" ------- ", "|       |", "|   |   |"],
        ["---------", *["|       |"] * 120, "---------"],
    ],
)
def test_the_rows_of_other_formats_are_not_titles(rows):
    found = body_lines(Source("maze", lines(["My first maze", *rows]).encode()))
    assert [line.text for line in found if line.text] == rows


def suggestions(message):
    """Each set of options that a message tells the user to pass."""
    advice = re.search(r"Pass (.*?)(?:, whichever|\. |\.$)", message)
    for choice in advice[1].split(", or ") if advice else []:
        words = shlex.split(choice.partition(" in place of")[0].replace("=", " "))
        yield {name[2:]: value for name, value in zip(words[::2], words[1::2], strict=True)}


@pytest.mark.parametrize(
    ("text", "options", "first"),
    [
        ("#####\n#2.3#\n#####", {}, {"start": "2", "goal": "3"}),
        ("#####\n#S.$#\n#####", {}, {"goal": "$"}),
        ("*****\n*@ $*\n*****", {}, {"start": "$", "goal": "@"}),
        ("2 0 1\n1 0 1\n1 0 3", {}, {"wall": "1", "start": "2", "goal": "3"}),
        ("0 1 0\n0 0 1\n1 0 0", {}, {"wall": "1", "start": "0,0", "goal": "2,2"}),
        ("S10\n010\n01G", {}, {"wall": "0"}),
        ("S,0,-1\n-1,0,-1\n-1,0,G", {}, {"wall": "-1"}),
        ("S.#\n.S.", {}, {"start": "0,0", "goal": "2,1"}),
        (TEXT, {"start": "Y", "goal": "Z"}, {"start": "1,0", "goal": "5,3"}),
        (TEXT, {"wall": "Z"}, {"wall": "#"}),
    ],
)
def test_a_refusal_names_all_the_options_that_open_the_file(read, text, options, first):
    with pytest.raises(WorldError) as refusal:
        read(text, **options)
    choices = list(suggestions(str(refusal.value)))
    assert choices[0] == first
    assert all(read(text, **options | choice).shortest_path() for choice in choices)


@pytest.mark.parametrize(
    "text", ["┌─┬──┐\n│S│  │\n│   G│\n└────┘", "+--+-+\n|S   |\n+ -+ _+\n|  |G|\n+-----+"]
)
def test_no_wall_is_suggested_for_a_drawing_of_thin_walls(text):
    from robosim.plugins.formats.character_grid import robosim_read_world

    with pytest.raises(WorldError, match="looks like a drawing of thin walls") as refusal:
        robosim_read_world(Source("maze", text.encode()))
    assert "--wall" not in str(refusal.value)


def test_every_goal_that_is_given_counts(read):
    text = "S.1#\n2..G"
    assert read(text, goal=["1", "2", (1, 1)]).goals == {(2, 0), (0, 1), (1, 1)}
    with pytest.raises(WorldError, match=r"maze:1:4: the goal \(3, 0\) is on a wall"):
        read(text, goal=["1", "2", (3, 0)])
    with pytest.raises(WorldError, match="no '3' to be the goal"):
        read(text, goal=["1", "2", "3"])


STYLES = [
    *(separator.join for separator in ["", " ", ",", ", ", ";", "\t"]),
    lambda row: ",".join(row) + ",",
    lambda row: str(list(row)),
]
ABOVE = ["", "My first maze\n", "Level one\n=====\n\n", "# drawn by hand\n", "{height} {width}\n"]
BELOW = ["", "\nSolve this by Friday\n", "END\n", "*\n", "-1\n", "# the end\n"]
ALPHABETS = ["#.", "# ", "10", "01", "X.", "* ", "0 "]


@settings(max_examples=200)
@given(
    worlds(thin=False).filter(lambda world: min(world.width, world.height) > 2),
    *map(st.sampled_from, (ALPHABETS, STYLES, ABOVE, BELOW)),
    st.booleans(),
)
def test_a_grid_in_any_style_is_the_same_world_or_is_refused(
    world, alphabet, style, above, below, name_wall
):
    rows = to_text(world).translate(str.maketrans("#.", alphabet)).splitlines()
    if alphabet[1] == " " and style(["a", "b"]) in ("a b", "a,b,"):
        return  # Nothing shows where such a row's blank cells end.
    size = {"width": world.width, "height": world.height}
    text = above.format(**size) + lines(map(style, rows)) + below
    wall = alphabet[0] if name_wall and alphabet[0] in "".join(rows) else None
    source = Source("maze", text.encode(), wall)
    try:
        found = read_world(default_catalog(), source)
    except WorldError as refusal:
        message = str(refusal)
        assert not wall or "whether this line is a row" in message, text
        for choice in suggestions(message):
            assert read_world(default_catalog(), replace(source, **choice)).width == world.width
    else:
        # Unless it is named, the symbol that fills the border is the wall, even if meant as floor.
        assert found == world or (not wall and f"walls {alphabet[1]!r}" in found.reading), text


@settings(max_examples=120)
@given(
    worlds(thin=False),
    st.sampled_from(["#.SG", "# SF", "% P.", "10SG", "XOAB", "#-sg"]),
    st.sampled_from(["", ",", "\t"]),
    st.booleans(),
)
def test_a_saved_maze_loses_no_row(world, symbols, separator, marked):
    world = replace(world, symbols=Symbols(*symbols, separator))
    text = simulate(world, "backtracking").marked_text() if marked else to_text(world)
    if world.width > 2 and world.open_count < world.width * world.height:
        wall = symbols[0] if symbols[0] in text else "#"
        assert read_world(default_catalog(), Source("maze", text.encode(), wall)) == world, text
