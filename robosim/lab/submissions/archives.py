"""Unpack a zip, within limits, and never outside its folder."""

import re
import shutil
import stat
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from robosim.lab.submissions.folders import MOST_BYTES, MOST_FILES, is_made_by_a_tool

MOST_FOLDER_DEPTH = 20
_DAMAGE = (BadZipFile, EOFError, ValueError, NotImplementedError, zlib.error)
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(?=\.|$)", re.I)
_ENCRYPTED = 0x1


class RefusedArchiveError(Exception):
    """The message continues a sentence that starts with the archive's name."""


@dataclass
class Allowance:
    """A limit on what is unpacked, which several archives may share."""

    most_bytes: int = MOST_BYTES
    most_files: int = MOST_FILES
    used_bytes: int = 0
    used_files: int = 0

    def spend(self, size: int, files: int) -> None:
        if self.used_bytes + size > self.most_bytes:
            raise RefusedArchiveError(f"is past the limit of {self.most_bytes >> 20:,} MB unpacked")
        if self.used_files + files > self.most_files:
            raise RefusedArchiveError(f"is past the limit of {self.most_files:,} files")
        self.used_bytes += size
        self.used_files += files


class Unpacked(NamedTuple):
    unusable: dict[Path, str]
    """Files that were left empty, each with the reason. They still show who handed something in."""
    left_out: list[str]
    """A sentence for each name that could not be given to a file."""


def unpack(archive: Path, folder: Path, allowance: Allowance) -> Unpacked:
    try:
        with ZipFile(archive) as zip_file:
            return _unpack(zip_file, folder, allowance)
    except OSError as error:
        raise RefusedArchiveError(f"cannot be read ({error.strerror or 'it is damaged'})") from None
    except _DAMAGE:
        raise RefusedArchiveError("is damaged, or is not a zip") from None


def _unpack(zip_file: ZipFile, folder: Path, allowance: Allowance) -> Unpacked:
    members = [
        (member, name)
        for member in zip_file.infolist()
        if (name := PurePosixPath(member.filename.replace("\\", "/"))).parts
        and not any(part != ".." and is_made_by_a_tool(part) for part in name.parts)
    ]
    if any(member.flag_bits & _ENCRYPTED for member, _ in members):
        raise RefusedArchiveError("needs a password")
    if any(len(name.parts) > MOST_FOLDER_DEPTH for _, name in members):
        raise RefusedArchiveError(f"is past the limit of {MOST_FOLDER_DEPTH} folders in folders")
    # `zipfile` never gives more bytes than a member declares, so the declared sizes are enough.
    sizes = [member.file_size for member, _ in members if member.file_size <= MOST_BYTES]
    allowance.spend(sum(sizes), len(members))

    result = Unpacked({}, [])
    for member, name in members:
        if name.is_absolute() or ".." in name.parts or re.match(r"[A-Za-z]:", str(name)):
            result.left_out.append(f"{name} was left out, because it points outside its zip.")
            continue
        target = folder.joinpath(*map(portable_name, name.parts))
        try:
            if member.filename.endswith(("/", "\\")):
                target.mkdir(parents=True, exist_ok=True)
            elif reason := _write(zip_file, member, target):
                result.unusable[target] = reason
        except OSError as error:
            result.left_out.append(f"{name} could not be unpacked ({error.strerror}).")
    return result


def _write(zip_file: ZipFile, member: ZipInfo, target: Path) -> str | None:
    """Write one file. If it has to stay empty, return the reason."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("xb") as file:
        if stat.S_ISLNK(member.external_attr >> 16):
            return "is a link"
        if member.file_size > MOST_BYTES:
            return f"is past the limit of {MOST_BYTES >> 20} MB"
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            # With other methods, `zipfile` sets no limit on the memory that one read may take.
            return "is compressed by an unusual method"
        with suppress(OSError, *_DAMAGE), zip_file.open(member) as source:
            shutil.copyfileobj(source, file)
            return None
        file.truncate(0)
        return "could not be unpacked"


def portable_name(name: str) -> str:
    """A name that is an ordinary file's on every system, and not a device's on Windows."""
    name = re.sub(r'[\x00-\x1f<>:"|?*\\/]', "_", name).rstrip(". ") or "_"
    return _DEVICE.sub(r"\1_", name)
