"""A game month. It has no days and no time zone, so it is not a date."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from pydantic_core import CoreSchema, core_schema

# Not `calendar.month_name`, which follows the server's locale: these words are stored in the log.
NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
PATTERN = r"^([0-9]{4})-(0[1-9]|1[0-2])$"


@dataclass(frozen=True, order=True, slots=True)
class Month:
    index: int

    @classmethod
    def of(cls, year: int, number: int) -> Self:
        return cls(year * 12 + number - 1)

    @classmethod
    def parse(cls, text: object) -> Self:
        if isinstance(text, cls):
            return text
        match = re.fullmatch(PATTERN, text) if isinstance(text, str) else None
        if not match:
            raise ValueError("Write a month as year and number, such as 1796-07.")
        return cls.of(int(match[1]), int(match[2]))

    @property
    def year(self) -> int:
        return self.index // 12

    @property
    def number(self) -> int:
        return self.index % 12 + 1

    @property
    def name(self) -> str:
        return f"{NAMES[self.number - 1]} {self.year}"

    @property
    def short_name(self) -> str:
        return f"{NAMES[self.number - 1][:3]} {self.year}"

    def after_complete(self, months: int) -> "Month":
        """The month that opens once this one and so many whole months more have passed."""
        return self + months + 1

    def through(self, last: "Month") -> Iterator["Month"]:
        return (Month(index) for index in range(self.index, last.index + 1))

    def __add__(self, months: int) -> "Month":
        return Month(self.index + months)

    def __sub__(self, other: "Month") -> int:
        return self.index - other.index

    def __str__(self) -> str:
        return f"{self.year:04}-{self.number:02}"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        text = core_schema.str_schema(pattern=PATTERN)
        return core_schema.no_info_plain_validator_function(
            cls.parse,
            json_schema_input_schema=text,
            serialization=core_schema.plain_serializer_function_ser_schema(str, return_schema=text, when_used="json"),
        )
