"""Each module here with a `RULE` is a rule. Nothing else needs to be told of it."""

from importlib import import_module
from pkgutil import walk_packages

from ..rule import Rule

_MODULES = (import_module(found.name) for found in walk_packages(__path__, f"{__name__}."))
RULES: tuple[Rule, ...] = tuple(module.RULE for module in _MODULES if hasattr(module, "RULE"))
