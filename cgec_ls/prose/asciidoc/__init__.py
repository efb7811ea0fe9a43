"""AsciiDoc, as Asciidoctor reads it. Blocks are known by their lines, and then each paragraph's markup is hidden."""

import re

from ..builder import Prose
from ..html import add_with_entities
from ..markdown.front_matter import read_front_matter
from ..scan import Scan
from ..sentence import Editing
from .blocks import Blocks, lines_in
from .inline import PARTS


def read_asciidoc(prose: Prose) -> None:
    prose.editing = Editing.ASCII_EDGES
    if re.match(r"(?:---|\+\+\+)[ \t]*+\n", prose.source):
        read_front_matter(prose)
    scan = Scan(prose)
    Blocks(scan, lines_in(prose.source, 0, len(prose.source))).read_document()
    prose.hide(scan.masks)
    done = 0
    for aside in Scan(prose).run(PARTS).tags:
        add_with_entities(prose, done, aside.start)
        with prose.aside():
            add_with_entities(prose, aside.start, done := aside.end)
    add_with_entities(prose, done, len(prose.source))
