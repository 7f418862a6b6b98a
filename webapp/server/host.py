"""Fitting the server to the machine, or the container, that it runs on."""

import ctypes
import os
import platform
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from webapp.words import InputError

MB = 2**20
MOST_WORKERS = 4
_WORKER_MEMORY, _OTHER_MEMORY = 100 * MB, 300 * MB  # at their peaks
_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
_MOST_FILES = 65_536, 10_240  # macOS refuses more than the second
_ARENA_MAX, _MMAP_THRESHOLD = -8, -3  # from malloc.h


def memory() -> int:
    limits = [psutil.virtual_memory().total]
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no container, or "max"
            limits.append(int(Path(file).read_text()))
    return min(limits)


def workers() -> int:
    if sys.platform == "win32":
        return 1  # all that Granian can run there
    fitting = (memory() - _OTHER_MEMORY) // _WORKER_MEMORY
    return whole_setting("WEB_CONCURRENCY") or max(
        1, min(os.cpu_count() or 1, fitting, MOST_WORKERS)
    )


def whole_setting(name: str) -> int | None:
    text = os.environ.get(name, "").strip()
    if text and not (text.isdecimal() and int(text)):
        raise InputError(f"{name} should be a whole number, from 1.")
    return int(text) if text else None


def raise_file_limit() -> int:
    """Gives how many files and connections a process may now have open."""
    if sys.platform == "win32":
        return _MOST_FILES[0]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for most in _MOST_FILES:
        wanted = most if hard == resource.RLIM_INFINITY else min(most, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return max(soft, wanted)
    return soft


def keep_memory_lean() -> None:
    """Otherwise glibc keeps, for each thread, the most memory that it ever used. Forks inherit this."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in (_ARENA_MAX, 2), (_MMAP_THRESHOLD, MB // 4):
            ctypes.CDLL(None).mallopt(option, value)
