"""Numbers and lists as a player would say them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction


def plain(number: Decimal | int) -> str:
    shortest = Decimal(number).normalize() + 0  # adding 0 turns −0 into 0
    return f"{shortest:f}".replace("-", "−")


def signed(number: Decimal | int) -> str:
    return f"+{plain(number)}" if number > 0 else plain(number)


def gains(number: int) -> str:
    verb = "loses" if number < 0 else "gains"
    return f"{verb} {abs(number)}"


def dollars(amount: Decimal | int) -> str:
    sign = "−" if amount < 0 else ""
    whole, half = divmod(abs(Decimal(amount)), 1)
    if not half:
        return f"{sign}${int(whole)}"
    if not whole:
        return f"{sign}$½"
    return f"{sign}${int(whole)}½"


def signed_dollars(amount: Decimal | int) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def counted(number: int, noun: str, plural: str = "") -> str:
    if number == 1:
        return f"{number} {noun}"
    plural = plural or f"{noun}s"
    return f"{number} {plural}"


def listed(names: Iterable[str], last: str = "and") -> str:
    *others, final = list(names) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.rstrip("”\"'").endswith((".", "!", "?")) else f"{text}."


def chance(odds: Fraction) -> str:
    if 0 < odds < 1:
        return f"{odds.numerator} in {odds.denominator}"
    return "certain" if odds else "never"
