"""Job objects, by which Windows ends a group of processes together. psutil does not offer them."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

IS_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")

_BASIC_ACCOUNTING, _EXTENDED_LIMITS = 1, 9
_KILL_ON_CLOSE = 0x2000
_MAY_SET_QUOTA_AND_TERMINATE = 0x0101

_kernel = ctypes.WinDLL("kernel32")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _ExtendedLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only `flags` is used."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", ctypes.c_size_t * 2),
        ("process_limit", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("input_and_output", ctypes.c_uint64 * 6),
        ("memory_sizes", ctypes.c_size_t * 4),
    )


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Only `processes_started` is used."""

    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("processes_started", wintypes.DWORD),
        ("processes_running", wintypes.DWORD),
        ("processes_terminated", wintypes.DWORD),
    )


class WindowsJob:
    """Its processes, and all that they start, end when it is closed or when its owner ends."""

    def __init__(self) -> None:
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits(flags=_KILL_ON_CLOSE)
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )

    def add(self, pid: int) -> None:
        """Put a process in the job. Nothing happens if the process has already ended."""
        if process := wintypes.HANDLE(
            _kernel.OpenProcess(_MAY_SET_QUOTA_AND_TERMINATE, False, pid)
        ):
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

    def close(self) -> None:
        _kernel.TerminateJobObject(self._handle, 1)
        _kernel.CloseHandle(self._handle)


def processes_started() -> int:
    """How many processes have ever been in the job of this process."""
    counts = _Accounting()
    _kernel.QueryInformationJobObject(
        None, _BASIC_ACCOUNTING, ctypes.byref(counts), ctypes.sizeof(counts), None
    )
    return int(counts.processes_started)
