"""Keeps the collector's pauses short, and hands freed memory back to the system."""

import ctypes
import gc
import sys
from functools import cache

THRESHOLDS = (2_000, 4, 50)
"""Young collections stay small, and whole ones become rare."""


@cache
def settle() -> None:
    """What the imports made lives for good, and searching it for garbage would cost two frames."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


def sweep() -> None:
    """Between battles: scenes refer to themselves, so only the collector frees an old one."""
    gc.collect()
    release()


def release() -> None:
    """glibc keeps what large arrays have freed, unless it is asked for."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
