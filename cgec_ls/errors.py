"""Failures that a user can mend."""

import traceback
from pathlib import Path

from .printable import printable


class CheckError(Exception):
    """Its message names the cause, and never quotes the text being checked."""


class ModelError(CheckError):
    """A model is missing or damaged, or its library cannot be imported."""


class ForeignEncodingError(CheckError):
    """A file such as a Latin-1 licence: it cannot be decoded for certain, and it holds no Chinese."""


def describe(error: BaseException) -> str:
    """Safe for a log: the message of an unforeseen exception might hold the user's text."""
    if isinstance(error, CheckError | OSError | ImportError):
        return printable(str(error))
    places = [f" at {Path(f.filename).name}:{f.lineno}" for f in traceback.extract_tb(error.__traceback__)]
    return f"internal error: {type(error).__name__}{''.join(places[-1:])}"
