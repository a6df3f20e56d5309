"""Start robosim's processes by forking servers that have already done their imports.

The tests start thousands of processes, and most of them would spend longer on imports than on
their work. A forked process runs the same module as `python -P -m MODULE`, with the same arguments,
folder, environment and streams. It shares its server's hash seed, and it is the server's child.

A new Python is started instead on systems other than Linux, when the environment would change how
Python starts, in tests marked `new_pythons`, and with `pytest --new-pythons`.

This file is also the server: `python forking.py MODULE SOCKET_DESCRIPTOR`.
"""

import atexit
import gc
import json
import os
import pickle
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib import import_module
from io import FileIO
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

SOCKETS = "ROBOSIM_TEST_SOCKETS"
"""The variable that names the folder of the servers' sockets. Without it, nothing is forked."""
CONSTANTS = "ROBOSIM_TEST_CONSTANTS"
"""The variable that gives new values to constants in forked processes, as a pickled dictionary."""
COMMAND = "robosim"
WORKER = "robosim.worker.process"
BATCH = "robosim.lab.batch_process"
_ADAPTERS = ["robosim.adapters", "robosim.adapters.grid", "robosim.adapters.mms", "robosim.routes"]
_FOR_WORLDS = ["robosim.reading", "robosim.plugins.formats", "robosim.plugins.generators"]
_LIBRARIES = ["importlib.metadata", "numpy.ma", "numpy.random", "psutil", "webencodings"]
_SHARED = [*_ADAPTERS, *_FOR_WORLDS, *_LIBRARIES, "robosim.page", "robosim.replay.following"]
EARLY_IMPORTS = {
    COMMAND: [*_SHARED, "robosim.cli", "robosim.lab.marking", "robosim.window", "rich.emoji"],
    WORKER: [*_ADAPTERS, WORKER, "robosim.core.recording.tracing.tracer", "resource"],
    BATCH: [*_SHARED, BATCH],
}
"""A package of robosim's stands for all its modules. A worker gets no NumPy, as in real use."""
PYTHON = [sys.executable, "-P", "-m"]


@contextmanager
def servers(folder):
    """Run one server for each module. A request waits until its server is ready."""
    with ExitStack() as running:
        for module in EARLY_IMPORTS:
            hash_seed = {"PYTHONHASHSEED": "0"} if module == WORKER else {}
            with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
                listener.bind(f"{folder}/{module}")
                listener.listen()
                server = Popen(
                    [sys.executable, "-P", __file__, module, str(listener.fileno())],
                    stdin=PIPE,  # The server ends when this is closed.
                    stdout=PIPE,
                    stderr=PIPE,
                    cwd=folder,
                    env=hash_seed | dict(os.environ),
                    pass_fds=[listener.fileno()],
                    start_new_session=True,
                )
            running.callback(server.communicate)
        yield


class Forked:
    """A forked process, with the parts of `Popen` that robosim and the tests use."""

    def __init__(self, connection, pid, pipes):
        self._connection, self.pid = connection, pid
        self.stdin, self.stdout, self.stderr = pipes
        self.returncode = None

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._connection], [], [], timeout)[0]:
                raise TimeoutExpired("a forked process", timeout)
            # The message is left in the socket, because another thread may be waiting too.
            self.returncode = int(self._connection.recv(32, socket.MSG_PEEK))
        return self.returncode

    def poll(self):
        with suppress(TimeoutExpired):
            self.wait(0)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for pipe in filter(None, (self.stdin, self.stdout, self.stderr)):
            pipe.close()
        self.wait()

    def __del__(self):
        self._connection.close()


def start(*arguments, **options):
    """Start the command `robosim`. The options are those of `Popen`, and pipes carry bytes."""
    command = [*PYTHON, COMMAND, *map(str, arguments)]
    return fork(command, **options) or Popen(command, **options)


def fork(command, *, stdin=None, stdout=None, stderr=None, cwd=".", env=None, **options):
    """Like `Popen`, but returns None if this process needs a new Python."""
    if SOCKETS not in os.environ or command[:3] != PYTHON or options.get("pass_fds"):
        return None
    if command[3] not in EARLY_IMPORTS:
        return None
    try:
        folder = os.path.realpath(cwd)
    except FileNotFoundError:  # The current folder was deleted. Only a child can inherit that.
        return None
    request = command[4:], folder, dict(os.environ if env is None else env)
    connection = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    connection.connect(f"{os.environ[SOCKETS]}/{command[3]}")
    with ExitStack() as ours, ExitStack() as theirs:
        ours.enter_context(connection)
        descriptors, pipes = [], [None, None, None]
        for number, stream in enumerate((stdin, stdout, stderr)):
            if stream == PIPE:
                ends = [*map(os.fdopen, os.pipe(), ("rb", "wb"))]
                stream = theirs.enter_context(ends.pop(0 if number == 0 else 1))
                pipes[number] = ours.enter_context(ends.pop())
            elif stream == DEVNULL:
                stream = theirs.enter_context(FileIO(os.devnull, "r+"))
            descriptors.append(number if stream is None else stream.fileno())
        socket.send_fds(connection, [json.dumps(request).encode()], descriptors)
        if not (pid := int(connection.recv(32))):
            return None
        ours.pop_all()
    return Forked(connection, pid, pipes)


def fork_workers():
    """From now on, fork the workers and batch processes that robosim starts in this process."""

    class ForkingPopen(Popen):
        def __new__(cls, args, *others, **options):
            is_helper = isinstance(args, list) and args[3:] in ([WORKER], [BATCH])
            return (is_helper and fork(args, **options)) or super().__new__(cls)

    subprocess.Popen = ForkingPopen


def remember_entry_points():
    """Read the installed packages' entry points once, and not for every command and window."""
    import importlib.metadata

    read = importlib.metadata.entry_points
    remembered = cache(lambda path, **selection: read(**selection))
    importlib.metadata.entry_points = lambda **selection: remembered(tuple(sys.path), **selection)
    importlib.metadata.entry_points(group="robosim")


def _start_up_settings(environment):
    prefixes = ("PYTHON", "LANG", "LC_")
    return {name: value for name, value in environment.items() if name.startswith(prefixes)}


def _import_early(module):
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Threads do not survive a fork.
    for name in EARLY_IMPORTS[module]:
        if hasattr(package := import_module(name), "__path__") and name.startswith("robosim."):
            for each in pkgutil.iter_modules(package.__path__):
                import_module(f"{name}.{each.name}")
    if module != WORKER:
        remember_entry_points()
    if module != COMMAND:
        del sys.modules[module]  # It will be run as `__main__`.
    gc.freeze()


def _serve(listener):
    """Returns only in a forked process, with its request and its three standard streams."""
    connections = {}

    def report_endings():
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with connections.pop(ended[0]) as connection, suppress(ConnectionError):
                    connection.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))

    signal.signal(signal.SIGCHLD, lambda *_: None)
    signals, wake = socket.socketpair()
    wake.setblocking(False)
    signal.set_wakeup_fd(wake.fileno())
    while sys.stdin not in (ready := select.select([sys.stdin, signals, listener], [], [])[0]):
        if signals in ready:
            signals.recv(4096)
            report_endings()
            continue
        connection = listener.accept()[0]
        message, streams, *_ = socket.recv_fds(connection, 1 << 18, 3)
        request = message and json.loads(message)
        if not request or _start_up_settings(request[2]) != _start_up_settings(os.environ):
            with connection, suppress(ConnectionError):
                connection.send(b"0")
        elif pid := os.fork():
            connections[pid] = connection
        else:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.setsid()  # Before the answer, because the caller may kill the group at once.
            connection.send(b"%d" % os.getpid())
            for each in (signals, wake, connection, *connections.values()):
                each.close()
            return request, streams
        for descriptor in streams:
            os.close(descriptor)
    sys.exit()


def _main(module, descriptor):
    _import_early(module)
    if module != WORKER:
        fork_workers()
    with socket.socket(fileno=int(descriptor)) as listener:
        (arguments, folder, environment), streams = _serve(listener)
    for standard, descriptor in enumerate(streams):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    constants = (
        pickle.loads(bytes.fromhex(os.environ[CONSTANTS])) if CONSTANTS in os.environ else {}
    )
    for path, value in constants.items():
        owner, _, name = path.rpartition(".")
        if owner in sys.modules:
            assert hasattr(sys.modules[owner], name), path
            setattr(sys.modules[owner], name, value)
    sys.argv[1:] = arguments
    try:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        # Python would free every object, and so copy all the memory that is shared with the server.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(stop.code)


if __name__ == "__main__":
    _main(*sys.argv[1:])
