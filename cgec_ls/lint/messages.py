"""A finding's message."""

from ..text.edits import ErrorType
from .kinds import KINDS
from .lint import Lint
from .wording import Language, Wording
from .words import Words

_ADVICE: dict[ErrorType, Wording] = {
    "R": Wording("remove “{old}”", "删去“{old}”"),
    "M": Wording("add “{new}” after “{near}”", "在“{near}”后加“{new}”"),
    "S": Wording("change “{old}” to “{new}”", "“{old}”应为“{new}”"),
    "W": Wording("reorder “{old}” as “{new}”", "“{old}”应调整为“{new}”"),
}
_ADD_FIRST = Wording("add “{new}” at the start", "在句首加“{new}”")
_HINTS: dict[ErrorType, Wording] = {
    "R": Wording("“{old}” may not be needed", "“{old}”可能多余"),
    "M": Wording("something may be missing here", "此处可能缺少成分"),
    "S": Wording("“{old}” may be the wrong word", "“{old}”可能用词不当"),
    "W": Wording("“{old}” may be out of order", "“{old}”的语序可能不当"),
}


def message(language: Language, lint: Lint, error_type: ErrorType, words: Words) -> str:
    name, why = KINDS[lint.kind].name.of(language), lint.why.of(language) if lint.why else ""
    if lint.replacement is None and why:
        return Wording("{}: {}", "{}：{}").of(language).format(name, why)
    advice = _HINTS[error_type] if lint.replacement is None else _ADVICE[error_type]
    if lint.replacement and error_type == "M" and not words.before:
        advice = _ADD_FIRST
    said = advice.of(language).format(old=words.written, new=words.corrected, near=words.before)
    return Wording("{}: {}. {}", "{}：{}。{}").of(language).format(name, said, why).rstrip()
