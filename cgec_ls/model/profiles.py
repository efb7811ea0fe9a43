"""Chains and thresholds. They are tuned to the models, and so are kept in the model folder."""

import json
from dataclasses import dataclass
from pathlib import Path

from .manifest import verified

PROFILES_FILE = "profiles.json"
CORRECTORS = ("se", "nmt", "sc")
LONGEST_CHAIN = 32


@dataclass(frozen=True)
class Profile:
    chain: tuple[str, ...]
    threshold: float | None = None  # the confidence that a fix needs; None trusts each corrector
    sure: float = 1.0  # the confidence from which `--fix` applies a fix
    hint: float = 1.0  # the confidence from which a place is shown without a fix
    gate: float = 0.0  # the gate's doubt from which the chain runs
    glance: float = 0.15  # the confidence at first sight from which a fix is judged in full
    judge: str = "learner"  # whose text the confidence is fitted to


def parse_chain(text: str) -> tuple[str, ...]:
    chain = tuple(name.strip() for name in text.split(","))
    if not set(chain) <= set(CORRECTORS) or len(chain) > LONGEST_CHAIN:
        raise ValueError(f"must be up to {LONGEST_CHAIN} of {', '.join(CORRECTORS)}, joined by commas")
    return chain


def read_profile(folder: Path, name: str) -> Profile:
    values = json.loads(verified(folder, PROFILES_FILE).read_bytes())[name]
    return Profile(**values | {"chain": tuple(values["chain"])})
