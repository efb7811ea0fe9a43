"""What a corrector puts forward."""

from collections.abc import Iterable
from typing import NamedTuple

from ..edits import Edit


class Proposal(NamedTuple):
    edit: Edit
    score: float  # from 0 to 1


def best_apart(proposals: Iterable[Proposal], threshold: float) -> list[Proposal]:
    """The best proposals that reach the threshold and do not touch a better one."""
    chosen: list[Proposal] = []
    for proposal in sorted(proposals, key=lambda p: (-p.score, p.edit)):
        if proposal.score >= threshold and not any(proposal.edit.touches(c.edit) for c in chosen):
            chosen.append(proposal)
    return chosen
