import re
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.sentence import Tongue
from ...lint import Kind, Lint, Located
from ...rule import Context, DocumentRule
from ...wording import Wording

KIND = Kind(
    "doubled-mark",
    Wording("Doubled mark", "标点重复"),
    Wording(
        "One pause takes one mark. Only ？ and ！ may be repeated or joined.",
        "一处停顿只用一个点号，只有问号和叹号可以叠用。",
    ),
    wrong="天黑了，，我们回家吧。",
    right="天黑了，我们回家吧。",
)
_RUN = re.compile("[，、；：。？！]{2,}")
_STRENGTH = "、，：；。！？"


def find(document: Document, _: Context) -> Iterator[Located]:
    """A sentence ends at 。, so the ， of 。， opens the next one."""
    end = -1
    for sentence in document.every_sentence:
        text, follows, end = sentence.text, sentence.start == end, sentence.end
        if follows and text[0] in "，、；：" and document.text[sentence.start - 1] == "。":
            yield sentence, Lint(0, 1, "")
        for run in _RUN.finditer(text) if sentence.tongue is not Tongue.FOREIGN else ():
            (start, stop), marks = run.span(), set(run[0])
            is_ellipsis = len(marks) == 1 and len(run[0]) > 2 and marks <= set("。、")
            # A list of marks, a name such as 配置：：网络, or a link that ends in a mark of its own.
            is_shown = not text[start - 1 : start].isalnum() or run[0] == "：：" or sentence.piece_end(start) < stop
            if not (marks <= set("？！") or is_ellipsis or is_shown):
                kept = max(marks, key=_STRENGTH.index)
                is_slip = len(run[0]) == 2 and len(marks) == 1
                yield sentence, Lint(start, stop, kept, sure=is_slip, alternatives=tuple(sorted(marks - {kept})))


RULE = DocumentRule(KIND, find)
