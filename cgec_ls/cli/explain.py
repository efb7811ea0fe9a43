"""`cgec-ls explain`."""

from argparse import Namespace
from difflib import get_close_matches
from pathlib import Path

from ..errors import CheckError
from ..lint.kinds import KINDS
from ..lint.wording import Wording, language_of
from . import CLEAN
from .inputs import configured
from .output import emit

_ONE_KIND = Wording("{} ({})\n{}\n\nWrong: {}\nRight: {}\nSeverity: {}", "{}（{}）\n{}\n\n误：{}\n正：{}\n级别：{}")


def run(arguments: Namespace) -> int:
    settings = configured(Path.cwd(), arguments).settings
    language = language_of(settings.message_language)
    severities = {code: settings.severity_of_kind(code) for code in KINDS}
    if not arguments.kind:
        for code, kind in KINDS.items():
            emit(f"{code:<20}{severities[code]:<13}{kind.name.of(language)}")
    elif arguments.kind in KINDS:
        code, name, rule, wrong, right, _ = KINDS[arguments.kind]
        emit(_ONE_KIND.of(language).format(name.of(language), code, rule.of(language), wrong, right, severities[code]))
    else:
        guess = "".join(f"; did you mean `{near}`?" for near in get_close_matches(arguments.kind, KINDS, 1))
        raise CheckError(f"there is no kind `{arguments.kind}`{guess}")
    return CLEAN
