"""Make one student's files ready to run: unpack, convert, choose and copy."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

from robosim.adapters import Adapter
from robosim.adapters.grid import GridAdapter
from robosim.adapters.hook import HookAdapter
from robosim.discovery.plugin import DRIVE, Plugin
from robosim.lab.inputs import BatchEntry
from robosim.lab.submissions import notebooks
from robosim.lab.submissions.archives import Allowance, RefusedArchiveError, unpack
from robosim.lab.submissions.choosing import Choice, Wanted, choose, listed
from robosim.lab.submissions.flags import flags
from robosim.lab.submissions.folders import (
    CODE_SUFFIXES,
    MOST_BYTES,
    MOST_FILES,
    has_suffix,
    stem_of,
    within_the_limits,
)
from robosim.lab.submissions.programs import MOST_SOURCE_BYTES, Program
from robosim.lab.submissions.submission import Submission
from robosim.lab.submissions.work import Files, Work, named_files

MOST_ZIP_DEPTH = 3
"""How many of a student's zips may lie within one another."""


class Preparer:
    def __init__(self, temporary_folder: Path, wanted: Wanted) -> None:
        self._temporary_folder, self._wanted = temporary_folder, wanted
        self.unusable: dict[Path, str] = {}
        """The files that could not be unpacked, each with the reason."""

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._temporary_folder))

    def submission(self, work: Work, unique_name: str) -> Submission:
        """Whatever is wrong with one student's files, the rest of the class is still marked."""
        notes = list(work.notes)
        try:
            entry = self._prepare(work, unique_name, notes)
        except OSError as error:
            entry, notes = None, [*notes, f"The files could not be read ({error.strerror})."]
        except RecursionError:
            entry, notes = None, [*notes, "The code is nested too deeply to be read."]
        return Submission(work.student, work.id, entry, tuple(notes))

    def _prepare(self, work: Work, unique_name: str, notes: list[str]) -> BatchEntry | None:
        files = self._unpacked(work.files, Allowance(), 1, notes)
        programs = self._programs(files, notes)
        is_named_after_student = work.shared is not None and files == work.files
        wanted = self._wanted._replace(name="") if is_named_after_student else self._wanted
        choice = choose(programs, wanted)
        if choice is None:
            notes.append(_reason(work, files, wanted))
            if not wanted.name or any(map(wanted.matches, files)):
                notes += [f"{each.name}: {each.problem.text}" for each in programs if each.problem]
            return None
        shared = work.shared or {}
        helpers = [Program(name, name, shared[name]) for name in shared if name.suffix == ".py"]
        used = choice.program.with_helpers(programs + helpers)
        notes += choice.notes + flags(used)
        return self._entry(work, unique_name, choice, shared | files, used)

    def _unpacked(self, files: Files, allowance: Allowance, depth: int, notes: list[str]) -> Files:
        """The usable files. Each zip is replaced with a folder of what it holds."""
        found: Files = {}
        for name, path in sorted(files.items()):
            if path in self.unusable:
                notes.append(f"{name} {self.unusable[path]}, so it was left out.")
            elif name.name.startswith(".") and has_suffix(name, *CODE_SUFFIXES, ".zip"):
                continue
            elif not has_suffix(name, ".zip"):
                found[name] = path
            elif depth > MOST_ZIP_DEPTH:
                notes.append(f"{name} is past the limit of {MOST_ZIP_DEPTH} zips within zips.")
            else:
                folder = self.new_folder()
                try:
                    unpacked = unpack(path, folder, allowance)
                except RefusedArchiveError as error:
                    notes.append(f"{name} {error}.")
                    continue
                self.unusable |= unpacked.unusable
                notes += unpacked.left_out[:3]
                inner = named_files(folder)
                # A zip's files go beside it, so that they can import what was sent with it.
                has_same_names = any(name.parent / each in files | found for each in inner)
                parent = name.with_name(f"{stem_of(name)}_zip") if has_same_names else name.parent
                inner = {parent / each: file for each, file in inner.items()}
                found |= self._unpacked(inner, allowance, depth + 1, notes)
        return found

    def _programs(self, files: Files, notes: list[str]) -> list[Program]:
        programs = []
        names = [name for name in files if has_suffix(name, *CODE_SUFFIXES)]
        if len(names) > MOST_FILES:
            notes.append(f"Only the first {MOST_FILES:,} files of code were read.")
        for name in sorted(names, key=lambda name: len(name.parts))[:MOST_FILES]:
            module = name if has_suffix(name, ".py") else name.with_name(f"{stem_of(name)}.py")
            if module != name and module in files:
                module = name.with_name(f"{name.name.replace('.', '_')}.py")
            is_notebook = has_suffix(name, ".ipynb")
            limit = MOST_BYTES if is_notebook else MOST_SOURCE_BYTES
            if files[name].stat().st_size > limit:
                notes.append(f"{name} is past the limit of {limit >> 20} MB, so it was not read.")
            elif not is_notebook:
                programs.append(Program(name, module, files[name]))
            elif script := notebooks.script_of(files[name], name.name):
                notes += script.notes
                programs.append(self._written(name, module, script.text))
                written = {name.with_name(n): text for n, text in script.written_files.items()}
                programs += [self._written(n, n, written[n]) for n in written if n not in files]
            else:
                notes.append(f"{name} is damaged, or is not a notebook.")
        return programs

    def _written(self, name: PurePosixPath, module: PurePosixPath, text: str) -> Program:
        path = self.new_folder() / "script.py"
        path.write_bytes(text.encode(errors="replace"))
        return Program(name, module, path)

    def _entry(
        self, work: Work, name: str, choice: Choice, files: Files, used: list[Program]
    ) -> BatchEntry:
        program, function = choice.program, choice.function
        home, spec = work.home, str(program.name)
        if home and all(each.path == home / each.module for each in used):
            path = program.path.resolve()
            class_folder = home.resolve().parent if work.shared is None else path.parent
            if not path.is_relative_to(self._temporary_folder):
                spec = str(program.path)
        else:
            if function and has_suffix(program.name, ".ipynb"):
                text = notebooks.without_experiments(program.path.read_text("utf-8"), function)
                program.path.write_bytes(text.encode())
            folder = self.new_folder()
            _copy(files, used, folder)
            path, class_folder = folder / program.module, self._temporary_folder
        strategy: Adapter
        if function in (None, DRIVE):
            strategy = HookAdapter.of(Plugin(name, path))
        else:
            strategy, spec = GridAdapter.of(name, path, function or ""), f"{spec}:{function}"
        return BatchEntry(strategy, spec, class_folder)


def _copy(files: Files, programs: list[Program], folder: Path) -> None:
    """Copy the programs, which must succeed, and as many of the other files as the limits allow."""

    def copy(name: PurePosixPath, path: Path) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)

    kept = set(within_the_limits(list(files.values()))[0])
    for name, path in files.items():
        if path in kept and not has_suffix(name, ".ipynb"):
            with suppress(OSError):  # A strategy that needs an unreadable file fails to open it.
                copy(name, path)
    for program in reversed(programs):
        copy(program.module, program.path)


def _reason(work: Work, files: Files, wanted: Wanted) -> str:
    """Why there is nothing to run."""
    if not work.files:
        return "No file was handed in."
    if not files:
        return "There is nothing to run."
    if wanted.name and not any(map(wanted.matches, files)):
        return f"There is no file named {wanted.name}, only {listed([*files])}."
    if any(has_suffix(name, *CODE_SUFFIXES) for name in files):
        missing = wanted.function or f"{DRIVE} or grid function"
        return f"No {missing} was found in {listed([*files])}."
    return f"There is no .py file, notebook or .zip to run, only {listed([*files])}."
