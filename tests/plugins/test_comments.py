"""A comment is passed over even if it is exactly as wide as the maze."""

import pytest

from robosim import load_world

ROWS = "#S###\n#...#\n###.#\n#...#\n#G###\n"


@pytest.mark.parametrize("wall", [None, "#"])
@pytest.mark.parametrize("text", [f"# map\n{ROWS}", f"{ROWS}# abc\n"])
def test_a_comment_made_mostly_of_marker_letters_is_not_a_row(write, text, wall):
    world = load_world(write("maze.txt", text), wall=wall)
    assert (world.height, world.start) == (5, (1, 0))
