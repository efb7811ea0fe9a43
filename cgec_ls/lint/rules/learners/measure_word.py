import re
from collections.abc import Iterator

from ....text.words import words_by_position
from ...grammar.kinds import MODEL_KINDS
from ...lint import Lint
from ...passage import Passage
from ...patterns import H
from ...rule import SentenceRule
from ...tables import tables
from ...wording import Wording

KIND = next(kind for kind in MODEL_KINDS if kind.code == "measure-word")
# Those that count single things. Almost any noun can take 种, 些 or 堆.
_MEASURES = "个只条张本件位把辆台座家间所双副棵颗朵头匹首篇封支枝根顶架艘栋幅盏扇枚部块片套份名口门场杯瓶道项"
_COUNTED = re.compile(f"(?<![第唯统同之])[一两三四五六七八九十几这那哪每]([{_MEASURES}])(?={H})")
_FLAGGED = frozenset("个只条张本件把辆台座间双棵颗朵匹首篇封支架艘幅")
_AFTER_HEAD = re.compile("[，。！？；]|$|[很真太也都是吧吗呢了给和送去来]|非常|不[是太]|多少|怎么")
_NOUN_PHRASE = re.compile("(?:d?[abzn]的|[ab])*n++(?![的f])")  # by parts of speech
RARE_SHARE, USUAL_SHARE, FEWEST = 0.01, 0.7, 15
_WHY = Wording("{1} is counted with {0}: 一{0}{1}.", "“{1}”的量词是“{0}”：一{0}{1}。")


def counted_nouns(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each measure word's place, its noun, and whether nothing else could be that noun."""
    for match in _COUNTED.finditer(text):
        start = match.end()
        words = list(dict.fromkeys(words_by_position(text[start : start + 12])))
        roles = "".join("的" if word.text == "的" else "n" if word.tag == "zg" else word.tag[0] for word in words)
        if phrase := _NOUN_PHRASE.match(roles):
            noun = words[phrase.end() - 1]
            is_clear = set(roles[: phrase.end() - 1]) <= set("abd的") and _AFTER_HEAD.match(text, start + noun.end)
            yield match.start(1), noun.text, bool(is_clear)


def find(passage: Passage) -> Iterator[Lint]:
    for at, noun, is_clear in counted_nouns(passage.text):
        taken, written = tables().measures.get(noun), passage.text[at]
        if taken and is_clear and written in _FLAGGED and passage.words[at].end == at + 1:
            usual, total = max(taken, key=taken.__getitem__), sum(taken.values())
            is_particular = usual not in "个位名" and taken[usual] >= USUAL_SHARE * total  # else it takes many
            if is_particular and taken.get(written, 0) <= RARE_SHARE * total:
                yield Lint(at, at + 1, usual, _WHY.filled(usual, noun))


RULE = SentenceRule(KIND, find)
