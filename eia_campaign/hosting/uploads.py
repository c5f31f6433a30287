"""Marks the few views that take more than an ordinary request."""

from collections.abc import Callable
from typing import TypeVar, overload

from django.conf import settings
from django.urls import Resolver404, resolve

MEGABYTE = 1024 * 1024
View = TypeVar("View", bound=Callable[..., object])


@overload
def takes_files(view: View, /) -> View: ...
@overload
def takes_files(size: int = ..., /) -> Callable[[View], View]: ...
@overload
def takes_files(*, size: int) -> Callable[[View], View]: ...
def takes_files(view: View | int | None = None, /, *, size: int = 5 * MEGABYTE) -> View | Callable[[View], View]:
    """For a view function or class, bare or with a size in bytes. The view itself checks each file's exact size."""

    def mark(marked: View) -> View:
        marked.largest_upload = view if isinstance(view, int) else size  # type: ignore[attr-defined]
        return marked

    return mark(view) if callable(view) else mark


def largest_upload(path: str) -> int | None:
    """What the view at this path is marked with."""
    try:
        view = resolve(path, settings.ROOT_URLCONF).func
    except Resolver404:
        return None
    size: int | None = getattr(getattr(view, "view_class", None), "largest_upload", None)
    return getattr(view, "largest_upload", size)
