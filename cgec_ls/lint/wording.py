"""Words for the user, in English and Chinese."""

import locale
import os
from typing import Literal, NamedTuple

from ..text.edits import ErrorType

Language = Literal["en", "zh"]


class Wording(NamedTuple):
    en: str
    zh: str

    def of(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def filled(self, *values: object) -> "Wording":
        return Wording(self.en.format(*values), self.zh.format(*values))


def language_of(setting: str, editor_locale: str | None = None) -> Language:
    """With "auto", the editor's locale decides, or else the system's."""
    if setting == "auto":
        system = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
        setting = editor_locale or next(filter(None, system), None) or locale.getlocale()[0] or "en"
    return "zh" if setting.lower().startswith(("zh", "chinese")) else "en"


TYPE_NAMES: dict[ErrorType, Wording] = {
    "R": Wording("Redundant", "多余"),
    "M": Wording("Missing", "缺失"),
    "S": Wording("Selection", "误用"),
    "W": Wording("Word order", "语序"),
}
