"""A command is declared once. Its validation, permission, form and API schema follow from that."""

import builtins
import inspect
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Annotated, Any, ClassVar, Protocol, Self, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic.fields import FieldInfo

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.files import MOST_FILES, FileId
from eia_campaign.engine.near_names import key_hint
from eia_campaign.engine.refusals import Forbidden, Malformed, NotYours
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name, Sentence

COMMANDS: dict[str, type["Command"]] = {}

Seq = Annotated[int, Field(ge=0, le=2**31 - 1)]
Faces = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=1, max_length=20)]
Purpose = Annotated[str, StringConstraints(max_length=80)]
Reason = Annotated[
    Sentence, Field(title="Reason", description="Every player will see this, and so will a public page.")
]


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    power: str = ""
    offered: bool = True
    """Whether forms list it. A program may send it either way, and is then told why it will not do."""
    group: str = ""


@dataclass(frozen=True)
class Pick:
    """Marks a field whose values depend on the position: a power, a leader, a month."""

    noun: str
    choices: Callable[[Any], Iterable[Choice]]
    acts: bool = False
    """Whether the command is given on behalf of the chosen thing's power."""
    strict: bool = True
    """Whether a value that is not among the choices is refused. If not, the command judges it."""


MULTILINE = "multiline"  # marks a text that needs a large box
RARE = "rare"  # marks a field that a form tucks away
FROM_LINK = "from link"  # marks a field that the link to the form fills in, so that nobody types an id


class Labels:
    """Marks a field of fixed values with the words that a form shows for each."""

    def __init__(self, **words: str) -> None:
        self.words = words


@runtime_checkable
class Ending(Protocol):
    """A position that can tell which commands are closed because play has ended or stopped, and why."""

    def is_too_late_for(self, command: type["Command"]) -> bool: ...

    @property
    def why_too_late(self) -> Why: ...


class Request(BaseModel):
    """Something that a person or a program sent."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, defer_build=True)

    @classmethod
    def parse(cls, document: object) -> Self:
        if not isinstance(document, dict):
            raise Malformed("Send a JSON object.")
        try:
            return cls.model_validate(document)
        except ValidationError as error:
            raise Malformed.each_of(error)[0] from None


class NamesFiles(Request):
    """A part of a command. The ledger checks that the files are the sender's before the command runs."""

    files: list[FileId] = Field([], max_length=MOST_FILES, description="The ids of files that you have uploaded.")


class Command(Request):
    label: ClassVar[str]
    """What a button for it says. The docstring is the form's introduction."""
    kind: ClassVar[str]
    for_players: ClassVar[bool] = False
    holder_only: ClassVar[bool] = False
    """Not even the game master may give it for a seat that he does not hold."""
    lasting: ClassVar[bool] = False
    seals: ClassVar[bool] = False
    discreet: ClassVar[bool] = False
    """Its entry may be private, so no other entry may name its sender."""
    direct: ClassVar[bool] = False
    """Its form saves at once, because there is nothing to preview."""
    secret_topic: ClassVar[str] = PRIVATE
    """Set if the secrets that it reads are all of one topic, which a group may have made public."""
    rolls: ClassVar[Mapping[str, int]] = {}
    """The dice that each of its rolls takes."""

    type: str
    preview: bool = Field(False, description="Show the result and store nothing.")
    key: Name | None = Field(None, description="A repeat with the same key does nothing more.")
    expected_seq: Seq | None = Field(None, description="Refuse if the campaign has moved on from this entry.")
    override: Sentence | None = Field(None, description="The game master's reason to set a rule aside.")
    dice: dict[Purpose, Faces] = Field({}, max_length=500, description="Rolls made at the table, by purpose.")

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "type" in inspect.get_annotations(cls):
            COMMANDS[cls.type_name()] = cls

    @classmethod
    def type_name(cls) -> str:
        return str(cls.model_fields["type"].default)

    @classmethod
    def own_fields(cls) -> dict[str, FieldInfo]:
        """Its fields by their names in the API, without those that every command has.

        A nested field is named with a dot, as in `attacker.power`.
        """
        fields: dict[str, FieldInfo] = {}
        for name, field in cls.model_fields.items():
            if isinstance(field.annotation, builtins.type) and issubclass(field.annotation, Request):
                fields |= {f"{name}.{inner}": each for inner, each in field.annotation.model_fields.items()}
            elif name not in Command.model_fields:
                fields[field.alias or name] = field
        return fields

    def public_reason(self) -> str:
        """Answers the reason that heads its entries, which everyone sees."""
        return getattr(self, "reason", None) or ""

    @classmethod
    def has_preview(cls) -> bool:
        return not (cls.direct or cls.lasting or cls.seals)

    @classmethod
    def hindrance(cls, position: Any, viewer: Viewer) -> str:
        """Answers why this viewer cannot give it just now, whatever he fills in."""
        return ""

    @classmethod
    def is_spent(cls, position: Any) -> bool:
        """Whether it is given once in a campaign and has been, so that no page offers it."""
        return False

    # The site's own commands leave these three to a guide in `web.actions`, which describes them.

    @classmethod
    def explain(cls, position: Any, given: Mapping[str, str]) -> Iterable[str]:
        return ()

    @classmethod
    def prefill(cls, position: Any, given: Mapping[str, str]) -> Mapping[str, object]:
        return {}

    @classmethod
    def narrow(cls, position: Any, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        return {}

    @classmethod
    def picks(cls) -> dict[str, Pick]:
        picks = {}
        for name, field in cls.own_fields().items():
            for mark in field.metadata:
                if isinstance(mark, Pick):
                    picks[name] = mark
        return picks

    def admit(self, position: object, viewer: Viewer) -> str:
        """Checks that this viewer may give it and that what it names exists. Answers the acting power."""
        if not viewer.is_game_master and not self.for_players:
            raise NotYours("Only the game master can do this.")
        if not viewer.is_game_master and self.override:
            raise NotYours("Only the game master can override a rule.", field="override")
        power = self._check_picks(position)
        if not viewer.acts_for(power):
            raise NotYours("You can act only for a power whose seat you hold.")
        if self.holder_only and power not in viewer.powers:
            raise NotYours("Only the seat's own player can do this.")
        if self.is_blind(viewer, power):
            raise NotYours(
                "This needs a look at another power's secrets, which you have given up. Its player can do it. "
                "If the seat is empty, give it to someone, or take it yourself."
            )
        if not self.override and isinstance(position, Ending) and position.is_too_late_for(type(self)):
            raise Forbidden(position.why_too_late.text, rule=position.why_too_late.rule)
        return power

    def _check_picks(self, position: object) -> str:
        """Checks that each picked value is among its choices. Answers the acting power, if a pick names one."""
        power = ""
        sent = self.model_dump(by_alias=True)
        for name, pick in self.picks().items():
            value = reduce(operator.getitem, name.split("."), sent)
            if value is None or not pick.strict:
                continue
            choices = {choice.key: choice for choice in pick.choices(position)}
            keys = list(value) if isinstance(value, list | dict) else [value]
            if len(set(keys)) < len(keys):
                raise Malformed(f"Name each {pick.noun} once.", field=name)
            for key in keys:
                if key not in choices:
                    hint = key_hint(key, {each.key: each.label for each in choices.values()})
                    raise Malformed(f"This campaign has no {pick.noun} “{key[:60]}”.{hint}", field=name)
                if pick.acts and not power:
                    power = choices[key].power
        return power

    def reads_secrets(self) -> bool:
        """Whether its outcome or refusal depends on the acting power's secrets."""
        return False

    def is_blind(self, viewer: Viewer, power: str) -> bool:
        return self.reads_secrets() and not viewer.sees(self.secret_topic, (power,))

    def run(self, turn: Any) -> str:
        """Makes the changes and answers the entry's title, which everyone will see."""
        raise NotImplementedError


def parse_command(document: object) -> Command:
    name = document.get("type") if isinstance(document, dict) else None
    if not isinstance(name, str) or name not in COMMANDS:
        known = ", ".join(sorted(COMMANDS))
        raise Malformed(f"A command is a JSON object whose type is one of: {known}.", field="type")
    return COMMANDS[name].parse(document)
