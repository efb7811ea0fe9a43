"""Finds the paragraphs of a reStructuredText document, which nests by indentation."""

import re
from typing import NamedTuple

from ..builder import Prose
from ..sentence import Editing
from . import directives

_LINE = re.compile(r"^([ \t]*+)(.*)", re.MULTILINE)
_ADORNMENT = re.compile(r"(?!::$)([!-/:-@\[-`{-~])\1++$")  # ====
_ENUMERATOR = r"(?:\d++|#|[A-Za-z]|[ivxlcdm]++|[IVXLCDM]++)"
_ITEM = re.compile(rf"(?:[-*+•‣⁃|]|{_ENUMERATOR}[.)]|\({_ENUMERATOR}\))(?:[ \t]++|$)", re.ASCII)  # -, 1., (a), |
_FIELD = re.compile(r":(?![: ])(?:[^:\\`]|\\.|:(?![ `]|$))++:(?:[ \t]++|$)")  # :name:
_OPTION = re.compile(r"(?:--?|/)[A-Za-z0-9](?:[!-~]| (?! ))*+(?:  ++|$)")  # -a FILE, --all
_FOOTNOTE = re.compile(r"\.\.[ \t]++\[[^][\s]++\](?:[ \t]++|$)")  # .. [1]
_DIRECTIVE = re.compile(r"\.\.[ \t]++(?:\|[^|]++\| ++)?((?:[\w.+-]|:(?!:))++) ?::(?:[ \t]++|$)")  # .. note::
_COMMENT = re.compile(r"(?:\.\.|__)(?:[ \t]|$)")  # targets too
_GRID = re.compile(r"\+-[-+]++$")
_COLUMNS = re.compile(r"=++(?: ++=++)++$")
_CELL = re.compile(r"[^\s|]++(?: [^\s|]++)*+")
_CODE_IN_TABLE = re.compile(r"::|>>>|\.\. ")


class Paragraph(NamedTuple):
    start: int
    end: int
    editing: Editing = Editing.FREE


class _Line(NamedTuple):
    text: str  # without white space at either end
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int, indent: int) -> "_Line":
        return _Line(self.text[length:], self.start + length, indent)


def find_paragraphs(prose: Prose) -> list[Paragraph]:
    finder = _Finder(prose)
    finder.body([_Line(m[2].rstrip(), m.start(2), len(m[1].expandtabs())) for m in _LINE.finditer(prose.source)], 0)
    return finder.paragraphs


def _indented(lines: list[_Line], at: int, least: int) -> int:
    """The index after the lines that are blank, or indented by at least so much."""
    while at < len(lines) and (not lines[at].text or lines[at].indent >= least):
        at += 1
    return at


def _unbroken(lines: list[_Line], at: int, indent: int | None = None) -> int:
    """The index of the next blank line, or of the next one with another indent."""
    while at < len(lines) and lines[at].text and indent in (None, lines[at].indent):
        at += 1
    return at


def _margin(lines: list[_Line], default: int = 0) -> int:
    return min((line.indent for line in lines if line.text), default=default)


class _Finder:
    """Each method that takes `lines` and `at` reads one element, and returns the index of the line after it."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self.paragraphs: list[Paragraph] = []

    def _doubt(self, lines: list[_Line]) -> None:
        if lines:
            self._prose.doubt(lines[0].start, lines[-1].end)

    def body(self, lines: list[_Line], margin: int | None = None) -> None:
        at, margin = 0, _margin(lines) if margin is None else margin
        while at < len(lines):
            if not lines[at].text:
                at += 1
            elif lines[at].indent > margin:  # a quotation, or code that lacks its ::
                quote = lines[at : (at := _indented(lines, at, margin + 1))]
                self._doubt(quote)
                self.body(quote)
            else:
                at = self._element(lines, at)

    def _element(self, lines: list[_Line], at: int) -> int:
        line = lines[at]
        if marker := _ITEM.match(line.text):
            indent = line.indent + marker.end()
            end = _indented(lines, at + 1, indent if line.text[marker.end() :] else line.indent + 1)
            self.body([line.after(marker.end(), indent), *lines[at + 1 : end]])
            return end
        if line.text.startswith(">>>"):
            return _unbroken(lines, at)
        if _GRID.match(line.text) or _COLUMNS.match(line.text):
            return self._table(lines, at)
        if _ADORNMENT.match(line.text) and line.text != "..":
            is_overline = at + 2 < len(lines) and lines[at + 1].text and lines[at + 2].text == line.text
            return self._title(lines, at + 1) if is_overline else at + 1
        if any(pattern.match(line.text) for pattern in (_COMMENT, _FIELD, _OPTION)):
            return self._marked(lines, at)
        following = lines[at + 1] if at + 1 < len(lines) else None
        is_underlined = following and following.indent == line.indent and _ADORNMENT.match(following.text)
        return self._title(lines, at) if is_underlined else self._paragraph(lines, at)

    def _title(self, lines: list[_Line], at: int) -> int:
        self._doubt([lines[at]])
        self.paragraphs.append(Paragraph(lines[at].start, lines[at].end, Editing.SAME_WIDTH))
        return at + 2

    def _paragraph(self, lines: list[_Line], at: int) -> int:
        first, end = lines[at], _unbroken(lines, at, lines[at].indent)
        last, after = lines[end - 1], _indented(lines, end, first.indent + 1)
        has_code = last.text.endswith("::")
        self.paragraphs.append(Paragraph(first.start, last.end - 2 * has_code))
        if has_code and any(line.text for line in lines[end:after]):
            return after
        if has_code and after < len(lines):  # code that is not indented is quoted by a mark on each line
            block = lines[after : _unbroken(lines, after)]
            if _ADORNMENT.match(block[0].text[0] * 3) and all(line.text[0] == block[0].text[0] for line in block):
                return after + len(block)
            self._doubt(block)
        elif end == at + 1 and end < after and lines[end].text:  # a term, which may be linked to, and its definition
            self._doubt([first])
            self.body(lines[end:after])
            return after
        return end

    def _table(self, lines: list[_Line], at: int) -> int:
        """Each line of a cell is read by itself."""
        end = _unbroken(lines, at)
        if _COLUMNS.match(lines[at].text):  # this kind may hold blank lines, and ends with a border
            while end < len(lines) and (end == at + 1 or not _COLUMNS.match(lines[end - 1].text)):
                end = _unbroken(lines, end + 1)
        span = lines[at].start, lines[end - 1].end
        if _CODE_IN_TABLE.search(self._prose.source, *span) or any(line.text.count("``") % 2 for line in lines[at:end]):
            self._doubt(lines[at:end])
        cells = _CELL.finditer(self._prose.source, *span)
        self.paragraphs += (Paragraph(*cell.span(), Editing.SAME_WIDTH) for cell in cells)
        return end

    def _marked(self, lines: list[_Line], at: int) -> int:
        """A marker, with all that is indented under it."""
        line, end = lines[at], _indented(lines, at + 1, lines[at].indent + 1)
        if line.text == ".." and at + 1 < len(lines) and not lines[at + 1].text:
            return at + 1
        markers = (pattern.match(line.text) for pattern in (_DIRECTIVE, _FOOTNOTE, _FIELD, _OPTION))
        if not (marker := next(filter(None, markers), None)):
            self._prose.comments.append((line.start, lines[end - 1].end))
            return end
        rest = lines[at + 1 : end]
        # In `.. note:: 例子::`, all that follows may be the code.
        indent = min(_margin(rest), line.indent + 3) if line.text[marker.end() :].endswith("::") else _margin(rest)
        block = [line.after(marker.end(), indent), *rest]
        if marker.re is _DIRECTIVE:
            self._directive(marker[1].rpartition(":")[2].lower(), block)
        else:
            self.body(block)
        return end

    def _directive(self, name: str, block: list[_Line]) -> None:
        head = _unbroken(block, 1)
        options = next((n for n in range(head) if _FIELD.match(block[n].text)), head)
        for line in block[options:head]:
            if line.text.startswith(directives.PROSE_OPTIONS):
                self._doubt([line])
                self.paragraphs.append(Paragraph(line.start + line.text.index(":", 1) + 1, line.end))
        if name in directives.CODE:
            return
        if name in directives.TITLED:
            self._doubt(block[:options])
        elif name in directives.WITH_ARGUMENT:
            options = 0
        elif name not in directives.ADMONITIONS:
            self._doubt(block)
        self.body(block[:options] + block[head:])
