"""A thread is named by its powers, so its address exists whether or not anyone has written in it."""

from collections.abc import Iterable

TABLE = "table"  # the thread of the whole table. Every other has at least two powers, so no power's key can clash


def key_of(powers: Iterable[str]) -> str:
    return ",".join(sorted(set(powers)))


def powers_in(key: str) -> list[str]:
    """Lists a thread's powers. The table's thread names none."""
    return [] if key == TABLE else key.split(",")
