"""Write and read command lines by the rules of the system that the tests run on."""

import json
import shlex
import subprocess
import sys

PRINT_ARGUMENTS = "import json, sys; print(json.dumps(sys.argv[1:]))"


def mms(*words):
    """The strategy that runs this command as a mouse."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "mms:" + join([str(word) for word in words])


def split_command(line):
    """The words that a program gets when this line is pasted into sh, or on Windows into cmd."""
    if sys.platform != "win32":
        return shlex.split(line)
    command = f'"{sys.executable}" -c "{PRINT_ARGUMENTS}" {line}'
    return json.loads(subprocess.check_output(command, shell=True, stdin=subprocess.DEVNULL))
