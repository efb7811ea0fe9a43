"""Vue's single-file components: the text of the template, and the comments of scripts and styles."""

import re
from functools import partial
from typing import NamedTuple

from .builder import Mark, Prose
from .code import read_code, read_comments
from .elements import hide_elements
from .embedded import Embedded, Reader, doubtfully
from .html import TAG, add_with_entities, declaration, half_typed_tag, raw_text, whole_comment
from .languages import reader
from .plain import read_unknown
from .scan import Match, Scan, Tag, paired, part, skipped

_NAME = re.compile(r"[^\s</>]++")
_LANG = re.compile(r"""\slang\s*+=\s*+["']?(\w++)""")
_SCRIPT_LEXERS = {"": "javascript", "js": "javascript", "jsx": "jsx", "ts": "typescript", "tsx": "tsx"}
_DATA_BLOCKS, _DATA_LANGS = ("i18n", "route"), ("json", "json5", "yaml")
_COMPONENT = re.compile(r"[A-Z]|[^-.]*+[-.]")  # <Code> is not <code>
# These show their children as they are. Each may be written as KeepAlive or as keep-alive.
_BUILT_IN = {
    **dict.fromkeys("template slot transition transitiongroup keepalive teleport suspense".split(), Mark.SPLIT),
    **dict.fromkeys("routerlink nuxtlink".split(), Mark.GAP),
}
# One scanner serves CSS, SCSS, Less and Stylus, for which Pygments has no lexer.
_STYLE_TOKEN = re.compile(
    r"""\\.|"(?:[^"\\\n]|\\(?s:.))*+"?|'(?:[^'\\\n]|\\(?s:.))*+'?|(?i:url)\((?!\s*+["'])[^)\n]*+"""
    r"|(?P<comment>//.*|/\*(?s:.*?)(?:\*/|\Z))"
)


class _Block(NamedTuple):
    """One of a file's own blocks, other than a template in HTML."""

    name: str
    lang: str
    start: int  # of its content
    end: int


@part(r"\{\{")
def interpolation(scan: Scan, opening: Match) -> int:
    """{{ a < b ? '甲' : '乙' }}"""
    closing = scan.find(r"\}\}", opening.end())
    if closing and not scan.find(r"\{\{", opening.end(), closing.start()):
        return scan.hide(opening.start(), closing.end(), Mark.OBJECT)
    return scan.hide_unclosed(*opening.span())


class _Tags:
    """Tells a file's blocks from the tags of its template, and components from elements."""

    def __init__(self) -> None:
        self.blocks: list[_Block] = []
        self.depth = 0  # of <template>
        self.last_end = 0  # of a block

    def read(self, scan: Scan, tag: Match) -> int | None:
        name, closes = _NAME.findall(tag[0])[0], tag[0][1] == "/"
        opens = not closes and not tag[0].endswith("/>")
        if opens and not self.depth:
            scan.prose.doubt(self.last_end, tag.start())  # Vue drops the text between blocks
            lang = found[1] if (found := _LANG.search(tag[0])) else ""
            if name != "template" or lang not in ("", "html"):
                return self._block(scan, tag, name, lang)
        if name == "template" and (opens or (closes and self.depth)):
            self.depth, self.last_end = self.depth + (1 if opens else -1), tag.end()
        if mark := _BUILT_IN.get(name.replace("-", "").lower()):
            return scan.hide(*tag.span(), mark)
        if _COMPONENT.match(name):
            if opens or closes:
                scan.tags.append(Tag(name, *tag.span(), closes))
            return scan.hide(*tag.span(), Mark.SPLIT)
        return None if opens else tag.end()  # in Vue, <textarea /> is closed

    def _block(self, scan: Scan, opening: Match, name: str, lang: str) -> int:
        closing = scan.find(rf"</{re.escape(name)}\s*+>", opening.end())
        end, self.last_end = closing.span() if closing else (len(scan.text), len(scan.text))
        if not closing:
            scan.prose.doubt(opening.start(), end)
        self.blocks.append(_Block(name, lang, opening.end(), end))
        return scan.hide(opening.start(), self.last_end, Mark.SPLIT)


def read_vue(prose: Prose) -> None:
    source, tags = prose.source, _Tags()
    parts = whole_comment, interpolation, part(TAG)(tags.read), raw_text, skipped(TAG), half_typed_tag, declaration
    for opening, closing in paired(Scan(prose).run(parts).tags):
        prose.doubt(opening.start, closing.end if closing else len(source))  # a component may do anything with it
    if not tags.depth:
        prose.doubt(tags.last_end, len(source))
    hide_elements(prose, prose.source)
    add_with_entities(prose, 0, len(source))
    for name, lang, start, end in tags.blocks:
        if name not in _DATA_BLOCKS and lang not in _DATA_LANGS:
            Embedded([(start, end, source[start:end])]).read(prose, _block_reader(name, lang))


def _block_reader(name: str, lang: str) -> Reader:
    if name == "script" and lang in _SCRIPT_LEXERS:
        return partial(read_code, _SCRIPT_LEXERS[lang])
    if name == "style":
        return partial(_read_style, lang)
    return doubtfully(reader("markdown")) if name == "docs" else read_unknown


def _read_style(lang: str, prose: Prose) -> None:
    for token in _STYLE_TOKEN.finditer(prose.source):
        if text := token["comment"]:
            prose.comments.append(token.span())
            is_known = lang not in ("", "css") if text.startswith("//") else text.endswith("*/")
            if not is_known:  # CSS itself has no // comments
                prose.doubt(*token.span())
    read_comments(prose)
