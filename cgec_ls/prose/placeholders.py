"""What a program reads in a message that it shows: placeholders, accelerators and markup.

A catalogue's flags do not name every syntax in it, so all of them are looked for at once.
"""

import re

from .builder import HAS_HAN, Mark
from .scan import Match, Part, Scan, doubted, hidden, part

_ICU_CHOICE = re.compile(r"\{\s*+\w++\s*+,\s*+(?:plural|select|selectordinal|choice)\s*+,")


def _objects(*patterns: str) -> Part:
    return hidden("|".join(patterns), Mark.OBJECT)


_PRINTF = _objects(
    r"%%|%(?:\([^()\n]*+\)|\{[^{}\n]*+\}|<\w++>)(?:[-+#\d.]*+[a-zA-Z])?",  # %(名字)s, %{name}, %<PRIu64>
    r"(?a:%\w++%(?![\w(]))",  # %NAME%, %1%
    r"(?a:%[-+#'*^$:.\d]{0,20}+(?:<\w++>|\w++|[@<>])|% [\d.]*+[a-z]\b)",  # %1$-5.2lf, %Y, %@, % d
    r"%\d*+",  # Qt's %1; and a fix beside a lone sign could make a placeholder of it
)
_VARIABLES = _objects(
    r"\$\([^()\n]*+\)|(?a:\$\w++\$?|\$[$@*#?!]|\$(?=\{))",  # $(name), $1, $NAME$
    r"(?a:@\w++@?|(?<![\w:])[:!][a-z]\w++)",  # Drupal's @name and !name, Laravel's :name
    r"\[(?:_\d++|(?:quant|numf|\*|#),[^][\n]*+)\]",  # Maketext's [_1]
    r"(?a:&#?\w++;)",  # &amp;
    r"[\x1b\ufffd]\[[\d;]*+[a-zA-Z]|[\x0b-\x1f\x7f\ufffd]",  # a terminal's colours, and other controls
    r"\\(?:f[A-Z]|f?\(..|[a-zA-Z]++|[!-~]?)",  # the escapes of roff, TeX and the like
)
_ACCELERATORS = _objects(
    r"[(（][_&~][!-~][)）]",  # 打开(_O)
    r"(?a:[_&][a-zA-Z\d]\w*+)",  # _File, E&xit
    r"(?a:~[@:]{0,2}[a-zA-Z%&~]\w*+)",  # LibreOffice's ~File, Lisp's ~a
)
_CODE = _objects(
    r"<(code|tt|kbd|samp|literal|command|filename|option)\b[^<>]*+>[^<]*+</\1>",
    r"(?<![A-Za-z])[CEFL]<[^<>]*+>",  # POD's C<code>
    r"(?a:(?<![\w-])--?[a-zA-Z][\w-]*+=?)",  # --width=
    r"::(?=\s*+\Z)",  # a literal block follows, in Sphinx
)


@part(r"\{")
def braces(scan: Scan, opening: Match) -> int:
    """{名字}, {0:>{width}} or {{ name }}. In ICU's {n, plural, other {# 个文件}} some is prose."""
    start = opening.start()
    if not (end := scan.brace_ends.get(start)):
        scan.prose.doubt(start, len(scan.text))
        return opening.end()
    if _ICU_CHOICE.match(scan.text, start) or scan.find("[，。！？]", start, end):
        scan.prose.doubt(start, end)
        for brace in re.finditer(r"\{\w*+\}|[{}]", scan.text[start:end], re.ASCII):
            scan.hide(start + brace.start(), start + brace.end(), Mark.OBJECT if brace[0][1:] else Mark.SPLIT)
        return end
    return scan.hide(start, end, Mark.OBJECT)


@part(r"(?::[a-z:+-]{1,40}:)?(?<!`)(``?+)([^`]++)\1(_{0,2})")
def backticks(scan: Scan, match: Match) -> int | None:
    """``code``, :func:`name`, or `文字 <target>`_. Not two quotations in the old style of GNU: `甲' 和 `乙'."""
    if match[1] == "`" and "'" in match[2] and match[2].count("'") % 2:
        return None
    text, has_target, _ = match[2].partition("<")
    if match[1] == "`" and (has_target or match[3]) and HAS_HAN.search(text):
        scan.prose.doubt(*match.span())
        scan.hide(match.start(), match.start(2), Mark.GAP)
        return scan.hide(match.start(2) + len(text.rstrip()), match.end(), Mark.GAP)
    return scan.hide(*match.span(), Mark.OBJECT)


@part(r"[_&~$@](?=[^\W_])(?![a-zA-Z0-9])")
def sign_before_chinese(scan: Scan, sign: Match) -> int:
    """&文件, where the key is a character; or $名字, where it is not known how far the name goes."""
    after = scan.find(r"\W|\Z", sign.end()) if sign[0] in "$@" else None
    scan.prose.doubt(sign.start(), after.start() if after else sign.end() + 1)
    return scan.hide(*sign.span(), Mark.OBJECT)


PLACEHOLDERS = (
    _PRINTF,
    _CODE,
    backticks,
    _VARIABLES,
    _ACCELERATORS,
    braces,
    sign_before_chinese,
    hidden(r"(?i)</?(?:br|p|li|div)\b[^<>]*+>", Mark.SPLIT),
    hidden(r"""(?a)</?[a-zA-Z\d][\w:-]*+(?:\s[^<>=]*+=[^<>]*+|\s*+/)?>|\*\*|(?<=\])\([^()\s]++\)""", Mark.GAP),
    doubted(r"<[^<>]*+>?|\[[^][]*+\]?|`[^`']*+[`']?|%[^%\s]++%"),  # <文件>, [选项], %名字%
    doubted(r"(?<![\w|=])\w*+[|=][\w|=]*+|(?<==)\w++|[]*_^#$&@~>]"),  # 是|否, --width=宽度
    hidden(r"[ ]{2,}+|\t", Mark.SPLIT),  # columns, as in a command's help
)
