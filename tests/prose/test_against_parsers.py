"""Generated documents: what an independent parser calls prose is checked, and what it calls code is never fixed."""

import io
import json
import random
import re
import textwrap
import tokenize
from functools import partial

import docutils.core
import html5lib
import nbformat
import polib
import pytest
from docutils import nodes
from markdown_it import MarkdownIt
from test_dialects import CODE, OFFERED, SURE, kinds_read, numbered, numbers_in

DOCUMENTS = 150


class Grammar:
    """In a form, 甲 is a sentence, I is inline text, and B is blocks, whose further lines keep to its column."""

    def __init__(self, inlines, blocks, *, between_inlines, between_blocks):
        self.forms, self.between = {"I": inlines, "B": blocks}, {"I": between_inlines, "B": between_blocks}

    def expand(self, chance, symbol="B", depth=0):
        if depth > 3:
            return "甲"
        forms = chance.choices(self.forms[symbol], k=chance.randint(1, 3 if depth else 5))
        filled = [re.sub("[IB]", lambda match: self.fill(chance, match, depth + 1), form) for form in forms]
        return "".join(form + chance.choice(self.between[symbol]) for form in filled[:-1]) + filled[-1]

    def fill(self, chance, match, depth):
        before = match.string[: match.start()].rpartition("\n")[2]
        margin = before if before == "> " else " " * len(before) * (match[0] == "B")
        first, line_end, rest = self.expand(chance, match[0], depth).partition("\n")
        return first + line_end + textwrap.indent(rest, margin, lambda _: True)


# A block of HTML ends in a blank line: CommonMark reads no Markdown inside one, and we do, as most generators do.
MARKDOWN = Grammar(
    ["甲", "甲", "*甲*", "**I**", "_甲_", "`甲`", "``甲`甲``", "[I](甲)", '[甲](<甲> "甲")', "![甲](甲)", "[甲]", "[甲][a]",
     "[甲][]", "[甲]\\(甲)", "\\`甲", "<b title='甲'>甲</b>", "甲<!-- 甲 -->", "&amp;甲", "甲[", "]甲", "甲`", "a < 甲", "<a:甲>"],
    ["I", "I", "I\nI", "# 甲", "甲\n---", "***", "- B", "1. B", "- B\n- B", "> B", "    甲", "\t甲", "```\n甲\n\n甲\n```",
     "~~~ 甲\n```\n甲\n~~~", "````\n```\n甲\n````", "[a]: 甲 '甲'", "| 甲 | `甲` |\n|---|---|\n| 甲 | [甲](甲) |",
     "<div>\n\nB\n\n</div>\n", "<pre>\n甲\n\n甲\n</pre>"],
    between_inlines=["", " ", "\n"], between_blocks=["\n\n", "\n\n", "\n"],
)  # fmt: skip
RST = Grammar(
    ["甲", "甲", "*甲*", "**甲**", "``甲``", "``甲`甲``", ":code:`甲`", ":math:`甲`", "`甲 <a>`__", "\\*甲", "甲 [1]_"],
    ["I", "I", "- B", "1. B", "(a) B", "甲\n   B", ":a: 甲\n\n   B", "-a  甲\n\n    B", "甲\n\n   B", "| 甲\n| 甲", ">>> 甲\n甲",
     "甲::\n\n   甲\n\n     甲", "甲 ::\n\n      甲\n\n  甲", "::\n\n 甲", "甲::\n\n% 甲\n% 甲", ".. 甲\n   甲", "..\n\n   B",
     ".. note:: 甲\n\n   B", ".. tip::\n   :class: a\n\n   B", ".. note:: 甲::\n\n      甲\n\n   甲", ".. admonition:: 甲\n\n   B",
     ".. code:: c\n\n   甲\n\n   甲", ".. math::\n\n   甲", ".. [1] 甲\n\n   B", ".. _a: 甲", ".. figure:: 甲\n\n   甲",
     ".. table:: 甲\n\n   ==========  ==========\n   甲  甲\n\n   甲  甲\n   ==========  ==========",
     "+------------+\n| 甲 |\n+------------+", ".. list-table::\n\n   * - B"],
    between_inlines=[" ", "\n"], between_blocks=["\n\n"],
)  # fmt: skip
HTML = Grammar(
    ["甲", "甲", "<b>I</b>", "<a href=甲>甲</a>", "<span title='甲>甲' a = \"<p>甲\">I</span>", "<code>I</code>", "<Kbd>甲</kbd >",
     "<img alt='甲'/>", "<br>", "<!-- 甲 <p> 甲 -->", "<!---->", "<!-->", "&lt;甲&gt;", "a < 甲", "&# 甲", "<?a 甲>", "</ 甲>",
     "<i\ntitle=甲\n>甲</i>", '<u a="甲"b="甲">甲</u>', "<u a=it's b='甲'>甲</u>"],
    ["I", "<p>I", "<p>I</p>", "<div>B</div>", "<ul><li>B<li>I</ul>", "<table><tr><td>B<td>I</table>", "<h1>I</h1>", "<pre>I</pre>",
     "<script>a<b; '<p>甲</p>' // 甲</script>", "<style>甲</STYLE>", "<textarea><b>甲</textarea>", "<xmp><b>甲</xmp>",
     "<![cdata[甲]]>", "<select><option value='甲'>甲</select>"],
    between_inlines=["", " ", "\n"], between_blocks=["", "\n"],
)  # fmt: skip
PYTHON = Grammar(
    ["1", "'甲'", '"# 甲"', '"""\n# 甲"""', "f(I)", "'\\\\'", "'\\'# 甲'"], ["a = I", "a = I  # 甲", "# 甲", "#甲\\"],
    between_inlines=[" + "], between_blocks=["\n", "\n\n"],
)  # fmt: skip
MESSAGE = Grammar(
    ["甲", "甲", '"甲"', "\\", "\t", "#甲", "%s甲", "msgid 甲", "a b c d e f g h", "(_A)"], ["I"],
    between_inlines=["", " ", "\n"], between_blocks=["\n\n"],
)  # fmt: skip


class Notebooks:
    def expand(self, chance):
        output = nbformat.v4.new_output("display_data", {"text/markdown": "甲"}, metadata={"source": "甲"})
        cells = [nbformat.v4.new_markdown_cell(MARKDOWN.expand(chance, depth=2) + "\n", id=name) for name in "ab"]
        cells.append(nbformat.v4.new_code_cell(PYTHON.expand(chance, depth=1), outputs=[output], id="c"))
        chance.shuffle(cells)
        whole = nbformat.v4.new_notebook(cells=cells, metadata={"title": "甲"})
        return chance.choice([nbformat.writes, partial(json.dumps, ensure_ascii=False)])(whole)


class Catalogues:
    def expand(self, chance):
        catalogue, message = polib.POFile(wrapwidth=chance.choice([0, 20])), partial(MESSAGE.expand, chance, depth=2)
        catalogue.metadata = {"Last-Translator": "甲"}
        for _ in range(4):
            plural = dict(msgid_plural=message(), msgstr_plural={0: message(), 1: message()})
            rest = chance.choice([dict(msgctxt=message()), dict(previous_msgid=message()), dict(obsolete=True), plural])
            catalogue.append(polib.POEntry(msgid=message(), msgstr=message(), comment=message(), **rest))
        return str(catalogue)


def prose_of_notebook(text):
    def prose_of(cell):
        if cell.cell_type == "markdown":
            return prose_of_markdown(cell.source)
        tokens = tokenize.generate_tokens(io.StringIO(cell.source).readline)
        return "".join(token.string for token in tokens if token.type == tokenize.COMMENT)

    return "".join(map(prose_of, nbformat.reads(text, 4).cells))


def prose_of_catalogue(text):
    return "".join(e.msgstr + "".join(e.msgstr_plural.values()) for e in polib.pofile(text) if not e.obsolete)


def prose_of_html(text):
    def texts(element):
        if isinstance(element.tag, str) and element.tag not in "code kbd pre script style textarea xmp".split():
            yield element.text or ""
            for child in element:
                yield from texts(child)
        yield element.tail or ""

    return "".join(texts(html5lib.parse(text, namespaceHTMLElements=False)))


def prose_of_markdown(text):
    page = MarkdownIt().enable("table").render(text)
    return prose_of_html(page) + "".join(re.findall('<img src="[^"]*" alt="([^"]*)"', page))


def prose_of_rst(text):
    settings = {"report_level": 5, "halt_level": 5, "syntax_highlight": "none", "docinfo_xform": False}
    code = nodes.FixedTextElement | nodes.literal | nodes.math | nodes.system_message

    def texts(node):
        if isinstance(node, nodes.Text):
            yield str(node)
        elif not isinstance(node, code):
            for child in node.children:
                yield from texts(child)

    return "".join(texts(docutils.core.publish_doctree(text, settings_overrides=settings)))


def differences(grammar, language, prose_of, seed):
    text, kinds = numbered(grammar.expand(random.Random(seed)) + "\n")
    prose, read = numbers_in(prose_of(text)), kinds_read(text, language, len(kinds))
    missed = [n for n, kind in enumerate(read) if n in prose and kind == CODE]
    damaged = [n for n, kind in enumerate(read) if n not in prose and kind == SURE]
    return text, missed, damaged


PARSERS = {
    "markdown-it-py": (MARKDOWN, "markdown", prose_of_markdown),
    "docutils": (RST, "rst", prose_of_rst),
    "html5lib": (HTML, "html", prose_of_html),
    "nbformat": (Notebooks(), "jupyter", prose_of_notebook),
    "polib": (Catalogues(), "po", prose_of_catalogue),
}


@pytest.mark.parametrize(("grammar", "language", "prose_of"), PARSERS.values(), ids=PARSERS)
def test_a_reader_agrees_with_another_parser(grammar, language, prose_of):
    for seed in range(DOCUMENTS):
        text, missed, damaged = differences(grammar, language, prose_of, seed)
        assert (missed, damaged) == ([], []), text


# For these there is no other parser in Python to ask, so their forms say what is code: 码.
NESTED = {
    "latex": Grammar(
        ["甲", r"\textbf{I}", r"\footnote{I}", r"\own[甲]{I}", r"{\heiti I}", r"\href{码%}{I}", r"\ref{码}", r"$\text{码}$",
         r"\verb|码{|", r"\lstinline[a=b]{码}", "% 码 {\n甲", r"\%甲", r"\only<2>{I}", r"\zihao{4}{I}", r"\\[1ex]"],
        ["I", r"\section{I}", r"\caption{I}", "\\begin{itemize}\n\\item B\n\\end{itemize}", "\\begin{own}{I}\nB\n\\end{own}",
         "\\begin{frame}{I}\nB\n\\end{frame}", "\\begin{minipage}[t]{码}B\\end{minipage}", "\\cabstract{B}", "\\[码\\]",
         "\\begin{lstlisting}\n码 }\n\n$\n\\end{lstlisting}", "\\begin{tabular}{cc}I & I\\end{tabular}"],
        between_inlines=["", " ", "\n"], between_blocks=["\n", "\n\n"],
    ),
    "typst": Grammar(
        ["甲", "*甲*", "#emph[I]", "#own(a: [I])[I]", '#link("码]")[I]', "`码]`", '$码 "$"$', "/* 码 /* ] */ 码 */", "#a.b() 甲",
         "#if a(码) [I] else { [I] }", "#context a(码) 甲", "[I]", "\\#甲", "#footnote[I]", "甲<a>"],
        ["I", "= I", "- I", "#block[B]", '#figure(a("码"), caption: [B])', "#let a(码) = {\n  码\n\n  [B]\n}", "// 码 [\n",
         "```\n码 ]\n\n```", "#for a in b [B]", '#set a(b: "码")'],
        between_inlines=[" "], between_blocks=["\n", "\n\n"],
    ),
    "asciidoc": Grammar(
        ["甲", "**I**", "_甲_", "`码`", "`+码`码+`", "pass:[码]", "link:码[甲]", "<<码,甲>>", "footnote:[甲 xref:码[甲]]", "image:码[甲]",
         "[.码]#甲#", "\\*甲", '"`甲`"', "a+b 甲", "{a}甲", "甲 +\n甲"],
        ["I", "== 甲", "* I\n** I", "* I\n+\n----\n码\n----", ". I\n\n  码", "甲:: I", "NOTE: I", "// 码", "[source,码]\n码\n码",
         "....\n码\n\n----\n....", "[example]\n====\nI\n\n 码\n====", "|===\n|I |I\nl|码 a|\n[source]\n码\n|===", "ifdef::码[]\nI\nendif::[]"],
        between_inlines=[" ", "\n"], between_blocks=["\n\n"],
    ),
    "vue": Grammar(
        ["甲", "<b>I</b>", "{{ a < b ? '码' : \"<p>码\" }}", "<i :a=\"b > `码`\" @c='码' d=\"{{ 码\">I</i>", "<code>码</code>", "<a-b #c='码'>I</a-b>",
         "<textarea />", "<!-- 码 {{ </template> -->", "a < 甲", "<template v-else>I</template>", "<template #a />"],
        ["<template>I</template>", "<script>\n// 甲\nf(`<template>码`)\n</script>", "<style>/* 甲 */ a { b: '码' }</style>", "<i18n>码</i18n>"],
        between_inlines=["", " ", "\n"], between_blocks=["", "\n"],
    ),
    "org": Grammar(
        ["甲", "*甲*", "/甲/", "~a码~", "=a码=", "[[码][甲]]", "[fn::甲]", "$码$", "src_c{码}", "https://a.b，甲"],
        ["I", "  I", "I\nI", "- I", "- I\n\n  B", "1. I\n   B", "| 甲 | 甲 |", ": 码", "# 码", "#+NAME: 码\n甲",
         "#+begin_src c\n码\n\n码\n#+end_src", "#+begin_quote\nI\n#+end_quote", "#+begin_center\nI\n#+end_center"],
        between_inlines=[" "], between_blocks=["\n", "\n\n"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("language", NESTED)
def test_prose_and_code_are_told_apart_however_they_nest(language):
    for seed in range(DOCUMENTS):
        text, kinds = numbered(NESTED[language].expand(random.Random(seed)))
        assert kinds_read(text, language, len(kinds)).replace(OFFERED, SURE) == kinds, text
