"""Marks the few views that take more than an ordinary request."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar, overload

from django.conf import settings
from django.urls import Resolver404, resolve

MEGABYTE = 1024 * 1024
View = TypeVar("View", bound=Callable[..., object])


class Allowance(NamedTuple):
    size: int
    copies: int


@overload
def takes_files(view: View, /) -> View: ...
@overload
def takes_files(size: int = ..., /) -> Callable[[View], View]: ...
@overload
def takes_files(*, size: int = ..., copies: int = ...) -> Callable[[View], View]: ...
def takes_files(
    view: View | int | None = None, /, *, size: int = 5 * MEGABYTE, copies: int = 1
) -> View | Callable[[View], View]:
    """Lets a view function or class take files. Use it bare or with a size in bytes.

    The view itself checks each file's exact size.
    `copies` makes room for a form that carries an earlier upload back beside a new one.
    """
    if isinstance(view, int):
        size = view

    def mark(marked: View) -> View:
        marked.allowance = Allowance(size, copies)  # type: ignore[attr-defined]
        return marked

    return mark(view) if callable(view) else mark


def allowance_at(path: str) -> Allowance | None:
    try:
        view = resolve(path, settings.ROOT_URLCONF).func
    except Resolver404:
        return None
    view_class = getattr(view, "view_class", None)
    return getattr(view, "allowance", None) or getattr(view_class, "allowance", None)
