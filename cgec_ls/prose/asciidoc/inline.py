"""AsciiDoc's inline markup. It is read once the blocks are, so a paragraph ends at a split.

The scan's tags are the asides: the text of footnotes and of pictures.
"""

import re

from ..builder import HAS_HAN, Mark
from ..scan import Match, Scan, Tag, doubted, hidden, part, skipped

_SCHEME = r"(?:https?|file|ftp|irc)://"
_LINKS = frozenset("link xref http https file ftp irc".split())
_CODE = frozenset("pass stem latexmath asciimath kbd btn menu icon".split())
_UNSEEN = frozenset("anchor indexterm".split())
_CLOSING_BRACKET = r"(?<!\\)\]"
_ALT_TEXT = re.compile(r'"([^"]*+)"|([^,=]*+)(?!=)')


def _paragraph_end(scan: Scan, start: int) -> int:
    return split.start() if (split := scan.find(Mark.SPLIT, start)) else len(scan.text)


def _closing(scan: Scan, opening: Match, pattern: str) -> Match | None:
    """If there is none, the markup is half typed, and the rest of the paragraph is doubtful."""
    end = _paragraph_end(scan, opening.start())
    if not (closing := scan.find(pattern, opening.end(), end)):
        scan.prose.doubt(opening.start(), end)
    return closing


def _hide_around(scan: Scan, opening: Match, text_start: int, text_end: int, end: int) -> int:
    scan.hide(text_end, end, Mark.GAP)
    return scan.hide(opening.start(), text_start, Mark.GAP)


@part(r"\\(?:[a-z]++:|[`+*_#{\[<(|^~]++)")
def escape(scan: Scan, match: Match) -> int:
    r"""\*, \{name}. Where the markup that it turns off would have ended is not worked out."""
    if match[0][1] in "`+":
        scan.prose.doubt(match.start(), _paragraph_end(scan, match.start()))
    return scan.hide(*match.span(), Mark.OBJECT)


@part(r"\+\+\+|\$\$")
def passthrough(scan: Scan, opening: Match) -> int:
    """+++<b>a</b>+++"""
    closing = _closing(scan, opening, re.escape(opening[0]))
    return scan.hide(opening.start(), closing.end(), Mark.OBJECT) if closing else opening.end()


@part(r"\+\+?(?=[^\s+])|\+\+")
def literal_text(scan: Scan, opening: Match) -> int | None:
    """+{name}+ and ++a++. With Chinese in it, it may be two signs that only happen to pair: C++ 和 C++."""
    start = opening.start()
    if not (closing := scan.find(rf"(?<=\S){re.escape(opening[0])}", opening.end() + 1, _paragraph_end(scan, start))):
        return opening.end()
    if scan.find(HAS_HAN.pattern, start, closing.start()) or scan.text[start - 1 : start].isalnum():
        scan.prose.doubt(start, closing.end())
        return opening.end()
    return scan.hide(start, closing.end(), Mark.OBJECT)


@part(r"""(?<=["'])`(?=[^\s`])""")
def curved_quotes(scan: Scan, opening: Match) -> int | None:
    """The backticks of "`引文`", which is no code."""
    quote = scan.text[opening.start() - 1]
    closing = scan.find(f"`{quote}", opening.end(), _paragraph_end(scan, opening.start()))
    if not closing:
        return None
    scan.prose.doubt(opening.start(), closing.end())
    _hide_around(scan, opening, opening.end(), closing.start(), closing.start() + 1)
    return closing.end()


@part(r"``|`\+?")
def monospace(scan: Scan, opening: Match) -> int:
    """`code`, ``code`` and `+code+`. 用`code`表示 is meant as code too, though Asciidoctor wants spaces."""
    if closing := _closing(scan, opening, re.escape(opening[0][::-1])):
        edges = scan.text[opening.end()] + scan.text[closing.start() - 1]
        if opening[0] != "`" or not any(map(str.isspace, edges)):
            return scan.hide(opening.start(), closing.end(), Mark.OBJECT)
        scan.prose.doubt(opening.start(), _paragraph_end(scan, opening.start()))  # a stray one
    return opening.end()


@part(r"(?<![a-zA-Z])([a-z][a-z0-9]{1,19}):((?:[^\s\[\]:\x03]|:(?![a-z]*+:)){0,2000}+)\[")
def macro(scan: Scan, opening: Match) -> int | None:
    """name:target[text], of which https://a.org[文字] is one."""
    name, start = opening[1], opening.start()
    if not (closing := _closing(scan, opening, _CLOSING_BRACKET)):
        return opening.end()
    if opening[2].startswith("//") and re.search("[，。；]", opening[2]):  # 见 https://a.org，以及[1]
        scan.prose.doubt(start, closing.end())
        return None
    first, last = opening.end(), closing.start()
    if name in _CODE or name in _UNSEEN:
        return scan.hide(start, closing.end(), Mark.GAP if name in _UNSEEN else Mark.OBJECT)
    is_in_aside = scan.tags and start < scan.tags[-1].end
    if name == "image" and not is_in_aside:
        return _image(scan, start, first, last)
    if name == "footnote" and not is_in_aside:
        return _footnote(scan, opening, last)
    if name not in _LINKS or scan.find("=", first, last):  # with attributes, a comma ends the text
        scan.prose.doubt(start, closing.end())
    if name not in _LINKS and name != "mailto":
        scan.hide(last, closing.end(), Mark.OBJECT)
        return scan.hide(start, first, Mark.OBJECT) if opening[2].isascii() else first
    return _link(scan, opening, closing)


def _link(scan: Scan, opening: Match, closing: Match) -> int:
    """[文字], [文字^] or [文字,role=a]"""
    first, last = opening.end(), closing.start()
    if first == last:
        return scan.hide(opening.start(), closing.end(), Mark.OBJECT)
    attributes = scan.find(r",\s*+[a-z]++=", first, last)
    last = attributes.start() if attributes else last - (scan.text[last - 1] == "^")
    return _hide_around(scan, opening, first, last, closing.end())


def _image(scan: Scan, start: int, first: int, last: int) -> int:
    """image:a.png[说明,200]"""
    alt = _ALT_TEXT.match(scan.text, first, last)
    first, end = alt.span(alt.lastindex or 0) if alt else (last, last)
    scan.tags.append(Tag("image", first, end))
    scan.prose.doubt(first, end)
    scan.hide(start, first, Mark.OBJECT)
    return scan.hide(end, last + 1, Mark.GAP)


def _footnote(scan: Scan, opening: Match, last: int) -> int:
    """footnote:[文字]. Links are read first, so it ends at the first ] that is not theirs."""
    end = _paragraph_end(scan, opening.start())
    inner = scan.find(r"\[", opening.end(), last)
    while inner and (following := scan.find(_CLOSING_BRACKET, last + 1, end)):
        inner, last = scan.find(r"\[", last, following.start()), following.start()
    scan.tags.append(Tag("footnote", opening.end(), last))
    return _hide_around(scan, opening, opening.end(), last, last + 1)


@part(r"\{\w[\w-]*+\}([^\s\[\]\x03]{0,500}+)\[")
def link_by_attribute(scan: Scan, opening: Match) -> int | None:
    """{url}/a[文字]. What the attribute stands for is not known, nor how much of {name}的[文字] is a target."""
    if not (closing := _closing(scan, opening, _CLOSING_BRACKET)):
        return None
    scan.prose.doubt(opening.start(), closing.end())
    return _link(scan, opening, closing) if opening[1].isascii() else None


@part(r"<<(?=[\w#/.:{])")
def cross_reference(scan: Scan, opening: Match) -> int:
    """<<id,文字>>, or <<标题>>, whose text is its key."""
    if not (closing := _closing(scan, opening, ">>")):
        return opening.end()
    if comma := scan.find(r",\s*+", opening.end(), closing.start()):
        return _hide_around(scan, opening, comma.end(), *closing.span())
    return scan.hide(opening.start(), closing.end(), Mark.OBJECT)


@part(r"[*_#]++")
def emphasis(scan: Scan, match: Match) -> int:
    """*粗体*, __斜体__ and #高亮#, but not a_b or 2 * 3."""
    sides = scan.text[match.start() - 1 : match.start()] + scan.text[match.end() : match.end() + 1]
    is_text = len(sides) == 2 and (sides.isspace() or (sides.isascii() and sides.isalnum()))
    return match.end() if is_text else scan.hide(*match.span(), Mark.GAP)


PARTS = (
    escape,
    hidden(r"(?<= )\+[ \t]*+(?=\n|\x03|\Z)", Mark.SPLIT),  # a line break
    passthrough,
    literal_text,
    curved_quotes,
    monospace,
    hidden(r"(?<![a-zA-Z])menu:[^\[\n\x03:]{1,100}+\[[^][\x03]*+\]", Mark.OBJECT),  # menu:文件 夹[保存]
    doubted(r"(?<![a-zA-Z])(?:image|icon|xref):[^\[\n\x03:]*+"),  # a target with a space in it, or half typed
    macro,
    skipped(rf"{_SCHEME}[!-Z^_a-~]*+"),  # its _ and # are no markup
    cross_reference,
    hidden(r"\[\[\[?[^][\x03]++\]\]\]?|\(\(\([^()\x03]++\)\)\)", Mark.GAP),  # [[anchor]], (((an index's term)))
    hidden(r"\[[^][\x03\n]++\](?=[*_#`^~+])", Mark.GAP),  # [.role]#文字#
    link_by_attribute,
    hidden(r"\{(?:\w[\w-]*+|(?:set|counter2?):[^{}\n]++)\}", Mark.OBJECT),  # {attribute}
    doubted(r"\[[^][\x03]*+\]?|\{[^{}\x03]*+\}?|\(\([^()\x03]*+\)?\)?"),  # [文字], {% tag %}, ((a term that is shown))
    hidden(r"\((?:C|R|TM)\)|[-=]>|<[-=]|[~^]", Mark.OBJECT),  # (C), H~2~O
    emphasis,
)
