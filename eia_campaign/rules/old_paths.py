"""The import paths that the manual of release 0.1.0 named, for modules that now live elsewhere."""

import importlib
import sys

MOVED = {
    "eia_campaign.rules.base.rounds": "eia_campaign.rules.base.turns.sealed_rounds",
    "eia_campaign.rules.base.terms": "eia_campaign.rules.base.peace.terms",
}

for old_path, new_path in MOVED.items():
    module = importlib.import_module(new_path)
    sys.modules[old_path] = module
    package, _, name = old_path.rpartition(".")
    setattr(sys.modules[package], name, module)
