"""Run robosim from a checkout with nothing but Python: `python run.py [ARGUMENTS | test]`.

The first time, and whenever pyproject.toml has changed, it installs what is needed into `.venv`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TEST_STAMP = VENV / "installed[test]"


def install(extras: str) -> None:
    stamp = VENV / f"installed{extras}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    # The installation for the tests has all that the plain one has.
    if any(each.exists() and each.read_bytes() == wanted for each in (stamp, TEST_STAMP)):
        return
    print(f"Installing robosim into {VENV}. This takes about a minute, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([str(PYTHON), *pip, "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip's message above says why.")
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        # Many tests mostly wait for a process or a limit, so more run at once than there are cores.
        parallel = ["-n", str(min((os.cpu_count() or 1) + 1, 8)), "--dist", "worksteal"]
        return subprocess.call([PYTHON, "-m", "pytest", "-q", *parallel, *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-P", "-m", "robosim", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may meet any Python)
        sys.exit("robosim needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
