"""Jupyter notebooks: Markdown cells, and the comments of code cells."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from pygments.lexers import find_lexer_class_by_name
from pygments.util import ClassNotFound

from ..errors import CheckError
from ..text.spans import Span
from .builder import Prose
from .code import read_code
from .embedded import Embedded, Reader, doubtfully, unescaped
from .languages import language_named, reader
from .markdown import read_markdown
from .plain import read_unknown

_STRING = re.compile(r'"(?P<content>(?:[^"\\]++|\\.)*+)"(?P<is_key>\s*+:)?')
_ESCAPE = re.compile(r"\\r\\n|(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")
_CELL_MAGIC = re.compile(r"\s*+%%(\w++).*")
_RUNS_ITS_CELL = frozenset("time timeit capture prun debug".split())
_LINE_MAGIC = re.compile(r"^[ \t]*+(?:[\w, ]++=[ \t]*+)?[!%](?:.*\\\n)*+.*", re.MULTILINE)  # !echo a, b = %env c


def read_notebook(prose: Prose) -> None:
    if not prose.source.strip():
        return  # editors make a new notebook as an empty file
    notebook = _parsed(prose.source)
    # The same again, with each string's offset in its place: Python's parser tells no positions.
    offsets = json.loads(_STRING.sub(lambda match: match[0] if match["is_key"] else f'"{match.start()}"', prose.source))
    kernel = _kernel_language(notebook)
    for cell, placed in zip(_cells(notebook), _cells(offsets), strict=True):
        runs = (
            run for span in _source_spans(prose, placed) for run in unescaped(prose.source, span, _ESCAPE, _meaning)
        )
        Embedded(runs).read(prose, _cell_reader(cell, kernel))


def _parsed(source: str) -> Any:
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        raise CheckError(
            f"it is not a notebook: its JSON breaks at line {error.lineno}, column {error.colno}"
        ) from None
    except ValueError:
        raise CheckError("it is not a notebook: a number in it is too long") from None


def _get(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _cells(notebook: Any) -> Iterator[dict[str, Any]]:
    sheets = _get(notebook, "worksheets")  # before version 4 of the format
    for sheet in sheets if isinstance(sheets, list) else [notebook]:
        cells = _get(sheet, "cells")
        if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
            raise CheckError("it is not a notebook: it has no list of cells")
        yield from cells


def _source_spans(prose: Prose, cell: dict[str, Any]) -> Iterator[Span]:
    source = cell.get("source", cell.get("input", []))
    for offset in source if isinstance(source, list) else [source]:
        if not (isinstance(offset, str) and (string := _STRING.match(prose.source, int(offset)))):
            raise CheckError("it is not a notebook: the source of a cell is not text")
        yield string.span("content")


@lru_cache(maxsize=8192)
def _meaning(escape: str) -> str:
    character: str = json.loads(f'"{escape}"')
    return "\n" if character[0] == "\r" else character


def _kernel_language(notebook: Any) -> str:
    places = ("language_info", "name"), ("kernelspec", "language"), ("kernelspec", "name")
    names = (_get(notebook, "metadata", *place) for place in places)
    return next((name for name in names if name and isinstance(name, str)), "python")


def _cell_reader(cell: dict[str, Any], kernel: str) -> Reader:
    match cell.get("cell_type"):
        case "markdown":
            return read_markdown
        case "heading":
            return doubtfully(read_markdown)
        case "code":
            own = _get(cell, "metadata", "vscode", "languageId") or cell.get("language")
            return partial(_read_code_cell, own if isinstance(own, str) else kernel)
    return read_unknown  # a raw cell goes to a converter as it is


def _read_code_cell(language: str, prose: Prose) -> None:
    """A first line such as %%bash gives the cell another language, or makes it data: %%writefile."""
    if magic := _CELL_MAGIC.match(prose.source):
        prose.hide([(*magic.span(), " ")])
        if _known(magic[1]):
            language = magic[1]
        elif magic[1] not in _RUNS_ITS_CELL:
            prose.doubt(0, len(prose.source))
    prose.doubts += [line.span() for line in _LINE_MAGIC.finditer(prose.source)]
    _code_reader(language)(prose)


def _known(name: str) -> str | None:
    """A kernel's name may end in a version: python3, C++17. To a kernel, plain text is not prose."""
    language = language_named(name.rstrip("0123456789."))
    return None if language in ("jupyter", "plaintext") else language


@lru_cache(maxsize=32)
def _code_reader(name: str) -> Reader:
    if language := _known(name):
        return reader(language)
    try:
        find_lexer_class_by_name(name)
    except ClassNotFound:
        return read_unknown
    return doubtfully(partial(read_code, name))
