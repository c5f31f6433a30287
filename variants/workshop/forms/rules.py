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
"""Gives a setting's value from the cleaned form. Each method that adds fields answers with one."""


@dataclass
class Group:
    """The fields that are shown together: a rule's plain settings, a record, or one row of a table."""

    title: str = ""
    """Only the first group of a table has one."""
    spare: bool = False
    """It is the empty row in which one more can be added."""
    boxed: bool = False
    fields: list[forms.BoundField] = field(default_factory=list)

    @property
    def filled(self) -> bool:
        return any(each.errors or each.name in each.form.changed_data for each in self.fields if each.form.is_bound)


@dataclass(frozen=True)
class TableRow:
    group: Group
    take_out: str
    """The name of the box that takes the row out."""
    read_key: Read | None
    read: Read


def _is_record(declared: Any) -> bool:
    return isinstance(declared, type) and issubclass(declared, BaseModel)


def _is_table(declared: Any) -> bool:
    return get_origin(declared) is dict or (get_origin(declared) is tuple and _is_record(get_args(declared)[0]))


def _is_nested(declared: Any) -> bool:
    return _is_table(declared) or _is_record(declared)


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
        """Adds the fields of a rule or of a record within it, with its plain settings first."""
        reads: dict[str, Read] = {}
        for name, info in sorted(settings_of(record).items(), key=lambda each: _is_nested(each[1].annotation)):
            words = setting_of(name, info)
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            value = held.get(name, default)
            if _is_table(info.annotation):
                reads[name] = self._table(info.annotation, value, words, f"{path}{name}")
            elif _is_record(info.annotation):
                self.groups.append(Group(words.label, boxed=True))
                reads[name] = self._record(info.annotation, value or {}, f"{path}{name}-")  # type: ignore[arg-type]
            else:
                tied = self._tied(info.annotation, value) if top else None
                setting = tied or plain_setting(info.annotation, value, words, self.bench)
                reads[name] = self._field(f"set-{path}{name}", setting, words.label, needed=info.is_required())

        def read_all() -> dict[str, Any]:
            values = {name: read() for name, read in reads.items()}
            return {name: value for name, value in values.items() if value is not None}

        return read_all

    def _tied(self, declared: Any, value: Any) -> SettingField | None:
        """Makes the field for a choice that can also be left to an option. Any other type gets None."""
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
        setting.field.label = label
        setting.field.required = False  # a spare row's fields stay empty
        self.fields[name] = setting.field
        self.initial[name] = setting.initial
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
        """Adds a group of fields for each row of a dictionary or a tuple of records, and a spare one."""
        keyed = get_origin(declared) is dict
        pairs = list((held or {}).items()) if keyed else list(enumerate(held or ()))
        rows = []
        for at, (key, value) in enumerate([*pairs, (None, None)]):
            title = words.label if at == 0 else ""
            self.groups.append(Group(title, spare=at == len(pairs), boxed=True))
            rows.append(self._table_row(declared, key, value, words, f"{path}-{at}-"))

        def read_all() -> Any:
            table: dict[str, Any] = {}
            kept = [row for row in rows if self._is_kept(row)]
            for at, row in enumerate(kept):
                key = str(row.read_key() if row.read_key else at)
                if key in table and not row.group.fields[0].errors:
                    self.add_error(row.group.fields[0].name, "This is listed twice.")
                table[key] = row.read()
            return table if keyed else list(table.values())

        return read_all

    def _table_row(self, declared: Any, key: Any, value: Any, words: Setting, prefix: str) -> TableRow:
        group = self.groups[-1]
        if get_origin(declared) is dict:
            key_type, item = get_args(declared)
            setting = plain_setting(key_type, key, Setting("", words.key), self.bench)
            read_key = self._field(f"key-{prefix}", setting, words.key.capitalize() or "Name", needed=True)
        else:
            item = get_args(declared)[0]
            read_key = None
        if _is_record(item):
            read = self._record(item, value or {}, prefix)
        else:
            setting = plain_setting(item, value, replace(words, label=words.value), self.bench)
            read = self._field(f"set-{prefix}", setting, words.value, needed=True)
        take_out = f"out-{prefix}"
        if not group.spare:
            self._field(take_out, SettingField(forms.BooleanField(), False), "Take this out", needed=False)
        return TableRow(group, take_out, read_key, read)

    def _is_kept(self, row: TableRow) -> bool:
        if row.group.spare:
            return row.group.filled
        return not self.cleaned_data.get(row.take_out)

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
