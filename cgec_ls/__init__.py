"""An offline grammar and spelling checker for Chinese."""

from typing import TYPE_CHECKING

from .errors import CheckError
from .finding import Finding

if TYPE_CHECKING:
    from .checker import Checker

__all__ = ["CheckError", "Checker", "Finding"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    """`Checker` is imported on first use, so that the server starts without the models' libraries."""
    if name != "Checker":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .checker import Checker

    return Checker
