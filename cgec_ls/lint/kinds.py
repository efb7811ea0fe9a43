"""Every kind of error. The settings' choices, the docs' table and `cgec-ls explain` come from here."""

from .grammar.kinds import MODEL_KINDS
from .rules import RULES

KINDS = {kind.code: kind for kind in (*MODEL_KINDS, *(rule.kind for rule in RULES))}
