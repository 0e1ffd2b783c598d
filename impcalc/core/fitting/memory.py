"""Fetching fresh memory from the system, a small page at a time, can take longer than the work on it."""

import numpy as np

_MEGABYTE = 1 << 20


def keep_freed_memory() -> None:
    """Have the arrays of reading and fitting reuse each other's memory. This acts only with glibc.

    Once glibc has freed a large block, it keeps up to twice as much in smaller ones instead of returning
    them to the system. So it keeps the next two, for which NumPy has asked for large pages.
    """
    np.empty(31 * _MEGABYTE, np.uint8)
    held_together = [np.empty(30 * _MEGABYTE, np.uint8) for _ in range(2)]
    del held_together
