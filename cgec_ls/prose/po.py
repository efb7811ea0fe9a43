"""gettext catalogues: the translations, and nothing else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial

from ..text.spans import Span
from .builder import Prose
from .directives import Directive, find_directives
from .embedded import Embedded, unescaped
from .placeholders import PLACEHOLDERS
from .plain import add_lines, read_unknown
from .scan import Scan, doubted

_TOKEN = re.compile(
    r"(?P<comment>#.*)|(?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*+\[\s*+\d++\s*+\])?)"
    r'|"(?P<string>(?:[^"\\\n]++|\\.)*+)(?P<closed>")?|(?P<stray>[^\s"][^"\n]*+)'
)
# `msgcat --escape` writes a character as its bytes in octal.
_ESCAPE = re.compile(r"\\3[0-7]{2}(?:\\2[0-7]{2})++|\\[0-7]{1,3}|\\x[0-9a-fA-F]++|\\r\\n|\\[ -~]")
_NAMED_ESCAPES = {r"\n": "\n", r"\r\n": "\n", r"\r": "\n", r"\t": "\t", r"\"": '"', "\\\\": "\\"}
_ENDS_AS_SENTENCE = re.compile(r"(?<!\.)[.!?。！？](?:\\n|[ )]|\\\")*+\Z")
_HALF_WIDTH = doubted(r"[ -/:-@\[-`{-~]")


@dataclass
class _Entry:
    comments: list[Span] = field(default_factory=list)
    strings: dict[str, list[Span]] = field(default_factory=dict)  # the pieces that follow each keyword
    strays: list[Span] = field(default_factory=list)
    is_well_formed: bool = True
    start: int = 0
    end: int = 0


def _entries(source: str) -> Iterator[_Entry]:
    entry, keyword = _Entry(), ""
    for token in _TOKEN.finditer(source):
        opens = token["comment"] or token["keyword"] in ("msgctxt", "msgid")
        if (opens and keyword.startswith("msgstr")) or token["keyword"] in entry.strings:
            yield entry
            entry, keyword = _Entry(start=token.start()), ""
        entry.end = token.end()
        if token["comment"]:
            entry.comments.append(token.span())
        elif token["keyword"]:
            entry.strings[keyword := token["keyword"]] = []
        elif token["stray"] or not keyword:
            entry.strays.append(token.span())
            entry.is_well_formed = False
        else:
            entry.strings[keyword].append(token.span("string"))
            entry.is_well_formed &= bool(token["closed"])
    yield entry


def read_po(prose: Prose) -> None:
    source = prose.source
    for entry in _entries(source):
        _read_directives(prose, entry)
        original = "".join(source[start:end] for start, end in entry.strings.get("msgid", ()))
        if not entry.is_well_formed or "msgid" not in entry.strings:
            prose.doubt(entry.start, entry.end)
        elif not original and "msgctxt" not in entry.strings:
            continue  # the header
        read = partial(_read_message, is_sentence=bool(_ENDS_AS_SENTENCE.search(original[-20:])))
        for keyword, spans in entry.strings.items():
            if keyword.startswith("msgstr"):
                Embedded(run for span in spans for run in unescaped(source, span, _ESCAPE, _meaning)).read(prose, read)
        for start, end in entry.strays:
            Embedded([(start, end, source[start:end])]).read(prose, read_unknown)


def _read_directives(prose: Prose, entry: _Entry) -> None:
    """Comments stand above an entry, so one that is for a line is for all of the entry."""
    for start, end in entry.comments:
        for directive in find_directives(comment := prose.source[start:end], [(0, len(comment))]):
            span = (entry.start, entry.end) if directive.is_for_a_line else (start, end)
            prose.directives.append(Directive(*span, directive.name))


@lru_cache(maxsize=8192)
def _meaning(escape: str) -> str:
    """U+FFFD for one that is no text."""
    if escape[1] in "0123" and (codes := [int(code, 8) for code in escape.split("\\")[1:]]):
        text = bytes(codes).decode(errors="replace")
        return text if len(text) == 1 else "\ufffd"
    return _NAMED_ESCAPES.get(escape, "\ufffd")


def _read_message(prose: Prose, *, is_sentence: bool) -> None:
    """Unless its original is a sentence, a program may go by its half-width marks: 是,否 or 文本;编辑器;"""
    Scan(prose).run(PLACEHOLDERS if is_sentence else (_HALF_WIDTH, *PLACEHOLDERS))
    add_lines(prose, (line.span() for line in re.finditer("(?m)^.*$", prose.source)))
