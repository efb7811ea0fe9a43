"""Addresses, paths and file names in running text.

Chinese has no spaces, so nothing tells where a Chinese name meets its sentence: 请打开报告.docx.
Such text is checked, and never fixed unasked.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_NAME = 8  # Chinese characters; a longer run is more likely a clause
_WORD = re.compile("[^\\s<>\"'`，。；：！？、（）《》【】“”‘’「」『』]+")
_SIGN = re.compile(r"\.[A-Za-z]|[/\\]|mailto:")
_ADDRESS = re.compile(
    r"(?<![A-Za-z])(?:[a-z]{2,10}://|www\.|mailto:|[A-Za-z]:\\)"  # https://example.org/文档, C:\文档
    r"|^(?:~|\.\.?)?/(?=[^/])"  # ~/文档
)
_SUFFIXES = (
    "md mdx rst txt doc docx wps pdf xls xlsx ppt pptx csv tex bib typ htm html xml json yaml yml toml ini conf log "
    "png jpg jpeg gif svg webp mp3 mp4 zip rar gz py js ts css java sh sql exe"
)
_SUFFIX = re.compile(rf"\.(?i:{'|'.join(_SUFFIXES.split())})(?![A-Za-z0-9])")
_RUN = re.compile(r"(?P<ascii>[!-~]+)|[^!-~]+")
_LATIN_STEM = re.compile(r"[(\[]?(?:[.~]+/)*\.?[A-Za-z]{3}")


class Name(NamedTuple):
    start: int
    end: int
    is_certain: bool  # false for Chinese that may be part of a name, or of the sentence


def find_names(text: str) -> Iterator[Name]:
    for word in _WORD.finditer(text) if _SIGN.search(text) else ():
        address = _ADDRESS.search(word[0])
        middle = word.start() + address.start() if address else word.end()
        for start, end, is_certain in (*_file_names(text, word.start(), middle), *_address(text, middle, word.end())):
            written = text[start:end]  # the marks around a name belong to its sentence: (a.md),
            yield Name(end - len(written.lstrip("([,;:")), start + len(written.rstrip(")],;:.!?")), is_certain)


def _address(text: str, start: int, end: int) -> Iterator[Name]:
    """Chinese after a separator is part of it, as in a.org/文档, and after a letter it is not: a.org后再试."""
    for run in _RUN.finditer(text, start, end):
        if not run["ascii"] and (text[run.start() - 1].isalnum() or len(run[0]) > LONGEST_NAME):
            yield Name(start, run.start(), is_certain=True)
            yield Name(run.start(), end, is_certain=False)
            return
    if start < end:
        yield Name(start, end, is_certain=True)


def _file_names(text: str, start: int, end: int) -> Iterator[Name]:
    is_set_off = start > 0 and text[start - 1] not in "，。；！？"
    for run in _RUN.finditer(text, start, end):
        if not (suffix := _SUFFIX.search(run[0])):
            continue
        if _LATIN_STEM.match(run[0], 0, suffix.start()):  # 打开config.json
            yield Name(*run.span(), is_certain=True)
        elif is_set_off and run.start() - start <= LONGEST_NAME:  # 打开 报告.docx
            yield Name(start, run.end(), is_certain=True)
        else:  # 打开报告v2.docx, 打开文档/readme.md
            yield Name(start, run.start(), is_certain=False)
            yield Name(*run.span(), is_certain=True)
        start, is_set_off = run.end(), False
