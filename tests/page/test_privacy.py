import pytest

from robosim.page.privacy import PathHider


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("open('/home/ana/mazes/a.txt')", "open('…/a.txt')"),
        ('File "/Users/ana/a.py", line 3', 'File "…/a.py", line 3'),
        ("'/home/ana_lop…", "'…/"),
        ("\"/home/Ana Lopez's wor…", '"…/'),
        (r"C:\Users\Ana Lopez\a.py", "…/a.py"),
        (r"'C:\\Users\\Ana Lopez\\a.py'", "'…/a.py'"),
        ("D:/course/a.py", "…/a.py"),
    ],
)
def test_the_folders_of_an_absolute_path_are_hidden(text, shown):
    assert PathHider([]).in_text(text) == shown


@pytest.mark.parametrize(
    "text",
    ["a /width/ 2", "maze:S.#/..G/###", "a/home/b", "</b></i>", "https://a.org/home/b", r"'x:\n'"],
)
def test_other_text_with_slashes_is_kept(text):
    assert PathHider([]).in_text(text) == text
