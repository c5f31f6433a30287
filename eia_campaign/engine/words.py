"""Numbers and lists as a player would say them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def plain(number: Decimal | int) -> str:
    return f"{Decimal(number).normalize() + 0:f}".replace("-", "−")


def signed(number: Decimal | int) -> str:
    return f"+{plain(number)}" if number > 0 else plain(number)


def gains(number: int) -> str:
    return f"{'loses' if number < 0 else 'gains'} {abs(number)}"


def dollars(amount: Decimal | int) -> str:
    whole, part = divmod(abs(Decimal(amount)), 1)
    digits = f"{int(whole) or ''}½" if part else int(whole)
    return f"{'−' if amount < 0 else ''}${digits}"


def signed_dollars(amount: Decimal | int) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.rstrip("”\"'").endswith((".", "!", "?")) else f"{text}."


def chance(odds: Fraction) -> str:
    return f"{odds.numerator} in {odds.denominator}" if 0 < odds < 1 else "certain" if odds else "never"
