"""The encodings that Chinese is saved in, as Windows and browsers read them."""

import codecs
from typing import NamedTuple

from ..errors import CheckError

# Python's codecs lack Windows' euro signs, and its Big5-HKSCS has other forms of a few marks.
_WINDOWS_EUROS = {"gb18030": b"\x80", "big5hkscs": b"\xa3\xe1"}
_WINDOWS_BIG5 = str.maketrans("•､‾∼♁☉¥¢£", "‧﹑¯～⊕⊙￥￠￡")
_WITH_EURO = "cgec-ls.euro"
_LONGEST = 4  # bytes in a character


def _euro(error: UnicodeError) -> tuple[str, int]:
    if isinstance(error, UnicodeDecodeError):
        euro = _WINDOWS_EUROS.get(error.encoding)
        if euro and error.object.startswith(euro, error.start):
            return "€", error.start + len(euro)
    raise error


codecs.register_error(_WITH_EURO, _euro)


class Charset(NamedTuple):
    name: str  # as IANA registers it
    codec: str

    def decode(self, data: bytes) -> str:
        text = data.decode(self.codec, _WITH_EURO if self.codec in _WINDOWS_EUROS else "strict")
        return text.translate(_WINDOWS_BIG5) if self == BIG5 else text

    def skip(self, data: bytes, start: int, characters: int) -> int:
        """The offset that many characters after `start`."""
        spare = 0
        while characters > 0 and start < len(data):
            chunk = data[start : start + characters + spare]  # no character is shorter than a byte
            try:
                characters -= len(self.decode(chunk))
                start, spare = start + len(chunk), 0
            except UnicodeDecodeError:  # its last character is cut short
                if (spare := spare + 1) == _LONGEST:
                    raise
        return start


UTF8, GB18030, BIG5 = Charset("UTF-8", "utf-8"), Charset("GB18030", "gb18030"), Charset("Big5-HKSCS", "big5hkscs")
UTF16LE, UTF16BE = Charset("UTF-16LE", "utf-16-le"), Charset("UTF-16BE", "utf-16-be")
CHINESE = (UTF8, GB18030, BIG5)
# Files that are called GB2312 or Big5 hold the later additions too.
_BY_CODEC = {
    "utf-8": UTF8, "utf-8-sig": UTF8, "utf-16": UTF16LE, "utf-16-le": UTF16LE, "utf-16-be": UTF16BE,
    "gb2312": GB18030, "gbk": GB18030, "gb18030": GB18030, "big5": BIG5, "cp950": BIG5, "big5hkscs": BIG5,
}  # fmt: skip


def charset_named(name: str) -> Charset:
    try:
        "a".encode(name)  # refuses the codecs that are not for text, such as base64
        codec = codecs.lookup(name).name
    except (LookupError, ValueError):
        raise CheckError(f"unknown encoding {name!r}; use a name such as utf-8, gbk, big5 or utf-16-le") from None
    return _BY_CODEC.get(codec, Charset(name, codec))
