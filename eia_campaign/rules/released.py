"""What programs written against release 0.1.0 may still use. Nothing in this site does."""

import importlib
import sys

from eia_campaign.rules.empires.declaration import SilentHook
from eia_campaign.rules.empires.rule import Rule

MOVED = {
    "eia_campaign.rules.base.rounds": "eia_campaign.rules.base.turns.sealed_rounds",
    "eia_campaign.rules.base.terms": "eia_campaign.rules.base.peace.terms",
}

# Every rule had these hooks. A program may call one on any rule, or through `super()`.
HOOKS = {
    **dict.fromkeys(
        (
            "after_battle", "after_breaking", "after_control", "after_declaring", "after_declaring_on_minor",
            "after_freeing", "after_gift", "after_siege", "after_surrender", "before_ceding", "before_combining",
            "before_control", "before_declaring", "before_militia_leave", "before_peace", "before_return",
            "before_reversal", "minor_morale", "picks_instead",
        ),
        SilentHook(lambda *arguments, **named: None),
    ),
    **dict.fromkeys(("at_risk", "control_modifiers", "engages"), SilentHook(lambda *arguments, **named: ())),
    **dict.fromkeys(("costs_cavalry", "frees_return", "succeeds"), SilentHook(lambda *arguments, **named: False)),
    "on_arrival": SilentHook(lambda turn, account, factors: factors),
    "on_the_sheet": SilentHook(lambda position, account, month, items: items),
    "cavalry_withdraws": SilentHook(0),
}  # fmt: skip

for old_path, new_path in MOVED.items():
    module = importlib.import_module(new_path)
    sys.modules[old_path] = module
    package, _, name = old_path.rpartition(".")
    setattr(sys.modules[package], name, module)

for name, hook in HOOKS.items():
    setattr(Rule, name, hook)
