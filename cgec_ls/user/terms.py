"""`terms.txt`: a project's own `wrong -> right` lines."""

import re
from pathlib import Path

from ..files.disk import read_text
from ..text.lines import LINE_END

TERMS = "terms.txt"
Terms = tuple[tuple[str, str], ...]  # of two lines for one wrong form, the later holds
_ARROW = re.compile("[-－][>＞》]|→")  # a Chinese input method types -》


def read_terms(path: Path) -> tuple[Terms, list[str]]:
    terms, problems = list[tuple[str, str]](), []
    for number, line in enumerate(map(str.strip, LINE_END.split(read_text(path).text)), 1):
        if line and not line.startswith("#"):
            match [side.strip() for side in _ARROW.split(line)]:
                case [wrong, right] if wrong and right and right.isprintable():
                    terms.append((wrong, right))
                case _:
                    problems.append(f"line {number} must be `wrong -> right`")
    return tuple(terms), problems
