"""What a corrector puts forward."""

from collections.abc import Iterable
from typing import NamedTuple

from ..text.edits import Edit


class Proposal(NamedTuple):
    """The edit counts the symbols of the text that the corrector read, which earlier fixes may have changed."""

    edit: Edit
    score: float  # from 0 to 1


def ranked(proposals: Iterable[Proposal]) -> list[Proposal]:
    return sorted(proposals, key=lambda proposal: (-proposal.score, proposal.edit))


def best_apart(proposals: Iterable[Proposal], threshold: float) -> list[Proposal]:
    """The best proposals that reach the threshold and do not touch a better one."""
    chosen: list[Proposal] = []
    for proposal in ranked(proposals):
        if proposal.score >= threshold and not any(proposal.edit.touches(c.edit) for c in chosen):
            chosen.append(proposal)
    return chosen
