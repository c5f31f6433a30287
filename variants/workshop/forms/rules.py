"""A rule's settings as a form, built from the rule's own declaration."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args, get_origin

from django import forms
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from eia_campaign.engine.refusals import Malformed
from eia_campaign.rules.empires.figures import Sourced
from eia_campaign.rules.empires.rule import RULES
from eia_campaign.rules.empires.settings import Setting, setting_of
from variants.models import Part, Rule
from variants.workshop.forms.base import PartForm
from variants.workshop.forms.fields import Pick
from variants.workshop.forms.setting_fields import SettingField, plain_setting
from variants.workshop.switches import check_settings

Read = Callable[[], Any]


@dataclass
class Group:
    title: str = ""
    """Set on the first group of a table."""
    spare: bool = False
    boxed: bool = False
    fields: list[forms.BoundField] = field(default_factory=list)

    @property
    def filled(self) -> bool:
        return any(each.errors or each.name in each.form.changed_data for each in self.fields if each.form.is_bound)


def _is_record(declared: Any) -> bool:
    return isinstance(declared, type) and issubclass(declared, BaseModel)


def _is_table(declared: Any) -> bool:
    return get_origin(declared) is dict or (get_origin(declared) is tuple and _is_record(get_args(declared)[0]))


def settings_of(record: type[BaseModel]) -> dict[str, FieldInfo]:
    return {name: info for name, info in record.model_fields.items() if name not in Sourced.model_fields}


class RuleForm(PartForm):
    clash = "This rule has settings for that case already. Change those."

    class Meta:
        model = Rule
        fields: list[str] = []

    def prepare(self) -> None:
        self.groups = [Group()]
        self.read = self._record(RULES[self.instance.rule], self.instance.settings, "", top=True)

    def _record(self, record: type[BaseModel], held: dict[str, Any], path: str, *, top: bool = False) -> Read:
        reads: dict[str, Read] = {}
        declared = settings_of(record)
        for name in sorted(declared, key=lambda name: _is_table(kind := declared[name].annotation) or _is_record(kind)):
            info, words = declared[name], setting_of(name, declared[name])
            value = held.get(name, None if info.is_required() else info.get_default(call_default_factory=True))
            if _is_table(info.annotation):
                reads[name] = self._table(info.annotation, value, words, f"{path}{name}")
            elif _is_record(info.annotation):
                self.groups.append(Group(words.label, boxed=True))
                reads[name] = self._record(info.annotation, value or {}, f"{path}{name}-")  # type: ignore[arg-type]
            else:
                setting = self._tied(info.annotation, value) if top else None
                setting = setting or plain_setting(info.annotation, value, words, self.bench)
                reads[name] = self._field(f"set-{path}{name}", setting, words.label, needed=info.is_required())
        return lambda: {name: value for name, read in reads.items() if (value := read()) is not None}

    def _tied(self, declared: Any, value: Any) -> SettingField | None:
        """A choice that can also be left to an option, which a group answers as it starts a campaign."""
        if declared is not bool and get_origin(declared) is not Literal:
            return None
        own: dict[Any, str] = {each: each.capitalize() for each in get_args(declared)} or {True: "Yes", False: "No"}
        for key, option in self.bench.options.items():
            if value == f"${key}" or option.labels.keys() <= own.keys():
                own[f"${key}"] = f"As the option “{option.label}” says"
        stored = {str(each): each for each in own}
        names = {str(each): label for each, label in own.items()}
        return SettingField(Pick(names), "" if value is None else str(value), stored.get)

    def _field(self, name: str, setting: SettingField, label: str, *, needed: bool) -> Read:
        setting.field.label, setting.field.required = label, False  # a spare row's fields stay empty
        self.fields[name], self.initial[name] = setting.field, setting.initial
        self.groups[-1].fields.append(self[name])

        def read() -> Any:
            value = self.cleaned_data.get(name)
            if value not in (None, "") or setting.stored is list:
                return setting.stored(value)
            if needed and name not in self.errors:
                self.add_error(name, "This is required.")
            return None

        return read

    def _table(self, declared: Any, held: Any, words: Setting, path: str) -> Read:
        keyed = get_origin(declared) is dict
        item = get_args(declared)[keyed]
        pairs = list((held or {}).items()) if keyed else list(enumerate(held or ()))
        rows: list[tuple[Group, str, Read | None, Read]] = []
        for at, (key, value) in enumerate([*pairs, (None, None)]):
            group, prefix, read_key = Group("" if at else words.label, at == len(pairs), True), f"{path}-{at}-", None
            self.groups.append(group)
            if keyed:
                setting = plain_setting(get_args(declared)[0], key, Setting("", words.key), self.bench)
                label = words.key.capitalize() or "Name"
                read_key = self._field(f"key-{prefix}", setting, label, needed=True)
            if _is_record(item):
                read = self._record(item, value or {}, prefix)
            else:
                setting = plain_setting(item, value, replace(words, label=words.value), self.bench)
                read = self._field(f"set-{prefix}", setting, words.value, needed=True)
            if not group.spare:
                self._field(f"out-{prefix}", SettingField(forms.BooleanField(), False), "Take this out", needed=False)
            rows.append((group, f"out-{prefix}", read_key, read))

        def read_all() -> Any:
            kept = [row for row in rows if (row[0].filled if row[0].spare else not self.cleaned_data.get(row[1]))]
            table: dict[str, Any] = {}
            for at, (group, _, read_key, read) in enumerate(kept):
                key = str(read_key() if read_key else at)
                if key in table and not group.fields[0].errors:
                    self.add_error(group.fields[0].name, "This is listed twice.")
                table[key] = read()
            return table if keyed else list(table.values())

        return read_all

    def complete(self, data: dict[str, Any]) -> None:
        self.instance.settings = self.read()
        if not self.errors:
            try:
                check_settings(self.bench, self.instance)
            except Malformed as fault:
                self.add_error(None, fault.message)

    def keep(self) -> Part:
        # Tied to an option, it is off in the other cases, whatever the rules underneath say.
        if self.entry and "when" in self.changed_data and not RULES[self.instance.rule].essential:
            self.bench.remove(self.entry)
            self.instance.pk = None
        return super().keep()

    def remove(self) -> None:
        raise Malformed("A rule is switched off, not removed.")
