import re
import sys

import pytest

from robosim.cli.tables import show_results, show_table


def test_a_pipe_gets_whole_plain_rows_with_aligned_figures(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    long = "word " * 60 + "end"
    first = [["name", "moves", "notes"], ["迷路", "7 ", long]]
    second = [["other", "moves", "notes"], ["b", "1,200*", ""]]
    show_results([first, second])
    assert capsys.readouterr().out.split("\n") == [
        "name    moves  notes",
        f"迷路       7   {long}",
        "",
        "other   moves  notes",
        "b      1,200*",
        "",
        "",
    ]


@pytest.mark.parametrize("terminal", [False, True])
def test_users_text_stays_text(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setenv("COLUMNS", "80")
    show_table([["[red]a[/] :smile:", "\x1b[2J", "two\nlines"]])
    assert capsys.readouterr().out == "[red]a[/] :smile:  \\x1b[2J  two lines\n"


def test_a_terminal_wraps_the_last_column_and_loses_nothing(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    show_table([["name", "12", "word " * 19 + "word"]])
    lines = capsys.readouterr().out.splitlines()
    assert " ".join(lines).split() == ["name", "12", *["word"] * 20]
    assert all(len(line) <= 40 and re.match(r".{10}word", line) for line in lines)


def test_solve_does_not_import_rich(cli):
    imports = cli("solve", "classic", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "pluggy" in imports
    assert not re.search(r"\| +rich\b", imports)
