"""Settings of the allocator and the collector for a server that runs for months."""

import ctypes
import gc
import platform
from importlib import import_module

from django.conf import settings

M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which stays as large as that thread's largest request made it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def freeze_the_code() -> None:
    """The code and its schemas live for ever, so the collector need not pause a request to go through them."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
