"""Finding each student's work in what a course site gives the teacher."""

import io
import json
import os
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robosim.adapters import find_strategy
from robosim.core.errors import InputError
from robosim.core.running.rules import Rules
from robosim.discovery.catalog import Catalog
from robosim.lab import scaffold
from robosim.lab.private_folder import PrivateFolder
from robosim.lab.submissions import archives, finding
from robosim.lab.submissions.finding import open_class, open_submission

HOOK = "from robosim import hookimpl\n@hookimpl\ndef robosim_drive(robot):\n    pass\n"
NEEDS_HELPER = "from helper import ANSWER\nassert ANSWER == 2\n" + HOOK
GRID = """
def find_path(maze, x, y):
    if maze[y][x] == "G":
        return True
    return find_path(maze, x + 1, y)
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My work"}, *code]})


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture(params=["folder", "zip", "wrapped zip"])
def download(request, tmp_path):
    def make(files):
        if request.param == "folder":
            return write(tmp_path / "class", files)
        if request.param == "wrapped zip":
            files = {f"Übung 1\\{name}": content for name, content in files.items()}
            files["__MACOSX/._x.py"] = "junk"
        return write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"

    return make


@pytest.fixture
def read(tmp_path):
    """Each student's spec and notes, by id. Whatever has a spec must load in its private copy."""

    def read_class(path, file=None):
        rows = {}
        with open_class(path, file) as submissions:
            for student, id, entry, notes in submissions:
                assert id not in rows
                assert "robosim-submissions" not in f"{notes}{entry and entry.spec}"
                if entry:
                    private = PrivateFolder(entry.strategy, entry.class_folder, tmp_path)
                    with private.strategy.loaded(Rules()) as strategy:
                        assert callable(strategy)
                rows[id] = student, entry and Path(entry.spec).name, " ".join(notes)
        return rows

    return read_class


@pytest.fixture
def one(read, tmp_path):
    """The spec and the notes of a student who handed in these files."""

    def read_one(files, file=None):
        write(tmp_path / "class" / "Ada", files)
        return read(tmp_path / "class", file)["Ada"][1:]

    return read_one


def test_moodle_gives_each_student_one_row(download, read):
    files = {
        "Zoë Ng_1_assignsubmission_file/mine.py": NEEDS_HELPER,
        "Zoë Ng_1_assignsubmission_file/helper.py": "ANSWER = 2",
        "Zoë Ng_1_assignsubmission_onlinetext/onlinetext.html": "Hello",
        "Zoë Ng_2_assignsubmission_file_/mine.py.txt": HOOK,
        "Group A-Bo_3_assignsubmission_file_my_work.py": NEEDS_HELPER,
        "Group A-Bo_3_assignsubmission_file_helper.py": "ANSWER = 2",
        "Cy_4_assignsubmission_onlinetext_/onlinetext.html": "Sorry",
        "Di_5_assignsubmission_file/work.zip": zipped({"a/b.zip": zipped({"mine.py": HOOK})}),
        "Ed_6_assignsubmission_file/work.zip": "not a zip",
        "Fa_7_assignsubmission_file/work.rar": "Rar!",
    }
    path, only = download(files), "There is no .py file, notebook or .zip to run, only"
    assert read(path) == {
        "1": ("Zoë Ng", "mine.py", ""),
        "2": ("Zoë Ng", "mine.py.txt", ""),
        "3": ("Group A-Bo", "my_work.py", ""),
        "4": ("Cy", None, f"{only} onlinetext.html."),
        "5": ("Di", "mine.py", ""),
        "6": ("Ed", None, "work.zip is damaged, or is not a zip. There is nothing to run."),
        "7": ("Fa", None, f"{only} work.rar."),
    }
    with open_class(path, None) as submissions:
        entries = [each.entry for each in submissions if each.entry]
    assert [e.strategy.name for e in entries] == ["Di", "Group A-Bo", "Zoë Ng (1)", "Zoë Ng (2)"]
    assert not entries[0].class_folder.exists()


def test_canvas_files_are_regrouped_and_get_their_names_back(download, read):
    rows = read(
        download(
            {
                "ngzoe_11_900_mine-2.py": NEEDS_HELPER,
                "ngzoe_11_99_helper.py": "ANSWER = 1",
                "ngzoe_11_901_helper-1.py": "ANSWER = 2",
                "ngzoe_LATE_12_902_lab_1_2_maze.py": HOOK,
                "li_bo_13_text.html": "Sorry",
                "LATE_anon_a1B2c_903_mine.py": HOOK,
            }
        )
    )
    assert rows.pop("13")[:2] == ("li_bo", None)
    assert rows == {
        "11": ("ngzoe", "mine.py", "helper.py was sent more than once, and the newest was taken."),
        "12": ("ngzoe", "lab_1_2_maze.py", "It was handed in late."),
        "anon_a1B2c": ("anon_a1B2c", "mine.py", "It was handed in late."),
    }


def test_shared_helpers_and_data_are_not_students(download, read):
    files = {
        "Ada.py": NEEDS_HELPER,
        "Ada.pdf": "report",
        "Bo.ipynb": notebook("from tools.ways import WAYS\n" + HOOK.replace("pass", "WAYS")),
        "Cy.pdf": "report",
        "helper.py": "ANSWER = 2",
        "tools/ways.py": "WAYS = 4",
        "lib/unused.py": "",
        "maze.txt": "SG",
    }
    specs = {id: row[1] for id, row in read(download(files)).items()}
    assert specs == {"Ada": "Ada.py", "Bo": "Bo.ipynb", "Cy": None}


def test_a_repositorys_tests_and_tools_are_not_the_work(one):
    others = dict.fromkeys((".git/a.py", "venv/a.py", "tests/a.py", "test_a.py"), HOOK)
    others |= {"env/pyvenv.cfg": "", "env/a.py": HOOK}
    assert one({"src/solver.py": HOOK, **others}) == (
        "solver.py",
        "src/solver.py was marked, and not test_a.py.",
    )


def test_an_empty_folder_has_a_row(read, tmp_path):
    (write(tmp_path / "class", {"Ada.py": HOOK}) / "Bo").mkdir()
    assert read(tmp_path / "class")["Bo"] == ("Bo", None, "No file was handed in.")


@pytest.mark.parametrize(
    ("file", "spec", "note"),
    [
        (None, "a.py", "a.py was marked, and not b.py, Grid (1).py."),
        ("b.py", "b.py", ""),
        ("grid.py:find_path", "Grid (1).py:find_path", ""),
        (":find_path", "Grid (1).py:find_path", ""),
        ("c.py", None, "There is no file named c.py, only a.py, b.py, Grid (1).py."),
    ],
)
def test_file_names_what_to_mark(one, file, spec, note):
    assert one({"a.py": HOOK, "b.py": HOOK, "Grid (1).py": GRID}, file) == (spec, note)


@pytest.mark.parametrize(("code", "spec"), [(HOOK, "a.ipynb"), (GRID, "a.ipynb:find_path")])
def test_a_notebook_runs_without_its_magics_and_experiments(one, code, spec):
    cells = [
        "%pip install robosim\n!ls\nfiles = !ls\nif True:\n    %cd ..\nlen?",
        "%%bash\necho (",
        "import robosim, sys\nimport not_installed as plt\nsys.setrecursionlimit(5000)",
        "x = 1\ndef broken(:",
        "%%time\n" + code,
        "robosim.watch(robosim_drive)\nname = input()\nplt.show()",
    ]
    found, notes = one({"a.ipynb": notebook(*cells)})
    assert found == spec
    assert "Code cell 4 of a.ipynb was left out, because of a syntax error in its line 2" in notes


def test_the_last_definition_in_a_notebook_wins(tmp_path):
    cells = [HOOK, "%%writefile helper.py\nA = 2", "from helper import A\nB = []\nB.append(A)"]
    write(tmp_path, {"a.ipynb": notebook(*cells, HOOK.replace("pass", "robot.extend(B)"))})
    with open_submission(tmp_path / "a.ipynb", None) as submission:
        seen = []
        with submission.entry.strategy.loaded(Rules()) as strategy:
            strategy(seen)
    assert seen == [2]


@pytest.mark.parametrize("content", ["{", "[]", '{"cells": [1]}', '{"cells": [{}]}'])
def test_a_damaged_notebook_gives_the_reason(one, content):
    spec, notes = one({"a.ipynb": content})
    assert spec is None
    assert "a.ipynb is damaged" in notes


def encrypted():
    data = bytearray(zipped({"a.py": HOOK}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"a.py": HOOK})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (encrypted(), "needs a password"),
        (nested(4), "3 zips within zips"),
        (zipped({"a/" * 30 + "a.py": HOOK}), "20 folders"),
        (zipped({f"{number}.py": "" for number in range(2001)}), "2,000 files"),
    ],
    ids=["encrypted", "nested", "deep", "many"],
)
def test_a_refused_zip_costs_only_its_students_row(download, read, content, reason):
    rows = read(download({"Ada.zip": content, "Bo.zip": nested(3)}))
    assert rows["Ada"][1] is None
    assert reason in rows["Ada"][2]
    assert rows["Bo"] == ("Bo", "a.py", "")


def test_a_class_past_the_limit_is_refused(tmp_path, read, monkeypatch):
    monkeypatch.setattr(finding, "MOST_CLASS_BYTES", 2**20)
    write(tmp_path, {"class.zip": zipped({"a.py": bytes(2**20), "b.py": HOOK})})
    with pytest.raises(InputError, match="past the limit of 1 MB"):
        read(tmp_path / "class.zip")


def test_one_huge_file_in_the_classs_zip_costs_only_its_row(tmp_path, read, monkeypatch):
    monkeypatch.setattr(archives, "MOST_BYTES", 2**20)
    write(tmp_path, {"class.zip": zipped({"a.py": bytes(2**21), "b.py": HOOK})})
    rows = read(tmp_path / "class.zip")
    assert (rows["a"][1], rows["b"][1]) == (None, "b.py")
    assert "a.py is past the limit of 1 MB" in rows["a"][2]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["..", ".", "/", "\\", "C:", "a", "NUL", " "]), min_size=1))
def test_no_name_in_a_zip_leads_outside_its_folder(tmp_path_factory, parts):
    root = tmp_path_factory.mktemp("zip")
    write(root, {"a.zip": zipped({"".join(parts[:7]): "text"})})
    inside = root / "1" / "2" / "3" / "4"
    archives.unpack(root / "a.zip", inside, archives.Allowance())
    written = [path for path in root.rglob("*") if path.is_file() and path.name != "a.zip"]
    assert all(path.is_relative_to(inside) for path in written)
    assert not any(path.name.strip() == "NUL" or ":" in path.name for path in written)


def test_a_link_in_a_zip_is_left_out(one):
    link = zipfile.ZipInfo("a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    spec, notes = one({"work.zip": zipped({link: "../../Bo/a.py"})})
    assert spec is None
    assert "a.py is a link" in notes


@pytest.mark.skipif(os.name == "nt", reason="Links need special rights on Windows.")
def test_links_in_a_repository_bring_in_nothing_from_outside(tmp_path):
    folder = write(tmp_path / "class", {"Ada/mine.py": HOOK, "Bo/best.py": HOOK})
    (folder / "Ada" / "a.py").symlink_to(folder / "Bo" / "best.py")
    (folder / "Ada" / "more").symlink_to(folder / "Bo")
    with open_class(folder, None) as (ada, _):
        private = PrivateFolder(ada.entry.strategy, ada.entry.class_folder, tmp_path)
    assert [path.name for path in private.strategy.path.parent.iterdir()] == ["mine.py"]


@pytest.mark.parametrize(
    ("body", "helper", "note"),
    [
        ("robot.map.shortest_path()", "", "a.py calls robot.map.shortest_path()."),
        ("m = robot.map; f = m.cheapest_path; f()", "", "a.py calls robot.map.cheapest_path()."),
        (
            "helper.f(robot.map)",
            "def f(world): return world.shortest_path()",
            "helper.py calls robot.map.shortest_path().",
        ),
        ("helper.shortest_path(robot.map)", "def shortest_path(world): pass", ""),
        ("helper.A(robot.map).shortest_path()", "class A:\n def shortest_path(self): pass", ""),
        ("robot.map  # not robot.map.shortest_path()", "", ""),
    ],
)
def test_asking_the_map_for_the_answer_is_flagged(one, body, helper, note):
    files = {"a.py": "import helper\n" + HOOK.replace("pass", body), "helper.py": helper}
    assert one(files) == ("a.py", note)


def test_only_an_unchanged_copy_of_a_bundled_strategy_is_flagged(one):
    source = scaffold.strategy_source(find_strategy(Catalog(), "backtracking")).decode()
    source = source.replace(": Robot", "").replace("Recursive", "My").replace("    ", "\t")
    note = "a.py is an unchanged copy of the bundled backtracking."
    assert one({"a.py": "# Mine\n" + source}) == ("a.py", note)
    assert one({"a.py": source.replace("NORTH", "SOUTH")}) == ("a.py", "")


@pytest.mark.parametrize("name", ["work", "work.zip", "mine.py.txt"])
def test_one_students_work_is_opened_in_any_form(tmp_path, name):
    files = {"mine.py.txt": NEEDS_HELPER, "helper.py": "ANSWER = 2"}
    write(tmp_path / "work", files)
    write(tmp_path, {"work.zip": zipped(files), **files})
    with open_submission(tmp_path / name, "mine.py") as submission:
        assert (submission.entry.spec, submission.notes) == ("mine.py.txt", ())
        with submission.entry.strategy.loaded(Rules()) as strategy:
            assert callable(strategy)


def test_grade_names_the_students_own_files_and_cells(tmp_path):
    files = {
        "ada_1_10_mine-1.py": "def broken(:",
        "bo_2_11_work.ipynb": notebook("x = 1", HOOK.replace("pass", "1 / 0")),
    }
    write(tmp_path, {"class.zip": zipped(files)})
    command = [sys.executable, "-m", "robosim", "grade", "class.zip", "classic", "--marks", "m.csv"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    marks = (tmp_path / "m.csv").read_text("utf-8")
    assert " mine.py:1: SyntaxError" in marks
    assert "(line 4 of code cell 2 of work.ipynb)" in done.stdout
    assert "robosim-submissions" not in done.stdout + marks


def test_a_file_beside_the_wrapping_folder_does_not_hide_the_class(tmp_path, read):
    files = {"index.html": "", "lab/Ada/a.py": HOOK, "lab/Bo/a.py": HOOK}
    write(tmp_path, {"class.zip": zipped(files)})
    write(tmp_path / "clones", files | {"lab/Ada/.git/HEAD": ""})
    assert [*read(tmp_path / "class.zip")] == [*read(tmp_path / "clones")] == ["Ada", "Bo"]


def test_code_that_is_nested_too_deeply_does_not_stop_the_class(tmp_path):
    write(tmp_path, {"Ada.py": HOOK + "x = 1" + "+1" * 2500, "Bo.py": HOOK})
    with open_class(tmp_path, None) as (ada, bo):
        assert ada.entry or "nested too deeply" in ada.notes[0]
        assert bo.entry
