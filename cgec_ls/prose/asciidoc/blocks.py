"""AsciiDoc's blocks. What is not text is hidden, and each block ends in a split."""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from wcwidth import wcswidth

from ..builder import Mark
from ..scan import Scan
from .tables import read_cells

LONGEST_CHANGE = 2  # characters that the fixes of a short line may add or drop
LONGEST_ATTRIBUTES = 1000  # characters kept of the lines above a block
_DELIMITER = re.compile(r"--|([-.=*_+/])\1{3,}+|[|,:!]={3,}+|```(?!`).*")
_ATTRIBUTES = re.compile(r"""\[(?:(?:[\w.#%{,"'].*)?|\[[^][]*+\])\]""")
_MEANT_AS_TEXT = re.compile(r'\[[^]["]*+\].')  # [注意] 见 link:a[这里], which Asciidoctor takes for attributes
_STYLE = re.compile(r"""\[["']?([\w-]*+)(?![ \t]*+=)""")
_COMMENT = re.compile(r"//(?!/).*")
_PREPROCESSOR = re.compile(r"(?:ifdef|ifndef|endif)::[^\s\[]*+\[(?P<text>.*)\]|(?:ifeval|include)::[^\[]*+\[.*\]")
_MACRO = re.compile(r'[a-zA-Z][\w-]*+::(?![\s:])[^\[]*+\[(?P<text>[^]",=]*+(?!=)|"[^"]*+")?.*(?<=\])')
_ENTRY = re.compile(r":!?\w[^:]*+:(?:[ \t]++(?P<text>.*))?")
_BLOCK_TITLE = re.compile(r"\.(?P<text>\.?[^ \t.].*)")
_HEADING = re.compile(r"(?:={1,6}|#{1,6})[ \t]++(?P<text>.*)")
_UNDERLINE = re.compile(r"([-=~^+])\1++")
_RULE = re.compile(r"'{3,}+|<{3,}+| {0,3}([-*_])( *+)\1\2\1|\x03++")
_ITEM = re.compile(
    r"[ \t]*+(?:-|\*++|•)[ \t]++(?:\[[ x*]\] )?"  # * [x] 一项
    r"|[ \t]*+(?:\.++|\d++\.|[a-zA-Z]\.|[IVXivx]++\))[ \t]++"  # .. 一项, 1. 一项
    r"|<(?:\d++|\.)>[ \t]++"  # <1> a callout
)
_AFTER_TERM = re.compile(r"(?<=.)(?::{2,4}|;;)(?:[ \t]++|$)")
_ADMONITIONS = "NOTE TIP IMPORTANT WARNING CAUTION".split()
_LABEL = re.compile(rf"(?:{'|'.join(_ADMONITIONS)}):[ \t]++")
_VERBATIM_STYLES = frozenset("source listing literal".split())
_CODE_STYLES = _VERBATIM_STYLES | frozenset("pass stem latexmath asciimath comment".split())
# Any other is a quotation, or belongs to an extension that may do anything with its text, as plantuml does.
_PROSE_STYLES = frozenset(["", *_ADMONITIONS]) | frozenset(
    "normal example sidebar open abstract partintro horizontal qanda glossary square circle disc none no-bullet "
    "unstyled checklist arabic decimal loweralpha upperalpha lowerroman upperroman".split()
)


class Line(NamedTuple):
    start: int
    end: int  # after its line end
    text: str  # without the white space at its end


def lines_in(source: str, start: int, end: int) -> list[Line]:
    lines = []
    while start < end:
        stop = source.find("\n", start, end) + 1 or end
        lines.append(Line(start, stop, source[start:stop].rstrip(" \t\n")))
        start = stop
    return lines


class Blocks:
    """The lines of a document, or of a table's cell."""

    def __init__(self, scan: Scan, lines: list[Line]) -> None:
        self._scan, self._doubt, self._lines = scan, scan.prose.doubt, lines
        self._gaps = [*(at for at, line in enumerate(lines) if line.text in ("", "+")), len(lines)]
        self._delimiters: defaultdict[str, list[int]] = defaultdict(list)
        for at, line in enumerate(lines):
            if _DELIMITER.fullmatch(line.text):
                self._delimiters[line.text].append(at)

    def read_document(self) -> None:
        self._read(0, len(self._lines), has_sections=True)

    def _read(self, at: int, stop: int, *, has_sections: bool = False) -> None:
        attributes, is_first = "", has_sections
        in_list, is_attached = False, False  # attached: with no blank line since the last block, or with a +
        while at < stop:
            line = self._lines[at]
            if not line.text or (line.text == "+" and in_list):
                at, is_attached = self._hide_line(at), bool(line.text)
            elif _ATTRIBUTES.fullmatch(line.text):
                read = self._offer_line if _MEANT_AS_TEXT.match(line.text) else self._hide_line
                at, attributes = read(at), _merged(attributes, line.text)
            elif following := self._metadata(at, stop):
                at = following
            else:
                follows_item = in_list and (is_attached or line.text[0] in " \t")
                is_title_allowed = (has_sections and not follows_item) or _style(attributes) in ("discrete", "float")
                if is_title_allowed and (following := self._title(at, stop)):
                    at, in_list = self._header(following, stop) if is_first else following, False
                else:
                    in_list = follows_item or _is_item(line.text)
                    at = self._block(at, stop, attributes, in_list=in_list)
                attributes, is_attached, is_first = "", True, False

    def _span(self, at: int, stop: int) -> tuple[int, int]:
        return self._lines[at].start, self._lines[stop - 1].end

    def _hide(self, at: int, stop: int) -> int:
        self._scan.hide(*self._span(at, stop), Mark.SPLIT)
        return stop

    def _hide_line(self, at: int) -> int:
        return self._hide(at, at + 1)

    def _offer_line(self, at: int) -> int:
        self._doubt(*self._span(at, at + 1))
        self._split_after(self._lines[at])
        return at + 1

    def _split_after(self, line: Line) -> None:
        self._scan.hide(line.start + len(line.text), line.end, Mark.SPLIT)

    def _offer(self, at: int, form: re.Match[str]) -> int:
        """The line's group `text` is doubtful, and the rest is hidden."""
        line = self._lines[at]
        start, end = form.span("text") if form["text"] else (0, 0)
        self._scan.hide(line.start, line.start + start, Mark.SPLIT)
        self._scan.hide(line.start + end, line.end, Mark.SPLIT)
        self._doubt(line.start, line.end)
        return at + 1

    def _unseen(self, at: int) -> bool:
        """// a comment, or ifdef::a[]. Even a paragraph goes on across these."""
        line = self._lines[at]
        if _COMMENT.fullmatch(line.text):
            self._scan.hide_comment(line.start, line.end)
        elif form := _PREPROCESSOR.fullmatch(line.text):
            self._offer(at, form)
        else:
            return False
        return True

    def _metadata(self, at: int, stop: int) -> int | None:
        """A line that leaves the attributes above it to the block below: .标题, or :name: 值"""
        text = self._lines[at].text
        if self._unseen(at):
            return at + 1
        if form := _BLOCK_TITLE.fullmatch(text):
            return self._offer(at, form)
        if text.startswith("////") and _DELIMITER.fullmatch(text):
            return self._delimited(at, stop, "[comment]")
        if not (form := _ENTRY.fullmatch(text)):
            return None
        at = self._offer(at, form)
        while at < stop and self._lines[at].text and self._lines[at - 1].text.endswith((" \\", " +")):
            at = self._offer_line(at)
        return at

    def _title(self, at: int, stop: int) -> int | None:
        """== 标题, or a line with an underline of about its length."""
        text = self._lines[at].text
        if form := _HEADING.fullmatch(text):
            return self._offer(at, form)
        below = self._lines[at + 1].text if at + 1 < stop else ""
        if not _UNDERLINE.fullmatch(below) or _DELIMITER.fullmatch(text) or not any(map(str.isalnum, text)):
            return None
        if abs(len(text) - len(below)) > 1:
            if len(below) == len("----") or abs(wcswidth(text) - len(below)) > 1:
                if abs(len(text) - len(below)) <= 1 + LONGEST_CHANGE:  # a fix could make a title of it
                    self._doubt(*self._span(at, at + 1))
                return None
            if _DELIMITER.fullmatch(below):  # a title to AsciiDoc.py, which counts columns; a block to Asciidoctor
                self._doubt(*self._span(at, stop))
        self._doubt(*self._span(at, at + 1))
        return self._hide_line(at + 1)

    def _header(self, at: int, stop: int) -> int:
        """The author and the revision, which are the two lines under a document's title."""
        if not re.match(r"[=#][ \t]|=++$", self._lines[at - 1].text):
            return at
        for _ in range(2):
            while at < stop and (following := self._metadata(at, stop)):
                at = following
            if at < stop and self._lines[at].text:
                at = self._offer_line(at)
        return at

    def _block(self, at: int, stop: int, attributes: str, *, in_list: bool) -> int:
        text, style = self._lines[at].text, _style(attributes)
        if _DELIMITER.fullmatch(text):
            return self._delimited(at, stop, attributes)
        if style in _VERBATIM_STYLES:
            return self._hide(at, self._next_gap(at, stop))
        if style == "verse":
            self._doubt(*self._span(at, end := self._next_gap(at, stop)))
            self._split_after(self._lines[end - 1])
            return end
        if _RULE.fullmatch(text):
            return self._hide_line(at)
        if form := _MACRO.fullmatch(text):
            return self._offer(at, form)
        is_item = _is_item(text)
        end = self._paragraph_end(at, stop, in_list=in_list)
        if not is_item and (style in _CODE_STYLES or (text[0] in " \t" and style != "normal")):
            if in_list and end < (gap := self._next_gap(at, stop)):  # it may go on, as the kind of list decides
                self._doubt(*self._span(at, gap if gap == stop else self._next_gap(gap, stop)))
            return self._hide(at, end)
        if is_item:
            end = self._item(at, end, stop)
        elif label := _LABEL.match(text):
            self._scan.hide(self._lines[at].start, self._lines[at].start + label.end(), Mark.SPLIT)
        if style not in _PROSE_STYLES or text.startswith("> ") or _HEADING.match(text):
            self._doubt(*self._span(at, end))
        for n in range(at + 1, end):
            self._unseen(n)
        self._split_after(self._lines[end - 1])
        return end

    def _next_gap(self, at: int, stop: int) -> int:
        """The next line that is blank, or is a list's +."""
        return min(self._gaps[bisect_right(self._gaps, at)], stop)

    def _paragraph_end(self, at: int, stop: int, *, in_list: bool) -> int:
        for n in range(at + 1, stop):
            text = self._lines[n].text
            if text in ("", "+") or _DELIMITER.fullmatch(text) or _ATTRIBUTES.fullmatch(text):
                return n
            if in_list and _is_item(text):
                return n
        return stop

    def _item(self, at: int, end: int, stop: int) -> int:
        """* 一项, or 术语:: 说明. A term's text may follow a blank line, and be indented."""
        line = self._lines[at]
        if marker := _ITEM.match(line.text):
            self._scan.hide(line.start, line.start + marker.end(), Mark.SPLIT)
        elif marker := _AFTER_TERM.search(line.text):
            self._doubt(line.start, line.start + marker.start())
            self._scan.hide(line.start + marker.start(), line.start + marker.end(), Mark.SPLIT)
            if marker.end() == len(line.text) and end == at + 1:
                below = next((n for n in range(end, stop) if self._lines[n].text), stop)
                if below < stop and self._lines[below].text[0] in " \t" and not _is_item(self._lines[below].text):
                    return self._paragraph_end(below, stop, in_list=True)
        return end

    def _delimited(self, at: int, stop: int, attributes: str) -> int:
        """It ends at the next line that is the same as its first, whatever lies between."""
        opening, style = self._lines[at].text, _style(attributes)
        closings = self._delimiters["```" if opening[0] == "`" else opening]
        index = bisect_right(closings, at)
        end = min(closings[index], stop) if index < len(closings) else stop
        is_code = opening[0] in "-.+/`" if opening != "--" else style in _CODE_STYLES
        if end == stop:  # the line that is missing may be that of any earlier block of its kind
            self._doubt(*self._span(min([at, *closings[:1]]), stop))
        elif opening[0] == "_" or (not is_code and style not in _PROSE_STYLES):
            self._doubt(*self._span(at, end))
        if is_code and end == stop:  # it is half typed, and what follows its first paragraph is most likely prose
            return self._hide(at, self._next_gap(at, stop))
        if is_code:
            if style == "comment":
                self._scan.prose.comments.append(self._span(at, end))
            return self._hide(at, end + 1)
        self._hide_line(at)
        if opening[0] in "|,:!":
            self._table(self._lines[at].end, self._lines[end - 1].end, opening, attributes)
        elif style != "verse":
            self._read(at + 1, end)
        return self._hide_line(end) if end < stop else stop

    def _table(self, start: int, end: int, opening: str, attributes: str) -> None:
        for first, last in read_cells(self._scan, start, end, opening[0], attributes):
            Blocks(self._scan, lines_in(self._scan.text, first, last)).read_document()


def _is_item(text: str) -> bool:
    return bool(_ITEM.match(text) or (_AFTER_TERM.search(text) and not _COMMENT.match(text)))


def _style(attributes: str) -> str:
    """The first positional attribute, without its #id, .role and %option."""
    return found[1] if (found := _STYLE.match(attributes)) else ""


def _merged(above: str, line: str) -> str:
    """The line that gives the style comes first."""
    return f"{line}{above[:LONGEST_ATTRIBUTES]}" if _style(line) else f"{above[:LONGEST_ATTRIBUTES]}{line}"
