import pytest

from robosim.cli.marks import show_mark
from robosim.lab.marking.marks import GroupMark, Mark


@pytest.mark.parametrize(
    ("points", "most_points", "shown"),
    [(19.96, 20, "19.9 of 20"), (100 / 6, 100 / 6, "16.6 of 16.6"), (0.3, 20, "0.3 of 20")],
)
def test_the_terminal_rounds_points_down_as_the_marks_file_does(capsys, points, most_points, shown):
    group = GroupMark("mazes", "", points, most_points, passed=499, total=500, failures=())
    show_mark(Mark(submission=None, groups=(group,)), "the rubric")
    assert shown in capsys.readouterr().out
