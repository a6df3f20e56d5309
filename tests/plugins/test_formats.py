"""A maze as people really save it reads as the clean one does, or the message says why not."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mazes import blocks, worlds
from pictures import encoded, picture_of

from robosim import Cell, Direction, Source, WorldError, load_world, simulate
from robosim.core.world.text import to_text
from robosim.discovery.catalog import default_catalog
from robosim.discovery.worlds import bundled_worlds, read_world

ROWS = ["#######", "#S..#.#", "#.#...#", "#.###G#", "#######"]
MAZE = blocks(*ROWS)
TEXT = "\n".join(ROWS) + "\n"
GAPS = ["#.#####", "#...#.#", "#.#...#", "#####.#"]
BETWEEN_GAPS = blocks("#S#####", *GAPS[1:3], "#####G#")
THIN = load_world("braid:5x4:1")


def read(content, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_world(default_catalog(), Source("maze", data, **options))


def spelt(rows, old, new, separator=""):
    table = dict(zip(old, new, strict=True))
    return "".join(separator.join(table.get(c, c) for c in row) + "\n" for row in rows)


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


HABITS = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "title": lambda text: "My first maze (easy)\n=====\n\n" + text,
    "note": lambda text: text + "\nSolve this by Friday\n",
    "fence": lambda text: f"Here it is:\n```text\n{text}```\nThanks!",
    "indented": each_line(lambda line: "    " + line),
    "tab-indented": each_line(lambda line: "\t" + line),
    "trailing spaces": each_line(lambda line: line + "  "),
    "double-spaced": each_line(lambda line: line + "\n"),
    "blank lines": lambda text: "\n\n" + text + "\n \n",
    "no last newline": str.rstrip,
}
SPELLINGS = {
    "plain": TEXT,
    "spaces": spelt(ROWS, ".", " "),
    "blocks": spelt(ROWS, "#.G", "█ E"),
    "wide blocks": spelt(ROWS, "#.SG", ["██", "  ", "S ", " F"]),
    "letters": spelt(ROWS, "#.SG", "XOAB"),
    "lower case": spelt(ROWS, "#.SG", "w-sg"),
    "pacman": spelt(ROWS, "#.SG", "% P."),
    "bits": spelt(ROWS, "#.", "10"),
    "bits, 0 for wall": spelt(ROWS, "#.", "01", " "),
    "commas": spelt(ROWS, "#.", "10", ", "),
    "semicolons": spelt(ROWS, "#.", ["#", ""], ";"),
    "tabs": spelt(ROWS, "", "", "\t"),
    "spaced spaces": spelt(ROWS, ".", " ", " "),
    "size": "7 5\n" + TEXT,
    "size, rows first": "5,7\n" + spelt(ROWS, "#.", "10", ","),
    "json": json.dumps([list(row) for row in ROWS]),
    "json object": json.dumps({"name": "mine", "grid": ROWS}, indent=2),
    "python": "maze = [\n"
    + "".join(f"  {[{'#': 1, '.': 0}.get(c, c) for c in row]},  # a row\n" for row in ROWS)
    + "]\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_grid_reads_the_same_however_it_is_spelt_and_saved(spelling):
    for name, habit in HABITS.items():
        assert read(habit(SPELLINGS[spelling])) == MAZE, name


def sides(world, x, y, order):
    return [int(Cell(x, y).step(way) not in world.neighbors((x, y))) for way in order]


def mms_numbers(world):
    return "".join(
        " ".join(map(str, (x, world.height - 1 - y, *sides(world, x, y, Direction)))) + "\n"
        for x in range(world.width)
        for y in range(world.height)
    )


def pyamaze(world):
    north, east, south, west = Direction
    rows = (
        f'"({y + 1}, {x + 1})",'
        + ",".join(str(1 - wall) for wall in sides(world, x, y, (east, west, north, south)))
        for x in range(world.width)
        for y in range(world.height)
    )
    return "  cell  ,E,W,N,S\n" + "\n".join(rows) + "\n"


def narrow(drawing):
    return each_line(lambda line: "".join(c for i, c in enumerate(line) if i % 2 == 0))(drawing)


@pytest.mark.parametrize(
    ("text", "world"),
    [
        (to_text(THIN), THIN),
        (narrow(to_text(THIN)).replace("+", "o").replace("S", "p"), THIN),
        (to_text(THIN).translate({83: 32, 71: 32}), THIN.with_ends((0, 3), [(2, 1), (2, 2)])),
        (mms_numbers(THIN), THIN.with_ends((0, 3), [(2, 1), (2, 2)])),
        (pyamaze(THIN), THIN.with_ends((4, 3), [(0, 0)])),
        ("type octile\nheight 2\nwidth 4\nmap\nS@G.\n..ST\n", blocks("S#.G", "...#")),
    ],
    ids=["drawing", "narrow", "unmarked", "mms", "pyamaze", "moving-ai"],
)
def test_the_other_text_formats_read_however_they_are_saved(text, world):
    for name, habit in HABITS.items():
        assert read(habit(text)) == world, name


def test_a_binary_maz():
    world = load_world("contest:16x16:4")
    walls = (sides(world, x, 15 - up, Direction) for x in range(16) for up in range(16))
    assert read(bytes(n + 2 * e + 4 * s + 8 * w for n, e, s, w in walls)) == world


@pytest.mark.parametrize(
    ("text", "options", "world"),
    [
        ("\n".join(GAPS), {}, BETWEEN_GAPS),
        (spelt(GAPS, "#.", "10"), {}, BETWEEN_GAPS),
        ("#S#####\n" + "\n".join(GAPS[1:]), {}, BETWEEN_GAPS),
        ("\n".join(GAPS), {"start": Cell(1, 0)}, BETWEEN_GAPS),
        ("--@\n@--\n@@-", {}, blocks("S.#", "#..", "##G")),
        ("S.G\nG..", {}, blocks("S.G", "G..")),
        ("S00\n00G", {}, blocks("S..", "..G")),
        ("S 1 0\n0 0 G", {"wall": "1"}, blocks("S#.", "..G")),
        ("2 4 1\n1 3 0", {"wall": "04", "start": "2", "goal": "3"}, blocks("S#.", ".G#")),
        ("  #\nS #F\n    \n", {}, blocks("..#.", "S.#G", "....")),
        ("%%%%%\n%P G%\n%.o.%\n%%%%%", {}, blocks("#####", "#S..#", "#G.G#", "#####")),
        (
            "WWWWW\nWSEEW\nWEWEW\nWEEFW\nWWWWW",
            {},
            blocks("#####", "#S..#", "#.#.#", "#..G#", "#####"),
        ),
    ],
)
def test_the_ends_and_walls_follow_the_stated_rules(text, options, world):
    assert read(text, **options) == world


def test_two_openings_in_a_drawing_are_its_ends():
    world = read("+  +--+\n|     |\n+--+  +\n|      \n+--+--+")
    assert (world.start, world.goals) == ((0, 0), {(1, 1)})
    assert "gap" in world.reading


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        ("S01\n10G\n001", {}, "maze:1:3: .* which of '0', '1' is the wall.*--wall 1"),
        ("S.X\n.XG", {}, "maze:1:3: .* is the wall.*--wall X"),
        ("Title here\n#S.\n#?G", {}, r"maze:3:2: unknown symbol '\?'.*--wall"),
        ("S,.,#\n., S,G", {}, r"maze:2:4: a second start 'S' \(the first is at 1:1\).*--start"),
        (TEXT, {"start": Cell(4, 1)}, "maze:2:5: the start .* is on a wall.*--start"),
        (TEXT, {"goal": Cell(40, 1)}, "outside the 7×5 world.*--goal"),
        (TEXT, {"goal": "Z"}, "no 'Z'.*--goal"),
        (TEXT, {"wall": "Z"}, "--wall 'Z' is not in this file"),
        ("S...\n.#.\n...G", {}, "maze:2:4: this row has 3 cells, but most have 4"),
        ("#..\n..#", {}, "no start.*--start"),
        (to_text(THIN)[:-8], {}, "maze:9:.* wide"),
        (mms_numbers(THIN).partition("\n")[2], {}, "each of its 20 cells"),
        ("type octile\nheight 90000\nwidth 90000\nmap\n", {}, "over the limit"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", {}, "says 3 rows"),
        ("", {}, "no maze"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_place_and_the_option(text, options, said):
    with pytest.raises(WorldError, match=said):
        read(text, **options)


@given(worlds(), st.sampled_from(["backtracking", "backtracking-erase"]))
def test_solved_output_opens_as_the_same_maze(world, strategy):
    text = simulate(world, strategy, max_moves=500).marked_text()
    # With no wall and no path in sight, an x could be a wall, so that is asked about.
    assert read(text, wall=None if set(text) & set("#+|") else "#") == world


@pytest.mark.parametrize(
    "text",
    [*SPELLINGS.values(), *(p.read_bytes() for p in bundled_worlds().values())],
    ids=[*SPELLINGS, *bundled_worlds()],
)
def test_so_does_solved_output_in_a_files_own_symbols(text):
    assert read(simulate(read(text), "backtracking").marked_text()) == read(text)


SAMPLES = [
    *(
        text.encode()
        for text in (*SPELLINGS.values(), to_text(THIN), mms_numbers(THIN), pyamaze(THIN))
    ),
    b"type octile\nheight 2\nwidth 2\nmap\n.@\n..\n",
    encoded(picture_of(ROWS), "BMP"),
    encoded(picture_of(ROWS)),
]
SCRAPS = st.text("#.SG+-|o01 ,;\t\n[]'\"`x%P█9", max_size=30).map(str.encode) | st.binary(
    max_size=9
)


@settings(max_examples=300)
@given(
    st.sampled_from([b"", *SAMPLES]), st.integers(0, 300), st.integers(0, 300), SCRAPS, st.data()
)
def test_no_input_breaks_a_reader(caplog, sample, at, cut, scrap, data):
    end = st.none() | st.sampled_from(["S", "#", "0", Cell(0, 0), Cell(1, 1), Cell(-1, 99)])
    options = {"wall": data.draw(st.sampled_from([None, None, None, "#", " ", ""]))}
    with contextlib.suppress(WorldError):
        read(
            sample[:at] + scrap + sample[at + cut :],
            start=data.draw(end),
            goal=data.draw(end),
            **options,
        )
    assert not caplog.records


def test_packed_rows_saved_by_a_spreadsheet_as_one_column():
    assert read("".join(f'"{row}",\n' for row in ROWS)) == MAZE


def test_a_line_of_numbers_past_the_stated_size_is_not_the_maze():
    text = "3 3\n0 0 0\n1 1 0\n0 0 0\n0 1 2 1\n"
    world = read(text, wall="1", start=Cell(0, 0), goal=Cell(0, 2))
    assert world == blocks("S..", "##.", "G..")


def test_notes_end_the_maze_though_a_solved_copy_follows():
    assert read(f"{TEXT}\nSolving the maze\n{TEXT}") == MAZE


def test_a_usual_wall_inside_a_border_of_something_else_is_asked_about():
    with pytest.raises(WorldError, match="the wall"):
        read("ooooo\noS#Go\nooooo")


@pytest.mark.parametrize("separator", ["", ","])
def test_a_grid_past_the_limit_is_refused_before_it_is_padded(separator):
    wide = separator.join("#" * 1_000_000)
    with pytest.raises(WorldError, match="over the limit"):
        read(f"{wide}\n" + f"{separator.join('#.')}\n" * 200)
