"""From the models' Simplified edit back to the Traditional sentence."""

from .characters import is_han
from .edits import Edit, apply_edits, extract_edits
from .scripts import convert, converter, outside
from .words import words_by_position

# Simplified writes the second for the first in some senses, and conversion does not always see which.
_MERGED = frozenset("藉借 覆复 甚什 沈沉 彷仿 乾干 徵征 夥伙 於于 著着 帐账".split())


def to_traditional(original: str, simplified: str, edit: Edit) -> str | None:
    """The replacement for the Traditional `original`, or None if the edit is only a matter of script or region.

    It has Taiwan's forms, but for 着, which 著 would not give back. `Forms` turns them into a document's own.
    """
    start, end, new = edit
    old = original[start:end]
    kept = dict(zip(simplified[start:end], old, strict=True))  # 臺 stays 臺 when it only moves
    converted = _in_taiwans_forms(apply_edits(simplified, [edit]))[start : start + len(new)]
    replacement = [kept.get(a, b) for a, b in zip(new, converted, strict=True)]
    if "".join(replacement) == old or _is_misread(simplified[start:end], new) or _is_regional(original, edit):
        return None
    return "".join(a if a == "着" and a not in kept else b for a, b in zip(new, replacement, strict=True))


def _in_taiwans_forms(text: str) -> str:
    """OpenCC sees the word 歌后 in 唱歌后, and leaves its 后. Then the true word has its say."""
    words = (word.text for at, word in enumerate(words_by_position(text)) if word.start == at)
    in_context, by_word = convert("s2tw", text), "".join(convert("s2tw", word) for word in words)
    return "".join(a if a != same else b for same, a, b in zip(text, in_context, by_word, strict=True))


def _is_misread(old: str, new: str) -> bool:
    """Whether the models only object to a right character that conversion left: 藉此 → 借此, 賸餘 → 剩余."""
    gone = "".join(filter(is_han, set(old) - set(new)))
    return outside(gone, "gb2312") > 0 or any(a + b in _MERGED for a in gone for b in new)


def _is_regional(original: str, edit: Edit) -> bool:
    """Whether the edit falls in a term such as 軟體, which the mainland words otherwise."""
    terms = extract_edits(convert("tw2s", original), converter("tw2sp")(original))
    return any(edit.touches(term) for term in terms)
