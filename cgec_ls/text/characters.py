"""The classes of character that every layer shares."""

import re

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
OBJECT = "\ufffc"  # stands in prose for inline code, math and the like
# The marks that the models may edit. Quotes and brackets come in pairs, which one edit would break.
PUNCTUATION = "，。、；：？！"
WIDENED = str.maketrans(",;:?!.()", "，；：？！。（）")
_ALL_HAN = re.compile(f"[{HAN}]+")


def is_han(text: str) -> bool:
    return _ALL_HAN.fullmatch(text) is not None
