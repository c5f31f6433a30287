"""A rule takes part in a hook by having its method, so nothing but these tests would notice a wrong signature."""

import importlib
import inspect
import pkgutil
from collections import Counter

import pytest

from eia_campaign.rules import released
from eia_campaign.rules.empires import hooks
from eia_campaign.rules.empires.hooks.combat import AfterBattle, AfterSiege
from eia_campaign.rules.empires.position import MinorMorale, Rules
from eia_campaign.rules.empires.rule import RULES, Rule
from eia_campaign.rules.empires.turn import BeforeReversal

MODULES = [importlib.import_module(each.name) for each in pkgutil.iter_modules(hooks.__path__, f"{hooks.__name__}.")]
PROTOCOLS = [MinorMorale, BeforeReversal] + [
    each for module in MODULES for each in vars(module).values() if getattr(each, "_is_runtime_protocol", False)
]
METHODS = {name: method for each in PROTOCOLS for name, method in vars(each).items() if not name.startswith("_")}


@pytest.mark.parametrize("name", [name for name, method in METHODS.items() if inspect.isfunction(method)])
def test_each_hook_is_used_and_takes_the_arguments_of_its_protocol(name):
    written = {method for rule in RULES.values() if inspect.isfunction(method := getattr(rule, name, None))}

    assert {tuple(inspect.signature(each).parameters) for each in written} == {
        tuple(inspect.signature(METHODS[name]).parameters)
    }


def test_every_released_hook_has_a_protocol():
    assert released.HOOKS.keys() <= METHODS.keys()


class Quiet(Rule):
    pass


class OldStyle(Rule):
    def after_battle(self, turn, result):
        return super().after_battle(turn, result)

    def on_arrival(self, turn, account, factors):
        return super().on_arrival(turn, account, factors) + Counter(militia=1)


def test_only_a_rule_with_the_method_is_consulted():
    quiet, old = Quiet(source="", trust="entered"), OldStyle(source="", trust="entered")

    assert Rules([quiet, old]).having(AfterBattle) == (old,)
    assert Rules([quiet, old]).having(AfterSiege) == ()
    assert Rules([quiet, old]).having(Rule) == (quiet, old)


def test_a_released_hook_can_still_be_called_on_any_rule_and_through_super():
    rule = OldStyle(source="", trust="entered")

    assert rule.after_battle(None, None) is None
    assert rule.on_arrival(None, "france", Counter(infantry=2)) == {"infantry": 2, "militia": 1}
    assert (list(rule.at_risk(None, None)), rule.cavalry_withdraws, rule.succeeds(None, "ney")) == ([], 0, False)


@pytest.mark.parametrize(("old", "new"), released.MOVED.items())
def test_a_released_import_path_gives_the_same_module(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)
