"""Thin walls written as text, in each style that people use, come back wall for wall."""

import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from robosim import Direction, WorldError, load_world
from robosim.testing import world_from

N, E, S, W = Direction


def dashes(world, pitch=2, post=" ", dash="-", bar="|", inside=" ", middle_only=False):
    wall = (f" {dash} " if middle_only else dash * (pitch - 1)), " " * (pitch - 1)
    rows = [post + (wall[0] + post) * world.width]
    for east, south in zip(world.walls(E), world.walls(S), strict=True):
        rows.append(bar + "".join(inside.center(pitch - 1) + (bar if e else " ") for e in east))
        rows.append(post + "".join(wall[not s] + post for s in south))
    return rows


def underscores(world, pitch=2, height=1, joint=" "):
    rows = [" " + joint.join(["_" * (pitch - 1)] * world.width)]
    for east, south in zip(world.walls(E), world.walls(S), strict=True):
        rows += ["|" + "".join(" " * (pitch - 1) + " |"[int(e)] for e in east)] * (height - 1)
        cells = (
            " _"[int(s)] * (pitch - 1) + ("|" if e else joint if s else " ")
            for e, s in zip(east, south, strict=True)
        )
        rows.append("|" + "".join(cells))
    return rows


def hexadecimal(world):
    digits = sum(world.walls(way) * way.bit for way in Direction)
    return ["".join(f"{digit:X}" for digit in row) for row in digits]


STYLES = {
    "no posts": dashes,
    "no posts, dots": lambda world: dashes(world, inside="."),
    "no posts, wide": lambda world: dashes(world, 4),
    "underscores": underscores,
    "joined underscores": lambda world: underscores(world, joint="_"),
    "wide underscores": lambda world: underscores(world, 3),
    "tall underscores": lambda world: underscores(world, 4, 2, "_"),
    "mms with letters": lambda world: dashes(world, 4, "+", "x", "x"),
    "mms with one symbol": lambda world: dashes(world, 4, "#", "#", "#"),
    "mms with middles only": lambda world: dashes(world, 4, " ", "x", "x", middle_only=True),
    "hexadecimal": hexadecimal,
}


@pytest.mark.parametrize("style", STYLES)
@given(
    size=st.tuples(st.integers(4, 9), st.integers(4, 9)),
    kind=st.sampled_from(["prim", "backtracker", "braid"]),
    seed=st.integers(0, 999),
    title=st.sampled_from(["", "My little maze\n\n"]),
    indent=st.sampled_from(["", "    "]),
    strip=st.booleans(),
    wall=st.sampled_from([None, "|"]),
)
def test_a_maze_comes_back_wall_for_wall(
    tmp_path, style, size, kind, seed, title, indent, strip, wall
):
    world = load_world(f"{kind}:{size[0]}x{size[1]}:{seed}")
    assume(world.walls(E)[:, :-1].any())  # Without them, the size of a cell may not show.
    rows = [indent + (row.rstrip() if strip else row) for row in STYLES[style](world)]
    path = tmp_path / "maze.txt"
    path.write_text(title + "\n".join(rows) + "\n")
    read = load_world(path, start=world.start, goal=list(world.goals), wall=wall)
    assert read == world
    assert ("passed over line 1" in read.reading) == bool(title)


def test_markers_and_gaps_are_the_ends():
    world = world_from(" - - - \n|S . .|\n - -   \n|F . .|\n - - - ")
    assert (world.thin, len(world.shortest_path())) == (True, 6)
    world = world_from("   ___\n|___  |\n|  ___|\n|___  |")
    assert (world.start, world.goals, len(world.shortest_path())) == ((0, 0), {(2, 2)}, 9)


def test_posts_may_stand_only_where_walls_meet():
    world = world_from("+-----+\n|S . .|\n+---+ |\n|G . .|\n+-----+")
    assert (world.width, world.height, len(world.shortest_path())) == (3, 2, 6)


def test_a_missing_post_changes_nothing():
    drawing = "+---+---+\n| S     |\n+---{}   +\n| G     |\n+---+---+"
    assert world_from(drawing.format(" ")) == world_from(drawing.format("+"))
    assert world_from("+-+-+\n|S  |\n|-+ |\n|G  |\n+-+-+") == world_from(drawing.format("+"))


def test_hexadecimal_walls_bring_their_ends_and_pass_over_the_route():
    world = world_from("D53\nD56\n\n0,0\n0,1\nEESWW\n")
    assert (world.start, world.goals, len(world.shortest_path())) == ((0, 0), {(0, 1)}, 6)
    assert world.reading.endswith("passed over line 6")


def test_an_mms_map_has_the_ends_of_a_micromouse(tmp_path):
    rows = dashes(load_world("prim:4x4"), 4, "+", "x", "x")
    world = world_from("\n".join(rows))
    assert (world.start, len(world.goals)) == ((0, 3), 4)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (" _____\n|_  |_|\n|__|__|", "not all one width"),
        (" _______\n|       |\n|___    |\n|       |\n|_______|", "too few inner walls"),
        (" ___\n|_  |\n|___|", "--start X,Y"),
        (" ___\n|_ ?|\n|___|", "2:4: unknown symbol '?'"),
        ("D553\nD556D\n\n0,0\n0,1", "2:1: this row has 5 digits"),
        ("D53\nD56\n\n0,0\n7,1", "outside the 3×2 world"),
    ],
)
def test_a_doubtful_drawing_is_refused_with_the_cause(text, said):
    with pytest.raises(WorldError) as refusal:
        world_from(text)
    assert said in str(refusal.value)


def test_a_small_room_of_blocks_is_not_taken_for_an_mms_map():
    assert not load_world("maze:#####/#   #/#####", start=(1, 1), goal=(3, 1)).thin


def test_a_marked_maze_without_walls_is_not_taken_for_an_mms_map():
    assert not load_world("maze:+ + + /+   + /+   + /S   + /  G + ").thin


def test_a_repeated_goal_gives_several(cli, write):
    write("maze.txt", "#########\n#T.S...*#\n#########\n")
    for goals in (["5,1", "1,1"], ["1,1", "5,1"], ["*", "T"], ["*", "5,1", "T"]):
        words = [word for goal in goals for word in ("--goal", goal)]
        done = cli("solve", "maze.txt", "--json", "--wall", "#", *words)
        assert json.loads(done.stdout)["shortest"] == 2, done.stderr
    assert load_world("prim:3x3", goal=[(1, 1), "2,0"]).goals == {(1, 1), (2, 0)}
    assert load_world("prim:3x3", goal=[1, 1]).goals == {(1, 1)}
    with pytest.raises(WorldError, match="there is no 'Q'"):
        load_world("maze:S.T", goal=["T", "Q"])


def test_wall_is_offered_to_other_peoples_readers(cli, write):
    write(
        "extras/row.py",
        """
        from robosim import World, hookimpl
        @hookimpl
        def robosim_read_world(source):
            row = source.text.removeprefix("row ").strip()
            return World.from_blocks([[c == source.wall for c in row]], (0, 0), [(2, 0)])
        """,
    )
    done = cli("solve", "-", "--json", "--wall", "b", "--plugins", "extras", stdin="row aba")
    assert json.loads(done.stdout)["outcome"] == "no-path"
