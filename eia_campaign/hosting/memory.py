"""Keeps a server that runs for months as small as it started."""

import ctypes
import gc
import platform
import threading
import time
from collections.abc import Iterable
from importlib import import_module
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings

M_ARENA_MAX = -8  # from glibc's malloc.h
HEAVY = 0.5  # seconds of processor time


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, which stays as large as that thread's largest request made it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def freeze_the_code() -> None:
    """The code and its schemas live for ever, so the collector need not pause a request to go through them."""
    import_module(settings.ROOT_URLCONF)
    gc.collect()
    gc.freeze()


def tidied(site: WSGIApplication) -> WSGIApplication:
    """A request refers to itself, so all that a heavy one made stays until a full collection, which is rare."""
    untidy = threading.Event()

    def serve(environ: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
        if untidy.is_set():
            untidy.clear()
            gc.collect()
        began = time.thread_time()
        answer = site(environ, respond)
        if time.thread_time() - began > HEAVY:
            untidy.set()
        return answer

    return serve
