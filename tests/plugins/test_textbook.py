"""The two textbook algorithms, beside their figures and beside direct transcriptions."""

from hypothesis import given
from mazes import blocks, worlds

from robosim import load_world, simulate


def marked(world, strategy="backtracking", **options):
    return simulate(load_world(world), strategy, **options).marked_text().splitlines()


def test_classic_ends_as_its_figure_shows():
    assert marked("classic") == ["S#####", "++xxx#", "#+####", "#+####", ".++#+G", "##+++#"]
    run = simulate(load_world("classic"), "backtracking")
    assert (run.outcome, run.moves, run.path_length) == ("solved", 17, 11)


def test_five_marks_in_the_robot_is_part_way_down_the_first_dead_end():
    assert marked("classic", max_moves=4)[:2] == ["S#####", "++++.#"]


def test_no_path_is_searched_in_full_and_ends_at_the_start():
    assert marked("no-path") == ["Sx####", "#x#..#", "#x#..#", "#xx#.#", "###...", "G...##"]
    run = simulate(load_world("no-path"), "backtracking")
    assert (run.outcome, run.moves, run.trail[-1]) == ("no-path", 10, (0, 0))


def test_courtyard_ends_as_its_figure_shows():
    assert marked("courtyard", "backtracking-erase") == [
        "#####XXXXX",
        "XS  #X #XX",
        "X   #X #XX",
        "X   #X #XX",
        "X   #X #XX",
        "X   #X #XX",
        "X   #XF#XX",
        "X   #XX#XX",
        "X   ####XX",
        "XXXXXXXXXX",
    ]
    run = simulate(load_world("courtyard"), "backtracking-erase")
    assert (run.moves, run.shortest) == (48, 32)


def sealed_room(side):
    return blocks("S" + "." * (side - 1) + "#G", *["." * side + "##"] * (side - 1))


def test_erasing_enters_a_sealed_room_by_every_route():
    entered = [simulate(sealed_room(n), "backtracking-erase").moves // 2 + 1 for n in (4, 5)]
    assert entered == [2_111, 153_745]


def test_erasing_in_a_larger_room_meets_the_limit_and_says_why():
    run = simulate(sealed_room(6), "backtracking-erase")
    assert run.outcome == "move-limit"
    assert "exponential" in run.explanation


def transcription(world, offsets, on_retreat):
    """The textbook's function of a position, on a list of lists. Returns the grid and the trail."""
    grid = [["#" if solid else "." for solid in row] for row in world.blocks()]
    trail = []

    def find_path(x, y):
        if not (0 <= x < world.width and 0 <= y < world.height):
            return False
        if (x, y) in world.goals:
            trail.append((x, y))
            return True
        if grid[y][x] != ".":
            return False
        grid[y][x] = "+"
        trail.append((x, y))
        for dx, dy in offsets:
            if find_path(x + dx, y + dy):
                return True
            if trail[-1] != (x, y):
                trail.append((x, y))
        grid[y][x] = on_retreat
        return False

    find_path(*world.start)
    for symbol, (x, y) in [("S", world.start), *(("G", goal) for goal in world.goals)]:
        grid[y][x] = symbol
    return ["".join(row) for row in grid], trail


@given(worlds(thin=False, largest=12))
def test_backtracking_matches_the_textbook_cell_for_cell(world):
    run = simulate(world, "backtracking")
    expected = transcription(world, [(0, -1), (1, 0), (0, 1), (-1, 0)], "x")
    assert (run.marked_text().splitlines(), run.trail) == expected


@given(worlds(thin=False, largest=4))
def test_erasing_matches_the_textbook_cell_for_cell(world):
    run = simulate(world, "backtracking-erase")
    expected = transcription(world, [(-1, 0), (0, 1), (1, 0), (0, -1)], ".")
    assert (run.marked_text().splitlines(), run.trail) == expected
