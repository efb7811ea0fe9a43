"""TeX math in Markdown, HTML and Org, where a dollar sign may also be money."""

import re

from .builder import HAS_HAN, Mark
from .scan import Match, Scan, part, skipped
from .sentence import TERMINATORS

_TEX = re.compile(r"\\[a-zA-Z]{2}|[_^]\{")
_SENTENCE_END = re.compile(f"[{TERMINATORS[:3]}](?![^{{}}\n]{{0,200}}+}})")  # but not in \text{…}


@part(r"\$\$")
def display_math(scan: Scan, opening: Match) -> int:
    """$$ x $$. It runs over a blank line only if both marks have their own lines and no sentence lies between."""
    closing, start = scan.find(r"\$\$", opening.end()), opening.start()
    is_block = not scan.text[max(start - 40, 0) : start].rpartition("\n")[2].strip(" \t>")
    if closing and scan.text.startswith("$$", closing.start()):
        if closing.start() < scan.paragraph_end(start):
            return scan.hide(start, closing.end(), Mark.OBJECT)
        if is_block and not scan.text[closing.end() : scan.line_end(closing.end())].strip():
            if not _SENTENCE_END.search(scan.text, start, closing.start()):
                return scan.hide(start, closing.end(), Mark.OBJECT)
            scan.prose.doubt(start, closing.end())
    if is_block:
        scan.prose.doubt(start, scan.paragraph_end(start))
    return opening.end()


@part(r"\$((?:[^$\\\n\x00\x03]|\\.|\n(?![ \t]*+\n))++)\$(?![0-9])")
def inline_math(scan: Scan, match: Match) -> int | None:
    """$x$, but not 卖$5。买$6。, 5$，6$ or $HOME 和$PATH."""
    content, following = match[1], scan.text[match.end() : match.end() + 1]
    is_tight = content == content.strip() and content[0] not in "，。、；！？）"
    is_math = _TEX.search(content) or (is_tight and not (following.isascii() and following.isalpha()))
    if is_math and ("\n" not in content or not _SENTENCE_END.search(content)):
        return scan.hide(*match.span(), Mark.OBJECT)
    if "\n" not in content:
        scan.prose.doubt(*match.span())  # some renderers take $ x $ too
    return None


def closed_bracket(scan: Scan, opening: Match) -> Match | None:
    return scan.find(r"\\\)" if opening[0] == r"\(" else r"\\\]", opening.end(), scan.paragraph_end(opening.end()))


@part(r"\\[(\[]")
def bracketed_math(scan: Scan, opening: Match) -> int | None:
    r"""\(x\) and \[ x \]. In Markdown, \[文字\] only escapes its brackets."""
    if not (closing := closed_bracket(scan, opening)):
        return None
    content = scan.text[opening.end() : closing.start()]
    if content[:1].isspace() or _TEX.search(content) or not HAS_HAN.search(content):
        return scan.hide(opening.start(), closing.end(), Mark.OBJECT)
    scan.prose.doubt(opening.start(), closing.end())
    return None


@part(r"\\begin\{([a-zA-Z]++\*?)\}")
def math_environment(scan: Scan, opening: Match) -> int | None:
    r"""\begin{align} x \end{align}"""
    closing = scan.find(re.escape(rf"\end{{{opening[1]}}}"), opening.end())
    return scan.hide(opening.start(), closing.end(), Mark.OBJECT) if closing else None


MATH = (bracketed_math, math_environment, skipped(r"\\[\\$]"), display_math, inline_math)
