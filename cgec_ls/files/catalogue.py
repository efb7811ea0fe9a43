"""A gettext catalogue names its own charset."""

import re

from ..errors import CheckError
from .charsets import charset_named
from .decoding import TextFile, decode

_HEADER = re.compile(rb'^msgid[ \t]*+""\s*+msgstr((?:\s*+"(?:[^"\\\n]|\\.)*+")++)', re.MULTILINE)
_SEAM = re.compile(rb'"\s*+"')
_CHARSET = re.compile(rb"charset=([\w.:-]++)")


def decode_catalogue(data: bytes) -> TextFile:
    """Where it names none that is known, as with the CHARSET of a new one, the charset is detected."""
    header = _HEADER.search(data)
    if not (declared := header and _CHARSET.search(_SEAM.sub(b"", header[1]))):
        return decode(data)
    name = declared[1].decode()
    try:
        charset = charset_named(name)
    except CheckError:
        return decode(data)
    file = decode(data, charset)
    return file._replace(declared=name) if file.charset == charset else file
