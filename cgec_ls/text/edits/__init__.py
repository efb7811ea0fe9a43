"""From a sentence and its correction to typed edits: align, merge, classify."""

from .align import SubstitutionCost, align, flat_cost
from .edit import Edit, ErrorType, apply_edits
from .merge import merge

__all__ = ["Edit", "ErrorType", "apply_edits", "extract_edits"]


def extract_edits(source: str, target: str, cost: SubstitutionCost = flat_cost) -> list[Edit]:
    """The edits that turn `source` into `target`, in order. No two of them touch."""
    return merge(source, align(source, target, cost))
