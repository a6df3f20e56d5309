import json
import shutil
import subprocess
import sys

import pytest
from shells import PRINT_ARGUMENTS, split_command

from robosim.core.shell import command, windows_command

NAMES = [
    "my robot.py",
    "O'Brien\\m.py",
    "a&b ^c (d);e,f.py",
    "%PATH%.py",
    "100% !PATH!.py",
    "$HOME $(echo x) `n.py",
    "a\u201d; echo x; \u2019b.py",
    "my folder\\",
    'mms:python "my mouse.py"',
    'mms:python "a & b.py" "c\\\\" %PATH%',
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_a_printed_command_reaches_the_program_unchanged(name):
    words = ["watch", name, "--seed", "3"]
    line = next(line for line in command(*words).splitlines() if "robosim" in line)
    assert split_command(line) == ["robosim", *words]


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell 7")
def test_a_name_reaches_the_program_through_powershell(tmp_path):
    # PowerShell's --% works as it is meant to only on Windows.
    lines = {name: windows_command([name]).splitlines()[-1] for name in NAMES}
    lines = {n: line for n, line in lines.items() if sys.platform == "win32" or "--%" not in line}
    script = [f"& '{sys.executable}' -c '{PRINT_ARGUMENTS}' {line}" for line in lines.values()]
    (tmp_path / "paste.ps1").write_text("\n".join(script), "utf-8")
    printed = subprocess.check_output(["pwsh", "-NoProfile", "-File", tmp_path / "paste.ps1"])
    assert [json.loads(line) for line in printed.splitlines()] == [[name] for name in lines]


def test_windows_gets_one_line_where_both_shells_read_it_alike():
    words = ["robosim", "watch", "class\\a.txt", "-s", "O'Brien & co.py"]
    assert windows_command(words) == 'robosim watch class\\a.txt -s "O\'Brien & co.py"'


@pytest.mark.parametrize(
    ("name", "cmd", "powershell"),
    [
        ("it's $5.py", '"it\'s $5.py"', "'it''s $5.py'"),
        ("a%PATH%.py", '"a"%"PATH"%".py"', "'a%PATH%.py'"),
        ("my folder\\", '"my folder\\\\"', '--% "my folder\\\\"'),
        ('mms:py "a b.py"', '"mms:py ""a b.py"""', '--% "mms:py ""a b.py"""'),
    ],
)
def test_windows_gets_a_line_for_each_shell_where_they_differ(name, cmd, powershell):
    lines = [line.strip() for line in windows_command(["robosim", name]).splitlines()]
    assert lines == ["In cmd:", f"robosim {cmd}", "In PowerShell:", f"robosim {powershell}"]
