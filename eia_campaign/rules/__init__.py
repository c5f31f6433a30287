"""The games and their rules, in plain Python. Importing this package registers every rule and command."""

import importlib
import pkgutil

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(_module.name)
