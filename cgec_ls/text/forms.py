"""Traditional characters that regions and houses write differently: 裡 or 裏."""

from collections import Counter
from collections.abc import Iterable

from .scripts import to_simplified

# Each group starts with the form that `to_traditional` gives.
_TWINS = (
    "裡裏 着著 為爲 偽僞 眾衆 啟啓 群羣 峰峯 床牀 線綫 衛衞 麵麪 鉤鈎 臺台 檯枱 汙污 洩泄 溼濕 秘祕 痴癡 唇脣 "
    "簷檐 灶竈 粽糉 妝粧 敘敍 嘆歎 豔艷 鑑鑒 恆恒 雞鷄 勳勛 繡綉 鏽銹 蔥葱 臥卧 戶户 溫温 醞醖 蘊藴 "
    "說説 悅悦 稅税 脫脱 銳鋭 閱閲 兌兑"
).split()
_GROUPS = {group[0]: group for group in _TWINS}
# Some write 公佈 and some 公布, but all write 布料: so 布 tells only of a text that has no 佈.
_WIDER = dict(zip("佈週佔瞭僱蒐菸巖", "布周占了雇搜煙岩", strict=True))
VARIABLE = frozenset(_GROUPS | _WIDER)
_TAIWAN_ONLY, _HONG_KONG_ONLY = "裡著", "裏着衞綫麪羣鈎"
_IN_TAIWAN = dict(zip("着溼巖", "著濕岩", strict=True))
_IN_HONG_KONG = dict(zip("裡臺汙溼佈週瞭菸巖", "裏台污濕布周了煙岩", strict=True))


class Forms:
    """The forms that some Traditional sentences use."""

    def __init__(self, sentences: Iterable[str]) -> None:
        text = "\n".join(sentences)
        self._counts = Counter(text)
        # Only 看著 tells of Taiwan. 著名 is written so everywhere.
        doubtful = "\n".join(line for line in text.split("\n") if "著" in line)
        self._counts["著"] = to_simplified(doubtful).count("着") - doubtful.count("着")
        self._usual = _IN_HONG_KONG if self._total(_HONG_KONG_ONLY) > self._total(_TAIWAN_ONLY) else _IN_TAIWAN

    def _total(self, characters: str) -> int:
        return sum(self._counts[character] for character in characters)

    def of(self, character: str) -> str:
        """The form that they use most, or else that of the region that their other forms point to."""
        usual = self._usual.get(character, character)
        if character in _WIDER:
            return next((form for form in (character, _WIDER[character]) if self._counts[form]), usual)
        return max(usual + _GROUPS.get(character, ""), key=self._counts.__getitem__)
