"""Settings for the C library's allocator, so that the memory of large arrays goes back to the system."""

import ctypes
import platform

# From glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
# Larger blocks are given back as soon as they are freed. It is above the size of the arrays of a click,
# which would otherwise be slowed by fetching fresh pages.
_LARGE_BYTES = 2_000_000


def return_freed_memory() -> None:
    """By default glibc has a heap for each thread, and each keeps as much as its largest job needed."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)
