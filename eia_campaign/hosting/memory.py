"""Settings of the allocator and the collector for a server that runs for months."""

import ctypes
import gc
import platform
from importlib import import_module

from django.conf import settings

M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """Makes all threads use one heap. Otherwise glibc gives each its own, which stays as large as it has ever been."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def freeze_the_code() -> None:
    """Hides the code and its schemas from the collector. They live for ever, so no request need pause for them."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()
