"""Lists the names that the running code offers, without knowing which module holds them.

The list has the shape {kind: {name: {part: is it required}}}. A part is a flag, an argument or a rule's setting.
"""

import gc
import inspect
import os
import pkgutil
import re
import runpy
from collections import UserDict
from unittest import mock

import environ
from django.apps import apps
from django.conf import global_settings, settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from pydantic import BaseModel

from eia_campaign.celery import app as celery
from eia_campaign.rules.empires.tables import WARS

OURS = ("eia_campaign", "variants")
IN_THE_MANUAL = [
    "eia_campaign.cli:main",
    "eia_campaign.engine.audiences:view",
    "eia_campaign.engine.commands:Command",
    "eia_campaign.ledger.history:state_from_nothing",
    "eia_campaign.ledger.reader:Reader",
    "eia_campaign.ledger.writer:run",
    "eia_campaign.rules.base.rounds:RoundRule",
    "eia_campaign.rules.base.terms:effect",
    "eia_campaign.rules.empires.results:Result",
    "eia_campaign.rules.empires.rule:Answer",
    "eia_campaign.rules.empires.rule:Due",
    "eia_campaign.rules.empires.rule:Event",
    "eia_campaign.rules.empires.rule:Rule.why",
    "eia_campaign.rules.empires.rule:rule",
    "eia_campaign.rules.empires.turn:Turn.forbid",
    "eia_campaign.rules.empires.turn:Turn.shift_status",
    "eia_campaign.wsgi:application",
]


def offered():
    return {
        "address": without_parts(addresses(get_resolver())),
        "address name": without_parts(address_names(get_resolver())),
        "app label": without_parts(app.label for app in apps.get_app_configs() if app.name.startswith(OURS)),
        "Celery name": without_parts(celery_names()),
        "eia command": eia_commands(),
        "environment variable": without_parts(environment_variables()),
        "model": without_parts(model._meta.label for model in apps.get_models() if model.__module__.startswith(OURS)),
        "Python name": {name: arguments(pkgutil.resolve_name(name)) for name in IN_THE_MANUAL},
        "rule": rules(),
        "setting": without_parts(name for name in dir(settings) if is_our_setting(name)),
        "table": without_parts(each.name for each in gc.get_objects() if type(each) is type(WARS)),
    }


def losses(released, now):
    """A sentence for each name or part that has gone, and for each part that is newly required."""
    for kind, names in released.items():
        for name, old_parts in names.items():
            new_parts = now[kind].get(name)
            if new_parts is None:
                yield f"The {kind} {name} is gone."
                continue
            for part in old_parts.keys() - new_parts.keys():
                yield f"The {kind} {name} has lost {part}."
            for part, required in new_parts.items():
                if required and not old_parts.get(part):
                    yield f"The {kind} {name} now requires {part}."


def without_parts(names):
    return {name: {} for name in names}


def addresses(resolver, prefix="/"):
    """What a placeholder is called does not show in a link, so only its type is kept."""
    for each in resolver.url_patterns:
        address = prefix + re.sub(r":\w+>", ">", str(each.pattern))
        if isinstance(each, URLResolver) and each.app_name != "admin":
            yield from addresses(each, address)
        else:
            yield address


def address_names(resolver, prefix=""):
    for each in resolver.url_patterns:
        if not isinstance(each, URLResolver):
            yield f"{prefix}{each.name}"
        elif each.app_name != "admin":
            yield from address_names(each, f"{prefix}{each.namespace}:" if each.namespace else prefix)


def celery_names():
    celery.loader.import_default_modules()
    yield f"app {celery.main}"
    yield from (f"task {name}" for name in celery.tasks if not name.startswith("celery."))
    yield from (f"beat {entry['task']}" for entry in celery.conf.beat_schedule.values())


def eia_commands():
    ours = {name: app for name, app in get_commands().items() if app.startswith(OURS)}
    return {name: flags(load_command_class(app, name).create_parser("eia", name)) for name, app in ours.items()}


def flags(parser):
    found = {}
    positions = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for name in action.option_strings or [f"argument {positions.index(action) + 1}"]:
            found[name] = action.required
            found |= {f"{name} {choice}": False for choice in action.choices or ()}
    return found


class WatchedEnvironment(UserDict):
    def __init__(self):
        super().__init__(os.environ)
        self.asked = set()

    def __getitem__(self, name):
        self.asked.add(name)
        return super().__getitem__(name)


def environment_variables():
    watched = WatchedEnvironment()
    with mock.patch.object(environ.Env, "ENVIRON", watched):
        runpy.run_path(inspect.getfile(pkgutil.resolve_name("eia_campaign.settings")))
    return watched.asked


def is_our_setting(name):
    of_a_library = name.startswith(("AXES_", "REST_", "SETTINGS_", "SPECTACULAR_", "WHITENOISE_"))
    return name.isupper() and not of_a_library and not hasattr(global_settings, name)


def arguments(thing):
    """Each by its name, and also by its position if it can be given so."""
    if isinstance(thing, type) and issubclass(thing, BaseModel):
        return fields(thing)
    found = {}
    for position, each in enumerate(inspect.signature(thing).parameters.values(), start=1):
        found[each.name] = each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            found[f"{each.name} in position {position}"] = False
    return found


def fields(model):
    return {name: field.is_required() for name, field in model.model_fields.items()}


def rules():
    """The rules of all three games, with their settings. Each is a model whose class carries its id."""
    ours = [model for model in descendants(BaseModel) if model.__module__.startswith(OURS)]
    return {model.id: fields(model) for model in ours if isinstance(vars(model).get("id"), str)}


def descendants(parent):
    for child in parent.__subclasses__():
        yield child
        yield from descendants(child)
