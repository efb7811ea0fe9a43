"""Inline marks and single lines that dialects add to CommonMark."""

import re

from ..builder import Mark
from ..scan import ESCAPE, Match, Scan, comment, doubted, hidden, part

# CommonMark's tag, with the attributes of Vue: @click, #slot. In a<b 且 c>d there is none.
_SPACE = r"[ \t]*+(?:\n[ \t]*+)?"
_ATTRIBUTE = rf"""[-\w:.@#\[\]\x01-\x03]++(?:{_SPACE}={_SPACE}(?:"[^"]*+"|'[^']*+'|[^\s"'=<>`]++))?"""
_TAG_OR_BRACKET = re.compile(rf"\\.|</?[A-Za-z][\w.-]*+(?:{_SPACE}{_ATTRIBUTE})*+{_SPACE}/?>|(<)", re.ASCII)
_LINE = r"^[ \t>]*+"


@part(r"^((?:[ \t>]|[-*+][ \t]|\d++[.)][ \t])*+)[^\s\x00\x03].*+\n(?=([ \t>]*+)[^\s\x00\x03])")
def indented_line(scan: Scan, match: Match) -> None:
    """A line that is indented as code, with no blank line before it. Parsers differ on it after a table."""
    if len(match[2].expandtabs(4)) - len(match[1].expandtabs(4)) >= 4:
        scan.prose.doubt(match.end(), scan.paragraph_end(match.end()))


PARTS = (
    indented_line,
    ESCAPE,
    comment(r"%%[^\n%]*+%%"),  # Obsidian
    comment(r"^\[(?://|comment)\]:.*"),  # [//]: # (注释)
    comment(r"^%(?= *+cgec-ls).*"),
    doubted(r"^% .*"),  # a comment in MyST, and text elsewhere
    hidden(r"!?\[\[[^][\n]*+\]\](?![(\[])", Mark.OBJECT),  # [[笔记]]
    hidden(r"\[(?:\^|-?@)[^][\n]++\](?!\()", Mark.GAP),  # [^1], [@key]
    hidden(r"\[![A-Za-z]++\][-+]?", Mark.SPLIT),  # > [!NOTE]
    hidden(r"\{[\w:-]++\}(?=\x00)", Mark.GAP),  # MyST's {ref}`label`
    hidden(r"^\([^()\s]++\)=[ \t]*+$", Mark.SPLIT),  # MyST's (label)=
    hidden(r"(?:(?<=^)|(?<=[ \t]))(?:<<<|--8<--) .*", Mark.SPLIT),  # VitePress and MkDocs include a file
    hidden(r"^\*\[[^][\n]++\]:", Mark.SPLIT),  # *[HTML]: 缩写
    # CommonMark leaves **好，**的 as it is, and Chinese sites do not.
    hidden(r"(?<=[^\s*~=^])(\*\*|~~|==|\^\^)(?![*~=^])|(?<![*~=^])(\*\*|~~|==|\^\^)(?=[^\s*~=^])", Mark.GAP),
    doubted(r"\[[^][\n]++\](?!\(|\[[^]])"),  # [文字] may be defined in another file
    hidden(r"(?<=\])\([^()\s]*+[ \t]*+$(?!\n[ \t>]*+[^\s>])", Mark.GAP),  # [文字](a target that is half typed
    doubted(r"\]\([^()\n]*+|\[\[[^][\n]*+"),  # [文字](a target with a space in it)
    doubted(rf"{_LINE}(?:#++[^\s#]|\[[^][\n]++\]:).*"),  # #标题, or a link's definition with no blank line before it
    doubted(r"(?<!\S)#[^\s#，。！？]++"),  # Obsidian's #标签
    doubted(r"<[A-Za-z][^<>]{0,500}+>"),  # a tag that CommonMark does not accept
)


def tags_only(text: str) -> str:
    """With no < but those of tags."""
    return _TAG_OR_BRACKET.sub(lambda match: " " * len(match[0]) if match[0][0] == "\\" or match[1] else match[0], text)
