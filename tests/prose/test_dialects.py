"""What is fixed unasked, what is only checked, and what is left alone.

In each document, 甲 stands for a sentence of known prose, 乙 for one that is checked and never fixed unasked,
and 码 for one that is not checked.
"""

import re

import pytest
from test_readers import notebook

from cgec_ls.prose import extract

SURE, OFFERED, CODE = "甲乙码"
NUMERALS = "".join(map(chr, range(0x5000, 0x6000)))
CASES = {
    "plaintext": {
        "quotation marks": '鲁迅写道：“乙”甲「乙」甲《乙》甲"乙"甲',
        "a quotation over paragraphs": "甲\n\n“乙\n\n乙\n\n“乙\n\n乙”\n\n甲",
        "marks that do not pair": "”乙“\n\n”\n\n他说：“乙乙\n\n甲",
        "apostrophes and inches": "don't 甲5\" 甲users' 甲it’s 甲",
        "quoted mail": "> 乙\n\n甲",
        "markdown saved as text": "# 乙\n\n```\n乙\n```\n\n甲",
    },
    "markdown": {
        "headings": "# 乙\n\n甲\n\n乙\n===\n\n#乙\n\n<h2>乙</h2>\n\n[甲](#码)",
        "quotations": "> 乙\n\n甲\n\n> [!NOTE]\n> 甲",
        "links": "[甲](码 \"码\")[甲][a] [乙] [乙][] ![甲](码)\n\n[a]: /码",
        "money": "卖$5。甲卖$6。\n\n卖5$，乙卖6$。\n\n$码$ 甲 $$码$$",
        "stray dollars": "进程号是 $$ 。\n\n甲\n\n$$ 也是。\n\n$$\n\\text{码}\n\nx\n$$\n\n甲",
        "footnotes": "甲[^码]\n\n[^码]: 甲\n\n    甲\n\n        码",
        "definitions": "术语\n:   甲\n\n    甲",
        "code in a block of html": "<details>\n<summary>甲</summary>\n```py\n码\n\n码\n```\n甲`码`\n</details>\n\n甲",
        "indented html": '<div title="码">\n    <p>甲</p>\n    <!-- 码 -->\n    <p>甲</p>\n</div>\n\n    码',
        "a definition after a comment": "<!-- 码 -->\n[码]: /码\n\n甲",
        "html that is code": "<pre>\n码\n\n码\n</pre>\n\n<script>\n码\n\n码\n</script>\n\n<code>码</code>甲",
        "a tag that is only named": "甲用 <script> 标签。乙",
        "yaml": '---\ntitle: 乙\nslug: 码\ndescription: >\n  乙\n  乙\ntags:\n  - 码\nsummary: "乙"\n---\n甲',
        "toml": '+++\ntitle = "乙"\nslug = "码"\n+++\n    码\n\n甲',
        "json": '{\n  "title": "乙",\n  "params": {\n    "a": "码"\n  }\n}\n\n甲',
        "hexo json": '"title": "乙",\n"slug": "码"\n;;;\n甲',
        "hexo yaml": "title: 乙\ntags:\n- 码\n\n---\n甲",
        "pelican": "Title: 乙\nSlug: 码\n\n甲",
        "a rule at the top": "---\n# 乙\n甲\n\n---\n甲",
        "questions at the top": "Q: 甲\nA: 甲\n\n---",
        "jekyll": "{% highlight py %}\n码\n\n`码\n{% endhighlight %}\n\n甲{{ a | b: '码' }}甲{% include a.html b='码' %}",
        "hexo": "{% codeblock 码 lang:py %}\n    码\n\n    码\n{% endcodeblock %}\n甲\n{% note %}\n乙\n{% endnote %}",
        "hugo": '{{< highlight go >}}\n码\n{{< /highlight >}}\n\n{{% a %}}\n乙\n{{% /a %}}\n\n[甲]({{< ref "码" >}})',
        "template tags in code": "`{% raw %}`甲`{% endraw %}`\n\n```\n{% highlight %}\n```\n\n甲",
        "a half-typed template": "甲\n\n{% highlight py %}\n乙",
        "mkdocs admonitions": '!!! note "乙"\n\n    甲\n\n    ??? tip\n        甲\n\n        ```\n        码\n        ```\n\n            码',
        "mkdocs tabs": '=== "乙"\n\n    甲\n\n=== "C"\n\n    ``` c\n    码\n    ```\n\n--8<-- "码"\n\n/// note | 乙\n甲\n///',
        "mkdocs in code": "```\n!!! note\n\n    码\n```\n\n    !!! note\n\n        码",
        "myst fences": "````{note}\n:class: 码\n\n甲\n```{code-block} py\n码\n```\n```{admonition} 乙\n甲\n```\n````\n甲",
        "myst colons": ":::{figure} 码\n:name: 码\n\n甲\n:::\n\n:::{code-block} py\n码\n:::\n\n:::{other}\n乙\n:::",
        "myst roles": "(码)=\n# 乙\n\n甲{ref}`码`甲\n\n% 乙",
        "quarto": "```{python}\n码\n```\n\n::: {.callout-note title=码}\n甲[@码]\n:::",
        "vitepress": '::: tip 乙\n甲\n:::\n\n::: demo\n乙\n:::\n\n<<< @/码\n\n甲<Badge @click="码" />\n\n<Demo>\n\n乙\n\n</Demo>',
        "docusaurus": 'import Tabs from "@theme/Tabs";\nexport const a = {\n  b: 码,\n\n    c: 码,\n};\n\n:::note[乙]\n甲\n:::\n\n<Tabs>\n  <TabItem label={码}>\n\n    甲\n\n  </TabItem>\n</Tabs>',
        "a vue script": "<script setup>\nimport a from '码'\n</script>\n\n甲",
        "stray braces": "用 {{ 开始。\n\n乙\n\n用 }} 结束。\n\n甲\\[乙\\]{{< math />}}甲\n\n{::nomarkdown}\n乙\n{:/}",
        "words of javascript": "import numpy 之后，甲\n\n{乙}甲{#码}",
    },
    "mdx": {
        "modules": "export function A() {\n  return <p>码</p>\n\n  // 码\n}\n\n甲",
        "expressions": "{/* 码 */}甲{a ? 码 : b}\n\n<A b={[{c: x => 码}]}\n   d='码' />\n\n甲",
        "indented children": "<Steps>\n    1. 乙\n\n       ```\n       码\n\n       码\n       ```\n</Steps>\n\n<CodeBlock>码</CodeBlock>\n\n甲",
    },
    "asciidoc": {
        "titles": "= 乙\n乙 <a@b.c>\n:a: 乙 \\\n  乙\n\n甲\n\n== 乙\n甲\n\n.乙\n甲\n\n乙\n~~~~~\n甲",
        "front matter": "---\ntitle: 乙\nslug: 码\n---\n甲",
        "delimited code": "".join(f"{line}\n码\n\n====\n码\n{line}\n甲\n\n" for line in ("----", "......", "++++", "////", "```")),
        "styles": "[source,码]\n.乙\n[[码]]\n码\n[码]\n码\n\n[literal]\n--\n码\n--\n\n[stem]\n码\n\n[#码.a]\n甲\n\n[normal]\n 甲\n\n 码\n码",
        "blocks of prose": "[TIP]\n====\n甲\n\n****\n甲\n\n----\n码\n----\n****\n====\n\n--\n甲\n--\n\nWARNING: 甲",
        "quotations": '____\n乙\n____\n\n[quote,码]\n乙\n\n[verse]\n 乙\n\n> 乙\n\n"`乙`"甲',
        "extensions": "[plantuml]\n....\n码\n....\n\n[own]\n乙\n\n[own]\n--\n乙\n--\n\nown::码[乙]\n\n甲own:a[乙]甲{% a 乙 %}",
        "lists": "* 甲\n  甲\n+\n----\n码\n----\n.. 甲\n\n  码\n\n<1> 甲\n\n乙:: 甲\n乙::\n\n  甲",
        "the preprocessor": "ifdef::码[]\n甲\nendif::[]\nifndef::a[乙]\ninclude::码.adoc[tag=码]\n甲",
        "links": "https://a.b/c[甲] https://a.b，乙[乙] link:码[乙,title=码] mailto:a@b.c[乙] xref:码[甲] <<码>> <<码,甲>> {a}[乙] [[码,码]]甲",
        "macros": "甲image:码.png[乙,title=码]menu:码[码 > 码]btn:[码]stem:[码]pass:q[码]+++码+++(((码)))((乙))甲\n\nimage::码.png[乙,200]",
        "footnotes": "甲footnote:码[甲link:码[甲]`码`甲]甲",
        "signs that may pair": "C++ 乙 C++ 甲 +乙+ 甲 `+码`码+` 甲\n\n甲` 乙 `码`\n\n甲\\`乙",
        "tables": '[cols="1,a,l"]\n|===\n|甲 |甲 |甲\n\n|甲\n|\n----\n码\n----\n|码\n// 码 | 码\n|甲 |甲 d|甲\n|===\n\n,===\n乙,乙\n,===',
        "merged cells": '[cols="1,m"]\n|===\n2+|乙\n|乙 |乙\n|===\n\n|===\n2+|甲\n|===',
        "a line that a fix could make a title": "乙好\n----\n码\n----\n\n甲",
        "a title that is underlined by columns": "乙\n----------\n\n乙",
        "a delimiter that is missing": "甲\n\n----\n码\n\n----\n乙乙\n----\n\n乙",
        "text that Asciidoctor takes for attributes": "[乙] 乙link:码[乙]\n\n乙\n\n甲",
        "half-typed markup": "甲`乙\n\n甲link:乙[乙\n\n甲\n\n----\n码\n\n乙",
    },
    "jupyter": {
        "kinds of cell": notebook(("markdown", "# 乙\n甲`码`"), ("raw", "乙"), ("code", '"""甲"""\na = "码" # 甲')),
        "cells end what is open": notebook(("markdown", "```\n码"), ("markdown", "甲"), ("code", 'a = """码'), ("code", "# 甲")),
        "outputs": '{"cells": [{"cell_type": "code", "outputs": [{"text": ["# 码"], "source": "# 码"}], "source": "# 甲"}], "a": "码"}',
        "magics": notebook(*(("code", source) for source in ("!echo a # 乙\nb = %env # 乙\n# 甲", "%%time\n# 甲", "%%sql\n-- 甲\nselect '# 码'", "%%writefile 码\n# 乙"))),
        "the kernel's language": notebook(("code", '#include "码"\n// 甲'), metadata={"kernelspec": {"language": "C++17"}}),
        "a language that only Pygments knows": notebook(("code", "a = 1 % 乙"), metadata={"language_info": {"name": "matlab"}}),
        "a language that is not known": notebook(("code", "乙"), metadata={"language_info": {"name": "own"}}),
        "a cell's own language": '{"cells": [{"cell_type": "code", "metadata": {"vscode": {"languageId": "sql"}}, "source": "-- 甲"}]}',
        "version 3": '{"worksheets": [{"cells": [{"cell_type": "heading", "source": ["乙"]}, {"cell_type": "code", "input": ["# 甲"]}]}]}',
    },
    "po": {
        "the header": 'msgid ""\nmsgstr "Last-Translator: 码\\n"\n\nmsgctxt "a"\nmsgid ""\nmsgstr "甲"\nmsgid ""\n"a"\nmsgstr "甲"',
        "comments": '# 码\n#. 码\n#: 码\n#, fuzzy\n#| msgid "码"\nmsgid "a"\nmsgstr "#甲" # 码\n#~ msgid "b"\n#~ msgstr "码"',
        "names": 'msgid "a"\nmsgstr "甲%(码)s甲$(码)甲<乙>甲[乙]甲--a=乙 甲``码``甲:ref:`乙 <码>`甲<a title=\\"码\\">甲</a><code>码</code>"',
        "choices": 'msgid "a"\nmsgstr "甲{n, plural, one {乙} other {{n}乙}}甲"',
        "quotations of gnu": "msgid \"a\"\nmsgstr \"`乙' 乙 `乙'\"",
        "half-typed entries": 'msgid "a"\nmsgstr "乙\n\nmsgid "b"\nmsgstr "乙"乙"乙"\n\nmsgid "c"\nmsgstr "甲{乙"\n\nmsgid "d"\nmsgstr "甲"',
        "no catalogue": "乙\n\n乙",
    },
    "vue": {
        "bindings": "<template><p v-if=\"a<b\" :c=\"`码>`\" @d='码' title=\"{{ 码\">甲{{ '<p>码' }}甲<!-- 码 </template> --></p></template>",
        "components": "<template>甲<a-b><p>乙</p></a-b><Code>乙</Code><code>码</code><Foo /><textarea />甲<h1>乙</h1></template>",
        "built-in components": "<template><template #a>甲</template><KeepAlive>甲</KeepAlive><slot>甲</slot>甲</template>乙",
        "no other template language": "<template>$甲$ {% 甲 %}</template>",
        "scripts": "<script setup lang='ts'>\n// 甲\nlet a = `<template>码`\n</script>乙<script lang='tsx'>\n// 甲\nlet b = <p>码</p>\n</script>",
        "styles": "<style>\n/* 甲 */\na { b: url(//码); c: '/* 码 */' }\n// 乙\n</style>\n<style lang=\"stylus\">\n// 甲\n</style>",
        "other blocks": '<i18n>{"a": "码"}</i18n><docs>\n乙`码`\n</docs><template lang="pug">\np 乙\n</template>',
        "a half-typed interpolation": "<template>甲{{ 乙<p>乙{{ 码 }}</p></template>",
        "a half-typed script": "<template>甲</template><script>\n// 乙\nf('码')",
    },
    "latex": {
        "inline code": r'\lstinline[language=C]|puts("码")|甲\Verb[a=b]!码!甲\mintinline{c}{f{码}}甲\verb*+码%+甲\texttt{码}{\tt 码}',
        "code": "".join(f"\\begin{{{name}}}\n码 {{ % $\n\n码\n\\end{{{name}}}\n甲" for name in ("alltt", "semiverbatim", "tcblisting")),
        "declared code": "\\lstnewenvironment{a}{}{}\\newminted{c}{}\\lstMakeShortInline|\n\\begin{a}码\\end{a}\\begin{ccode}码\\end{ccode}|码|甲",
        "unknown environments": "\\begin{a}[乙]{乙}\n乙\n\n\\textbf{乙}\\begin{center}乙\\end{center}\n\\end{a}\n甲\\begin{b}乙",
        "unknown macros": "甲\\a[乙]{乙\n\n乙}\n{乙}甲{\\b 乙}\\LaTeX 甲\\c|乙|\\d!乙!",
        "definitions": "\\newenvironment{a}{\\begin{b}码}{\\end{b}}\\def\\c#1{码}\\newcommand\\d[1][码]{%\n码}\n\n甲",
        "known names with another meaning": r"\newenvironment{example}{}{}\def\hl#1{}\begin{example}乙\end{example}\hl{乙}甲",
        "captions": r"\bicaption{甲}{甲}\subcaption{甲}\captionof{figure}{甲}\caption[乙]{甲\label{码}}",
        "a thesis": "\\documentclass{ctexbook}\\thusetup{title = {乙}}\\begin{document}\\cabstract{甲\n\n甲}\\zihao{4}{甲}\\begin{center}{\\Large 甲}\\end{center}\\end{document}乙",
        "headings": "\\section{乙}\n{\\heiti 甲}\\chapter*[乙]{乙}甲",
        "theorems": "\\newtheorem{thm}{码}\\begin{thm}甲\\end{thm}\\begin{proof}[乙]甲\\end{proof}",
        "beamer": "\\begin{frame}[fragile]{乙}{乙}\n甲\\begin{block}<2->{乙}甲\\end{block}\\begin{itemize}[<+->]\\item<1->[乙] 甲\\end{itemize}\\only<2>{甲}\\begin{columns}\\column{.5\\textwidth}甲\\end{columns}\\end{frame}",
        "quotations": "``乙''甲\\enquote{乙}\\begin{quote}乙\\end{quote}",
        "math": r"$\text{码$x$码}$甲\[码\]甲\begin{equation}\begin{split}码\end{split}码\end{equation}甲",
        "conditionals": r"\iffalse 码\ifx ab 码\fi 码\else 甲\fi 甲",
        "a brace to be closed": "甲\\a{乙\n\n乙",
    },
    "typst": {
        "raw text": "甲`码\n\n码`甲````\n```\n码\n````\n``甲",
        "comments": "/* /* a */ 码 */甲// 码\n甲",
        "math": '$ a\n\n"码$" 码 $甲',
        "expressions in a line": "#context here().page() 页，甲#if true [甲] else [甲]，甲#for a in (1, 2) { [甲] }甲",
        "headings": "= 乙\n甲#heading[乙]#block[== 乙]甲",
        "unknown functions": '#a[乙]#figure(b(c: [乙]), caption: [甲])#quote[乙]#raw("码\n\n码")甲\n#let d = [乙]\n甲',
        "a mark to be closed": "乙$a\n\n$乙$\n\n乙",
    },
    "html": {
        "php": '<?php\n$a = "?> 码";\n\necho 码;\n?>甲<?= 码 ?>甲',
        "php and ejs blocks": "<?php if ($a): ?>乙<?php else: ?>乙<?php endif ?>甲<% a.map(b => { %>乙<% }) %>甲",
        "xml": '<?xml version="1.0"?><!doctype html>甲',
        "jinja in a tag": '<option {% if a > b %}selected="x"{% endif %} title="码">甲</option><a {% if a %}b{% endif %}\n c=码>甲</a>',
        "between template tags": "{% if a %}乙{% endif %}甲{{#each a}}乙{{/each}}{{ range .A }}乙{{ end }}{# 码 #}<% 码 %>甲",
        "headings and quotations": "<title>乙</title><h1>乙</h1><blockquote><p>乙</blockquote><q>乙</q>&ldquo;乙&rdquo;<p>甲",
        "components": '<my-code>乙</my-code><div class="mermaid">乙</div><p translate="no">乙</p>甲',
        "code to be closed": "甲<pre>乙",
    },
    "restructuredtext": {
        "headings": "乙\n========\n\n甲\n\n========\n 乙\n========\n\n`乙`_",
        "code in a directive": ".. note:: 甲::\n\n      码\n\n   甲\n\n.. tip:: 甲::\n\n      码\n\n甲",
        "code in a footnote": ".. [1] 甲::\n\n      码\n\n:a: 甲::\n\n      码",
        "code that steps back": "甲::\n\n      码\n\n   码\n\n甲::\n\n> 码\n> 码\n\n>>> 码\n码",
        "tables": ".. table:: 乙\n   :name: 码\n\n   ====  ====\n   甲  甲\n\n   甲  甲\n   ====  ====\n\n.. list-table::\n\n   * - 甲",
        "links": "`乙 <码>`_ `甲 <码>`__ :ref:`甲 <码>` :ref:`码` ``码`` `码`\n\n.. _码: 码",
        "unknown directives": ".. other:: 乙\n\n   乙\n\n.. code-block:: c\n   :caption: 乙\n\n   码\n\n.. figure:: 码\n\n   甲",
        "substitutions": ".. |码| replace:: 乙\n.. |a| image:: 码",
        "quotations": "甲\n\n   乙\n\n甲",
    },
    "org": {
        "titles": "#+TITLE: 乙\n#+AUTHOR: 码\n* 乙\n甲\n#+CAPTION: 乙\n| 甲 |",
        "footnotes": "甲[fn::甲]甲[fn:a:甲]\n\n[fn:b] 甲",
        "blocks": "#+begin_quote\n乙\n#+end_quote\n#+begin_other\n乙\n#+end_other\n- 甲\n  #+BEGIN_SRC c\n  码\n  #+END_SRC\n\n#+RESULTS:\n乙\n\n甲",
        "indented text": "* a\n  甲\n\n  - 甲\n\n    甲\n  : 码\n  见 https://a.b，甲a_甲",
        "signs that are no markup": "要3~5天，甲要6~8天。a=1，甲b=2。卖$5。甲卖$6。 =码= ",
    },
    "python": {
        "strings": "a = \\\n'''码'''\n'''码'''.format()\n# 甲",
        "docstrings": '"""甲"""\ndef f():\n    r"""甲\n\n    例如::\n\n        乙\n    """\n    a = 1\n    """乙"""',
        "quoted code": '# 甲\n# a.b "乙"',
    },
    "c": {"a macro": '#define M "见 http://a.b ，码" // 甲\n#if 0\nf("码");\n#endif\n/* 甲 */'},
    "shellscript": {"what only looks like a comment": 'echo "a"#乙\ncat <<"END" > a\n# 乙\nEND\n# 甲'},
    "java": {"examples": "/**\n * 甲\n * <pre>\n * 乙\n * </pre>\n */"},
}  # fmt: skip


def numbered(document):
    """Each stand-in becomes a sentence that no other is like."""
    kinds = []

    def sentence(match):
        kinds.append(match[0])
        return f"第{NUMERALS[len(kinds) - 1]}句话。"

    return re.sub("[甲乙码]", sentence, document), "".join(kinds)


def numbers_in(text):
    return {NUMERALS.index(numeral) for numeral in re.findall("第(.)句话", text)}


def kinds_read(text, language, count):
    kinds = [CODE] * count
    for sentence in extract(text, language).sentences:
        for match in re.finditer("第(.)句话", sentence.text):
            start, end = match.span(1)
            assert text[slice(*sentence.locate(start, end))] == match[1]
            is_sure = sentence.is_known_prose(start, end) and sentence.can_replace(start, end, "的", text)
            kinds[NUMERALS.index(match[1])] = SURE if is_sure else OFFERED
    return "".join(kinds)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(("language", "name"), [(language, name) for language in CASES for name in CASES[language]])
def test_only_known_prose_is_sure_and_known_code_is_not_read(language, name, line_end):
    text, kinds = numbered(CASES[language][name].replace("\n", line_end))
    assert kinds_read(text, language, len(kinds)) == kinds
