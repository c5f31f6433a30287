"""A leader's ratings, read from the way that they are printed."""

import re
from dataclasses import dataclass

ADMIRAL = "Admiral"


@dataclass(frozen=True)
class Ratings:
    strategic: int
    tactical: int
    maximum: int
    seniority: str = "D"

    @classmethod
    def read(cls, text: str) -> "Ratings":
        match = re.fullmatch(r"([0-9])[. -]?([0-9])[. -]?([0-9])[. -]?([A-D])?\*?", text.strip().upper())
        if not match:
            raise ValueError("Write ratings as on the counter, such as 4.4.4.C.")
        return cls(int(match[1]), int(match[2]), int(match[3]), match[4] or "D")
