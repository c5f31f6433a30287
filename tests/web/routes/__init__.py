"""Each module's ROUTES has rows of: name, method, arguments, body, and the answer to each role.

An argument that is a function is called with the seated game, and answers the value."""

import importlib
import pkgutil

TABLE = [
    row
    for module in pkgutil.iter_modules(__path__)
    for row in getattr(importlib.import_module(f"{__name__}.{module.name}"), "ROUTES", ())
]
