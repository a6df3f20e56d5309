from pathlib import Path, PurePosixPath

import pytest

from robosim.lab.submissions.course_sites import canvas_works


@pytest.mark.parametrize("suffix", [".py", ".txt", ".csv"])
def test_a_note_names_any_file_that_a_newer_upload_replaces(suffix):
    older, newer = Path(f"student_1_10_maze{suffix}"), Path(f"student_1_11_maze-2{suffix}")
    (work,) = canvas_works([older, newer], "")
    assert work.files[PurePosixPath(f"maze{suffix}")] == newer
    assert work.notes == [f"maze{suffix} was sent more than once, and the newest was taken."]


@pytest.mark.parametrize("name", ["maze.txt", "maze-2.txt"])
def test_a_file_that_was_sent_once_gets_no_note(name):
    (work,) = canvas_works([Path(f"student_1_10_{name}")], "")
    assert PurePosixPath(name) in work.files
    assert work.notes == []
