"""A page's metadata, of which only a few values are prose."""

import re

from ..builder import Mark, Prose
from ..plain import add_lines

_BODY = r"(?:.*+\n)*?"
_KEY = r"[A-Za-z_][\w-]*+:(?!\S)"
_FORMS = (
    rf"---[ \t]*+\n(?=(?:\s*+#.*+)*+\s*+(?:[^\s:，。]++[ \t]*+:|\{{)){_BODY}(?:---|\.\.\.)",  # YAML
    rf"\+\+\+[ \t]*+\n{_BODY}\+\+\+",  # TOML
    rf'(?:;;;[ \t]*+\n|(?="[^"\n]++"[ \t]*+:)){_BODY};;;',  # Hexo's JSON
    r'\{(?=\s*+")(?:.*\}|.*+\n' + _BODY + r"\})",  # Hugo's JSON
    rf"(?=[a-z]){_KEY}.*+\n(?:(?:{_KEY}|[ \t#]|- ).*+\n|\n(?=\s*+(?:{_KEY}|---)))*+---",  # Hexo's YAML, unopened
    rf"(?i:title|date|slug|authors?|tags|category):.*+(?:\n(?:{_KEY}|[ \t]++\S).*+)++",  # Pelican and MultiMarkdown
)
_FRONT_MATTER = re.compile(rf"(?:{'|'.join(_FORMS)})[ \t]*+$", re.MULTILINE)
_PROSE_KEY = re.compile(
    r"""(?<![\w-])(?i:title|subtitle|description|summary|excerpt|abstract|tagline|details)"?[ \t]*+[:=][ \t]*+"""
)
_QUOTED = re.compile(r""""{3}((?s:.*?))"{3}|'{3}((?s:.*?))'{3}|"((?:[^"\\]|\\.)*+)"|'((?:[^']|'')*+)\'""")
_LINE = re.compile(r"[>|][-+]?[ \t]*+$|[ \t]*+(.*?)(?:(?<=\s)#.*)?$", re.MULTILINE)


def read_front_matter(prose: Prose) -> None:
    """Its values are never fixed unasked: a page's address is often made from its title."""
    if not (matter := _FRONT_MATTER.match(prose.source)):
        return
    source, done = matter[0], 0
    while key := _PROSE_KEY.search(source, done):
        if quoted := _QUOTED.match(source, key.end()):
            prose.text(*quoted.span(quoted.lastindex or 0))
            done = quoted.end()
        else:
            done = _read_unquoted(prose, source, key)
        prose.split()
    prose.doubt(0, len(source))
    prose.comments += [match.span() for match in re.finditer("^#.*", source, re.MULTILINE)]
    prose.hide([(0, len(source), Mark.SPLIT)])


def _read_unquoted(prose: Prose, source: str, key: re.Match[str]) -> int:
    """A YAML value goes on in the lines that are indented further than its key."""
    indent = " " * (key.start() - source.rfind("\n", 0, key.start()))
    lines, at = [], key.end()
    while line := _LINE.match(source, at):
        lines += [line.span(1)] if line[1] else []
        at = line.end() + 1
        if at >= len(source) or not source.startswith((indent, "\n"), at):
            break
    add_lines(prose, lines)
    return at
