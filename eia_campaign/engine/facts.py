"""A fact is what happened, as typed data. Sentences are made from facts, and nothing is read back from a sentence."""

from typing import Any, ClassVar, TypeAlias

from pydantic import JsonValue, ValidationError

from eia_campaign.engine.values import Record

StoredFact: TypeAlias = dict[str, JsonValue]

FACTS: dict[str, type["Fact"]] = {}


class Fact(Record):
    """Typed data on what happened, stored with a change and seen by those who see that change.

    It is stored for ever, so a field that is added later needs a default.
    """

    kind: ClassVar[str]
    """The name under which it is stored, which never changes."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" not in vars(cls):
            return
        if cls.kind in FACTS:
            raise ValueError(f"Two facts are named {cls.kind}.")
        FACTS[cls.kind] = cls

    def stored(self) -> StoredFact:
        return {"kind": self.kind, **self.model_dump(mode="json", exclude_defaults=True)}


def read_fact(stored: StoredFact | None) -> Fact | None:
    """Reads a stored fact. Answers None for one that this site does not know, as an import may hold."""
    fields = dict(stored or {})
    declared = FACTS.get(str(fields.pop("kind", "")))
    try:
        return declared.model_validate(fields) if declared else None
    except ValidationError:
        return None
