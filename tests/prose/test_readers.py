"""What each reader takes for prose. □ is an inline object, and 码 is never prose."""

import json

import pytest

from cgec_ls import CheckError
from cgec_ls.prose import extract


def notebook(*cells, metadata=None, **style):
    """A cell is its type and its source."""
    cells = [{"cell_type": kind, "metadata": {}, "source": source} for kind, source in cells]
    whole = {"cells": cells, "metadata": metadata or {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, **{"indent": 1, "ensure_ascii": False} | style)


CASES = {
    "plaintext": [
        ("我们明天去图书\n馆看书。", "我们明天去图书馆看书。"),
        ("我的一天\n今天早上我起得很早，然后去了学校。", "我的一天|今天早上我起得很早，然后去了学校。"),
        ("床前明月光\n疑是地上霜\n举头望明月", "床前明月光|疑是地上霜|举头望明月"),
        ("要买的东西：\n1. 苹果和香蕉\n2. 牛奶和面包。", "要买的东西：|苹果和香蕉|牛奶和面包。"),
        ("> 他说他已经\n> 到学校了。", "他说他已经到学校了。"),
        ("请访问 https://example.org/码码 了解，或打开 /家/码码 和 码码.docx。", "请访问 □ 了解，或打开 □ 和 □。"),
        ("她说：“你好吗？”我没有回答。", "她说：“你好吗？”|我没有回答。"),
        ("図書館で勉強しました。\n\n東京大学\n\nSee you soon.\n\n我已经到了。", "我已经到了。"),
    ],
    "markdown": [
        ("---\nslug: 码码码\n---\n我已经到了。", "我已经到了。"),
        ('+++\nslug = "码码码"\n+++\n我已经到了。', "我已经到了。"),
        ("示例如下：\n\n    echo 码码码\n\n```\n码码码\n```\n\n运行 `码码` 即可。", "示例如下：|运行 □ 即可。"),
        ("> 他说他已经\n> 到学校了。", "他说他已经到学校了。"),
        ("详见[[码码笔记]]和[[码码|码]]。", "详见□和□。"),
        ('这是**很重要**的[一篇文章](码码.md "码码")，&ldquo;好&rdquo;吗？', "这是很重要的一篇文章，“好”吗？"),
        ("# 第一个标题\n\n- 列表第一项\n- [ ] 列表第二项\n  还有下文", "第一个标题|列表第一项|列表第二项还有下文"),
        ("| 第一列 | 第二列 |\n|---|---|\n| 甲乙丙 | 用 `码` 表示 |", "第一列|第二列|甲乙丙|用 □ 表示"),
        ("当 $码>0$ 时成立。\n\n$$\n码码码\n\n码码码\n$$\n\n后面的话。", "当 □ 时成立。|后面的话。"),
        ("这里有脚注[^码]的句子。\n\n[^码]: 脚注的内容。\n\n[码码码]: /码码", "这里有脚注的句子。|脚注的内容。"),
        ('<div title="码码码">\n里面的<b>文字</b>。\n</div>\n\n按 <kbd>码码</kbd> 键退出。', "里面的文字。|按 □ 键退出。"),
        ("见[这篇文章][码码]。<!-- 码码码 -->\n\n[码码]: /码", "见这篇文章。"),
        ("半个**强调和[链接](码码\n\n后面的话。\n\n<!-- 码码码\n\n最后的话。", "半个强调和[链接]|后面的话。|最后的话。"),
        ("```python\n码码码\n\n后面的话。", "后面的话。"),
    ],
    "mdx": [("<Tabs>\n\n    他有{码码}本书。\n\n</Tabs>", "他有□本书。")],
    "latex": [
        (r"当 $码>0$ 时，\textbf{结论已经成立}\cite[第3页]{码}。", "当 □ 时，结论已经成立。"),
        ("\\section{第一节标题}\\label{码码码}\n见图~\\ref{码码}所示 % 码码码\n的结果。", "第一节标题|见图□所示 的结果。"),
        (r"这句话\footnote{脚注的内容。}没有断开。", "这句话没有断开。|脚注的内容。"),
        ("\\begin{itemize}\n\\item 第一个要点\n\\item 第二个要点\n\\end{itemize}", "第一个要点|第二个要点"),
        ("\\begin{verbatim}\n码码码\n\n码码码\n\\end{verbatim}\n后面的话。", "后面的话。"),
        ("由此可得\n\\begin{align}码码码 &= \\begin{cases}码\\end{cases}码码码\\end{align}\n即为所求。", "由此可得□即为所求。"),
        (r"\newcommand{\x}{码码码}\href{码码}{这个网站}占 5\%，\verb|码码|\(码\)。", "这个网站占 5%，□。"),
        (r"\textcolor{码}{红色的字}和{\bf 粗体的字} & 表格的格 \\", "红色的字和粗体的字|表格的格"),
        ("\\textbf{没有关上\n\n公式 $码码码\n\n后面}的话。", "没有关上|后面的话。"),
    ],
    "typst": [
        ("#{ let 码码 = 1 }\n#strong[我已经到了。]", "□我已经到了。"),
        ('= 第一个标题 <码码>\n见 @码码 和 $码$，*很重要*。 // 码码码', "第一个标题|见 □ 和 □，很重要。"),
        ('#set text(font: "码码码")\n#figure(image("码码码.png"), caption: [图片的说明])', "图片的说明"),
        ("这句话#footnote[脚注的内容。]没有断开。\n\n- 第一个要点\n- 第二个要点", "这句话没有断开。|脚注的内容。|第一个要点|第二个要点"),
        ("```\n码码码\n\n码码码\n```\n#f(码码码\n\n后面的话。", "后面的话。"),
    ],
    "html": [
        ('<h1>第一个标题</h1><p title="码码码">这是<b>很</b>好的\n&ldquo;文章&#8221;。</p>', "第一个标题|这是很好的“文章”。"),
        ("<script>码码码<b>码码码</script><pre>码码码</pre><p>运行<code>码码</code>即可。<!--码码码-->", "运行□即可。"),
        ("<ruby>汉<rt>码</rt>字</ruby>很难写。<br>下一行字", "汉字很难写。|下一行字"),
        ('<p><a href="码码码\n<p>后面 &# 的话。</p>\n<!-- 码码码\n<a href="x">最后的话。</a>', "后面 &# 的话。|最后的话。"),
    ],
    "restructuredtext": [
        ("第一个标题\n==========\n\n这是 **很好** 的 ``码码`` 和 :ref:`码码`。", "第一个标题|这是 很好 的 □ 和 □。"),
        ("示例如下::\n\n    码码码\n\n.. code-block:: 码\n\n   码码码\n\n.. _码码码:\n\n.. 码码码", "示例如下"),
        (".. note::\n\n   注意这段\n   文字。\n\n- 见 `文档 <码>`_ 和 :ref:`码码` 的说明。", "注意这段文字。|见 文档 和 □ 的说明。"),
        ("+--------+\n| 表格里 |\n+--------+\n\n半个 ``码码码\n\n后面的话。", "表格里|后面的话。"),
    ],
    "org": [
        ("#+AUTHOR: 码码码\n* TODO 第一个标题 :码码:\n:PROPERTIES:\n:ID: 码码码\n:END:\n这是 *很好* 的\n文章。", "第一个标题|这是 很好 的文章。"),
        ("见[[码码][这篇文章]]、[[码码]]和~码码~、$码$。\n# 码码码\n: 码码码", "见这篇文章、□和□、□。"),
        ("#+begin_src sh\n码码码\n\n码码码\n#+end_src\n#+begin_quote\n引用的话。\n#+end_quote\n| 表格里 | 第二格 |", "引用的话。|表格里|第二格"),
        ("1. [ ] 第一个步骤\n   还有下文\n\n   第二段话", "第一个步骤还有下文|第二段话"),
        ("#+begin_src sh\n码码码\n\n- 后面的话。", "后面的话。"),
    ],
    "git-commit": [
        ("fix(码): 修复登录问题\n\n这个问题已经存在\n很久了。\n\nSigned-off-by: 码码码\n# 码码码", "修复登录问题|这个问题已经存在很久了。"),
        ("修复登录问题\n# ------------------------ >8 ------------------------\n+码码码", "修复登录问题"),
    ],
    "srt": [
        ("1\n00:00:01,000 --> 00:00:02,000\n<i>我们明天去</i>\n图书馆\nTo the library\n\n2\n00:00:03,000 --> 00:00:04,000\n- 你去不去\n- 我也要去", "我们明天去图书馆|你去不去|我也要去"),
    ],
    "asciidoc": [
        ("== 第一个标题\n\n* 列表第一项\n* [x] 列表第二项\n  还有下文\n\n术语的名字:: 术语的说明", "第一个标题|列表第一项|列表第二项还有下文|术语的名字|术语的说明"),
        ("这是 *很重要* 的link:码码.html[一篇文章^]，见<<码码,第二节>>和 {url}/a[附录] 。", "这是 很重要 的一篇文章，见第二节和 附录 。"),
        ("运行`码码`或 {码码} 即可。footnote:[脚注的内容。]这句话没有\n// 码码码\n断开。", "运行□或 □ 即可。|脚注的内容。|这句话没有断开。"),
        ("NOTE: 按 kbd:[码码] 键&amp;退出 +\n下一行的话。\n\n[source,c]\n----\n码码码\n----", "按 □ 键&退出|下一行的话。"),
        ("|===\n|第一列 2+|第二列\n^.^|甲乙\\|丙 m|码码码\n|===", "第一列|第二列|甲乙□丙"),
    ],
    "jupyter": [
        (notebook(("markdown", ["# 第一个标题\n", "\n", "我们明天去图书\n", "馆看`码码`书。"]), ("code", ["a = '码码码'  # 行尾的注释"])), "第一个标题|我们明天去图书馆看□书。|行尾的注释"),
        (notebook(("markdown", '他说"好"就走了。\r\n\r\n    码码码\n\n𠮷先生\t到了。'), ensure_ascii=True, indent=None), '他说"好"就走了。|𠮷先生\t到了。'),
        (notebook(("markdown", ["这句话被分", "成了两半。"]), ("markdown", []), ("markdown", "下一格的话")), "这句话被分成了两半。|下一格的话"),
    ],
    "po": [
        ('# 码码码\nmsgctxt "码码码"\nmsgid "码码码"\nmsgstr ""\n"我们明天去图书"\n"馆看书。\\n"\n"他说\\"好\\"就走了。"', '我们明天去图书馆看书。|他说"好"就走了。'),
        ('msgid "a"\nmsgid_plural "码码码"\nmsgstr[0] "删除了 %(码)d 个文件"\nmsgstr[1] "打开{码码}的文件(_O)"\n\n#~ msgid "a"\n#~ msgstr "码码码"', "删除了 □ 个文件|打开□的文件□"),
        ('msgid "a"\nmsgstr "  -a, --all\\t显示<b>全部</b>文件。\\n我已经到了"', "显示全部文件。|我已经到了"),
    ],
    "vue": [
        ('<template>\n  <p :a="b > 1 ? \'码码\' : c">你有<b>{{ a < 1 ? "码码" : a }}</b>本书&amp;笔。</p>\n</template>\n<script>\n// 脚本的注释\nf("码码码")\n</script>', "你有□本书&笔。|脚本的注释"),
        ('<style lang="scss">\na { // 行尾的注释\n  b: "/* 码码码 */" }\n</style>\n<template>请点<router-link to="码">这里</router-link>登录</template>', "行尾的注释|请点这里登录"),
    ],
    "python": [
        ("# 重新开始(在暂停的时候)", "重新开始(在暂停的时候)"),
        ('class A:  # 行尾的注释\n    # 类里的注释\n    """类的说明。"""', "行尾的注释|类里的注释|类的说明。"),
        ('def f():\n    """返回一个数。\n\n    >>> 码码码\n    """\n    return "码码码"  # 行尾的注释', "返回一个数。|行尾的注释"),
        ('# 我们明天去图书\n# 馆看书。\n# print("码码码")\nf(\n    """码码码""",\n)', "我们明天去图书馆看书。"),
    ],
    "javascript": [("/**\n * 返回 `码码` 的值。\n * @param {int} 码码 参数的说明\n */\nf('码码码'); // 行尾的注释", "返回 □ 的值。|参数的说明|行尾的注释")],
    "c": [('#include "码码码.h"\n/* 块里的注释。 */ char *s = "// 码码码";', "块里的注释。")],
    "rust": [('/// 文档的注释。\n/// ```\n/// 码码码\n/// ```\nfn f() { "码码码"; }', "文档的注释。")],
    "shellscript": [("#!/码码码\necho '# 码码码' # 行尾的注释", "行尾的注释")],
}  # fmt: skip
ALL = [(language, *case) for language, cases in CASES.items() for case in cases]


def sentences(text, language):
    return "|".join(s.text for s in extract(text, language).sentences).replace("\ufffc", "□")


@pytest.mark.parametrize(("language", "text", "expected"), ALL)
def test_prose_is_read_however_the_file_is_saved(language, text, expected):
    assert sentences(text, language) == expected
    for saved in (
        "\ufeff" + text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text + "\n\n",
        text.replace("\n", " \n"),
    ):
        assert sentences(saved, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "cause"),
    [
        ("restructuredtext", "- " * 5000 + "我已经到了。", "nested"),
        ("latex", "{" * 5000 + "我已经到了。" + "}" * 5000, "nested"),
        ("typst", "#f[" * 5000 + "我已经到了。", "nested"),
        ("plaintext", "字" * 10_000_001, "characters"),
        ("jupyter", "[" * 100_000, "nested"),
        ("klingon", "", "unknown language"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_past_a_limit_is_refused(language, text, cause):
    with pytest.raises(CheckError, match=cause):
        extract(text, language)
