"""Bytes to text and back. chardetng, Firefox's detector, names the encoding; a doubtful answer is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import chardetng_py

from ..errors import CheckError, ForeignEncodingError
from ..text.edits import Edit, apply_edits
from ..text.lines import LINE_END
from .charsets import BIG5, CHINESE, GB18030, UTF8, UTF16BE, UTF16LE, Charset, charset_named

MARK = "\ufeff"
MOST_RARE = 0.25  # of its characters: prose has a few in a hundred, and a wrong reading about half
_MARKS = {MARK.encode(charset.codec): charset for charset in (UTF8, UTF16LE, UTF16BE, GB18030)}
_DETECTED = {"UTF-8": UTF8, "gb18030": GB18030, "Big5": BIG5}
_UTF8_LONG = re.compile(rb"[\xe0-\xf4]")  # starts a long character; a word of GBK can pass for short ones
_HAN_OR_PRIVATE = re.compile("[\u3400-\u9fff\ue000-\ufaff\U00020000-\U0003ffff]")
_REMEDY = "save it as UTF-8, or give its --encoding"


class TextFile(NamedTuple):
    text: str  # without the byte order mark, and with the line ends as stored
    charset: Charset
    data: bytes
    declared: str | None = None  # the file's own name for its charset, which may stand for fewer characters

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """Only the edits are encoded. Big5 and GBK have two spellings of some characters, and each is kept."""
        edits = sorted(edits)
        mark = MARK * (_marked(self.data) is not None)
        parts: list[bytes] = []
        byte, character = 0, -len(mark)
        with suppress(UnicodeError):
            for start, end, replacement in edits:
                cut = self.charset.skip(self.data, byte, start - character)
                parts += self.data[byte:cut], replacement.encode(self.charset.codec)
                if self.declared:
                    parts[-1].decode(self.declared)
                byte, character = self.charset.skip(self.data, cut, end - start), end
            data = b"".join(parts) + self.data[byte:]
            if self.charset.decode(data) == mark + apply_edits(self.text, edits):
                return data
        raise CheckError(f"the change cannot be written in {self.declared or self.charset.name}; save it as UTF-8")


def decode(data: bytes, given: Charset | None = None) -> TextFile:
    """A byte order mark or plain UTF-8 outranks the `given` encoding, as a folder may hold files of both kinds."""
    detected = chardetng_py.detect(data, allow_utf8=True)
    stated = _marked(data) or (UTF8 if given and detected == "UTF-8" and _UTF8_LONG.search(data) else given)
    charset = stated or _sure(data, detected)
    try:
        text = charset.decode(data)
    except UnicodeError as error:
        line = len(LINE_END.findall(data[: getattr(error, "start", 0)].decode("latin-1"))) + 1
        place = f"line {line}" if charset in CHINESE else "it"
        raise CheckError(f"{place} is not valid {charset.name}; mend it, or give its --encoding") from None
    if "\0" in text:
        raise CheckError(f"it is binary, or not {charset.name}; if it is text, {_REMEDY}")
    if not stated and charset != UTF8 and _is_garbled(text):
        raise CheckError(f"its encoding is in doubt: read as {charset.name}, it is not ordinary text; {_REMEDY}")
    return TextFile(text.removeprefix(MARK) if _marked(data) else text, charset, data)


def _marked(data: bytes) -> Charset | None:
    if data.startswith((MARK.encode("utf-32-le"), MARK.encode("utf-32-be"))):
        return charset_named("utf-32-le" if data[0] else "utf-32-be")
    return next((charset for mark, charset in _MARKS.items() if data.startswith(mark)), None)


def _sure(data: bytes, detected: str) -> Charset:
    if b"\0" in data:
        raise CheckError(f"it is binary, or UTF-16 with no byte order mark; if it is text, {_REMEDY}")
    if detected in _DETECTED:
        return _DETECTED[detected]
    if _holds_chinese(data):
        raise CheckError(f"its encoding is in doubt: it is damaged, or not UTF-8, GB18030 or Big5; {_REMEDY}")
    raise ForeignEncodingError(f"it is not in an encoding for Chinese; {_REMEDY}")


@cache
def _everyday() -> frozenset[str]:
    """The first level of GB 2312, and the frequent characters of Big5."""
    levels = (("gb2312", range(0xB0A1, 0xD7FA)), ("big5", range(0xA440, 0xC67F)))
    characters = (code.to_bytes(2).decode(codec, "ignore") for codec, codes in levels for code in codes)
    return frozenset(filter(_HAN_OR_PRIVATE.fullmatch, characters))


def _is_garbled(text: str) -> bool:
    characters = _HAN_OR_PRIVATE.findall(text)
    return len(characters) - sum(map(_everyday().__contains__, characters)) > MOST_RARE * len(characters)


def _holds_chinese(data: bytes) -> bool:
    """Everyday characters in a row, in some reading. Other languages give two by chance, but not in UTF-8."""
    readings = ((data.decode(charset.codec, "replace"), 2 if charset == UTF8 else 3) for charset in CHINESE)
    return any(b"\1" * run in bytes(map(_everyday().__contains__, text)) for text, run in readings)
