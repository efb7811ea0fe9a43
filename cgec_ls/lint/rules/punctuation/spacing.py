import re
from collections.abc import Iterator

from ....prose.document import Document
from ....prose.sentence import Tongue
from ...lint import Kind, Lint, Located
from ...patterns import H
from ...rule import Context, DocumentRule
from ...wording import Wording

KIND = Kind(
    "spacing",
    Wording("Spacing", "中西文间距"),
    Wording(
        "Han characters and Latin letters or digits are parted by a space always, or never. "
        "The `spacing` setting turns this on.",
        "汉字与西文、数字之间的空格应前后一致。由 `spacing` 设置开启。",
    ),
    wrong="我们用Python写程序。",
    right="我们用 Python 写程序。",
    severity="information",
)
_JOINT = re.compile(f"(?<={H}) ?(?=(?P<next>[A-Za-z0-9]))|(?<=(?P<last>[A-Za-z0-9])) ?(?={H})")
_ADD = Wording("A space goes between Han and Latin text.", "汉字与西文、数字之间应加空格。")
_REMOVE = Wording("No space goes between Han and Latin text.", "汉字与西文、数字之间不加空格。")


def find(document: Document, context: Context) -> Iterator[Located]:
    """Many put spaces around words but not around numbers, so `consistent` counts the two apart."""
    joints: dict[bool, list[Located]] = {False: [], True: []}
    for sentence in document.every_sentence:
        for joint in _JOINT.finditer(sentence.text) if sentence.tongue is not Tongue.FOREIGN else ():
            start, end = joint.span()
            is_wrap = not joint[0] and sentence.breaks_at(start, document.text)
            if not is_wrap and not (joint[0] and start < 6 and not sentence.is_finished):  # 1.2 标题
                lint = Lint(start, end, "", _REMOVE, True) if joint[0] else Lint(start, end, " ", _ADD, True)
                joints[(joint["next"] or joint["last"]).isdigit()].append((sentence, lint))
    for found in joints.values():
        spaced, tight = ([place for place in found if place[1].replacement == new] for new in ("", " "))
        fewer = [] if len(spaced) == len(tight) else min(spaced, tight, key=len)
        yield from {"always": tight, "never": spaced, "consistent": fewer}.get(context.spacing, ())


RULE = DocumentRule(KIND, find)
