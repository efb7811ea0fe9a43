"""From JSON to the protocol's types."""

from enum import Enum, EnumType
from typing import Any

from lsprotocol import types
from pygls.protocol import default_converter


def converter() -> Any:
    made = default_converter()  # type: ignore[no-untyped-call]
    for kind in vars(types).values():
        if isinstance(kind, EnumType):
            made.register_structure_hook(kind, _member)
    made.register_structure_hook(str, _string)
    return made


def _member(value: object, enumeration: type[Enum]) -> object:
    """A later version of the protocol may add values. They are kept as they come, and match nothing."""
    return next((member for member in enumeration if member.value == value), value)


def _string(value: object, _kind: type[str]) -> str:
    """cattrs would make `null` the word "None"."""
    if not isinstance(value, str | int | float):
        raise TypeError("Expected a string.")
    return str(value)
