"""A copy of a Word document, with tracked changes and comments added (ECMA-376 Part 1, 17.13)."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import BinaryIO, NamedTuple

from lxml import etree

from ..errors import CheckError
from ..text.edits import Edit
from .new_word import WORD_TYPE, storable
from .package import Element, Package, local_name, opened
from .runs import Markup, cut, is_editable, isolate, with_revisions
from .word import Piece, main_part, pieces_of, stories_of

AUTHOR = "cgec-ls"
MOST_COMMENTS = 32_767  # Word opens no file with more
_NOTES = ("footnote", "endnote")


class Mark(NamedTuple):
    """A comment on the code points `start:end`, of which there is at least one."""

    start: int
    end: int
    comment: Sequence[str]  # its paragraphs
    edit: Edit | None = None  # of those very code points, or an addition at either end of them


def marked(file: BinaryIO, text: str, marks: Sequence[Mark]) -> bytes:
    """`text` is what the marks count in. An edit that cannot be tracked is left to its comment."""
    with opened(file) as package:
        pieces = pieces_of(stories_of(package))
        if "".join(piece.text for piece in pieces) != text:
            raise CheckError("it changed while it was being checked")
        if marks:
            _Marker(package).add(pieces, marks)
        return package.saved()


class _Marker:
    def __init__(self, package: Package) -> None:
        self._package, stories = package, stories_of(package)
        self._body, self._comments = stories[0], _comments_of(package)
        self._markup = Markup([*stories, self._comments])

    def add(self, pieces: list[Piece], marks: Sequence[Mark]) -> None:
        if len(self._comments) + len(marks) > MOST_COMMENTS:
            raise CheckError(f"Word cannot open more than {MOST_COMMENTS:,} comments; split the document")
        pieces = cut(pieces, (offset for mark in marks for offset in (mark.start, mark.end)), self._markup)
        starts = list(accumulate((len(piece.text) for piece in pieces), initial=0))
        spans = [pieces[bisect_right(starts, mark.start) - 1 : bisect_left(starts, mark.end)] for mark in marks]
        editable: list[Element] = [piece.element for span in spans for piece in span if is_editable(piece)]
        isolate(editable, self._markup)
        self._package.note_changes([self._body, self._comments, *map(_root, editable)])
        for mark, span in zip(marks, spans, strict=True):
            self._comment([piece for piece in span if piece.element is not None], mark.comment)
        # After all the comments, so that a change lies within the range of its own.
        for mark, span in zip(marks, spans, strict=True):
            if mark.edit and all(map(is_editable, span)):
                self._track(span, mark.edit, is_before=mark.edit.end == mark.start)

    def _comment(self, span: list[Piece], paragraphs: Sequence[str]) -> None:
        markup, new, identifier = self._markup, self._markup.new, next(self._markup.identifiers)
        opening = span[0].element if span[0].opening is None else span[0].opening
        first, last = self._in_body(opening), self._in_body(span[-1].element)
        first.addprevious(new("commentRangeStart", id=identifier))
        last.addnext(new("r", new("commentReference", id=identifier)))
        last.addnext(new("commentRangeEnd", id=identifier))
        lines = [new("p", new("r", markup.text(storable(paragraph)))) for paragraph in paragraphs]
        lines[0].insert(0, new("r", new("annotationRef")))
        self._comments.append(new("comment", *lines, id=identifier, author=AUTHOR, initials=AUTHOR))

    def _track(self, span: list[Piece], edit: Edit, is_before: bool) -> None:
        texts: list[Element] = [piece.element for piece in span]
        runs, new = [text.getparent() for text in texts], edit.replacement
        if edit.start == edit.end:
            beside = with_revisions(run := runs[0] if is_before else runs[-1])
            (beside.addprevious if is_before else beside.addnext)(self._addition([run], [new]))
            return
        if new:
            # Character for character, each part keeps the formatting of what it replaces.
            ends = list(accumulate(len(piece.text) for piece in span)) if len(new) == edit.end - edit.start else []
            parts = [new[start:end] for start, end in zip([0, *ends], ends, strict=False)] or [new]
            with_revisions(runs[-1]).addnext(self._addition(runs, parts))
        for text, run in zip(texts, runs, strict=True):
            run.addprevious(deletion := self._revision("del"))
            deletion.append(run)
            if local_name(text) == "t":
                text.tag = f"{self._markup.word}delText"

    def _addition(self, models: list[Element], parts: list[str]) -> Element:
        addition = self._revision("ins")
        for model, part in zip(models, parts, strict=False):
            addition.append(run := self._markup.empty_copy(model))
            etree.strip_elements(run, *(self._markup.word + name for name in ("rPrChange", "ins", "moveTo")))
            run.append(self._markup.text(part))
        return addition

    def _revision(self, name: str) -> Element:
        return self._markup.new(name, id=next(self._markup.identifiers), author=AUTHOR)

    def _in_body(self, element: Element) -> Element:
        """Word ignores a comment's range in a text box, a note, a header or a footer ([MS-OI29500] 2.1.315)."""
        ancestors = list(element.iterancestors())
        if ancestors[-1] is not self._body:
            note = local_name(ancestors[-2]), ancestors[-2].get(f"{self._markup.word}id")
            return self._in_body(self._references[note]) if note in self._references else self._top
        runs = (outer for outer in reversed(ancestors) if local_name(outer) in ("r", "oMathPara"))
        return with_revisions(next(runs, element))

    @cached_property
    def _references(self) -> dict[tuple[str, str], Element]:
        word = self._markup.word
        return {(note, e.get(f"{word}id")): e for note in _NOTES for e in self._body.iter(f"{word}{note}Reference")}

    @cached_property
    def _top(self) -> Element:
        """An empty run that starts the body."""
        if (paragraph := next(self._body.iter(f"{self._markup.word}p"), None)) is None:
            self._body[-1].insert(0, paragraph := self._markup.new("p"))
        paragraph.insert(sum(local_name(child) == "pPr" for child in paragraph), run := self._markup.new("r"))
        return run


def _root(element: Element) -> Element:
    return element.getroottree().getroot()


def _comments_of(package: Package) -> Element:
    main = main_part(package)
    if not package.related(main, "comments"):
        word = etree.QName(package.part(main)).namespace
        root = etree.Element(f"{{{word}}}comments", nsmap={"w": word})
        package.add(main, "comments", WORD_TYPE.format("comments"), root)
    return package.part(package.related(main, "comments")[0])
