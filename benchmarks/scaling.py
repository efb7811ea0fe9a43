"""Ten times the input should cost about ten times the time."""

import gc
import io
import json
import random
import time
from collections.abc import Callable
from functools import partial

from lsprotocol import types

from cgec_ls import Checker
from cgec_ls.cli.diff import write_diff
from cgec_ls.files.decoding import decode
from cgec_ls.prose import extract
from cgec_ls.report.formats import Report
from cgec_ls.server.changes import changed
from cgec_ls.text.lines import Lines

from .texts import head, row
from .throughput import PARAGRAPHS, document

WORDS = ("我们", "今天", "在学校", "学习", "中文", "老师", "觉得", "很好", "朋友", "一起")
# What is repeated, in a single sentence. Marks that open and never close invite a search for each.
AWKWARD = {
    "a line of spaces": ("latex", " "),
    "unclosed braces": ("latex", "\\emph{好"),
    "unclosed brackets": ("markdown", "[好"),
    "unclosed template tags": ("markdown", "{% highlight %}"),
    "unclosed tags": ("html", "<a "),
    "unclosed comments": ("typst", "/* 好\n"),
    "file names": ("plaintext", "打开a.md"),
    "unclosed footnotes": ("asciidoc", "footnote:[好[]"),
    "unclosed placeholders": ("po", "%(好{"),
    "unclosed interpolations": ("vue", "{{ <a-b>"),
}
# A paragraph of each language that `PARAGRAPHS` lacks, and what a file needs around its paragraphs.
UNITS: dict[str, Callable[[str], str]] = {
    "asciidoc": "* {} link:a.html[link] `code`\n\n".format,
    "po": 'msgid "%s is open."\nmsgstr "%s{}"\n\n'.format,
    "vue": '<p :a="b">{} {{{{ c }}}}</p>\n'.format,
    "jupyter": lambda text: json.dumps({"cell_type": "markdown", "source": [text]}) + ",\n",
}
FRAMES = {"vue": "<template>{}</template>", "jupyter": '{{"cells": [{}{{}}]}}'}


def _seconds(work: Callable[[str], object], text: str) -> float:
    started = time.process_time()
    work(text)
    return time.process_time() - started


def _compare(name: str, work: Callable[[str], object], small: str, large: str, warm_up: str = "") -> None:
    work(warm_up or small[:50])
    times = _seconds(work, small), _seconds(work, large)
    row(name, f"{len(small):,}", *(f"{seconds:.2f}" for seconds in times), times[1] / times[0])


def _framed(units: str, language: str) -> str:
    return FRAMES.get(language, "{}").format(units)


def _diff(text: str) -> None:
    """The check, and a patch of every fix."""
    file, findings = decode(text.encode()), Checker(threads=1).check(text, "markdown")
    fixed = file.edited(finding.edit for finding in findings if finding.edit)
    write_diff([Report("a.md", text, findings, file, fixed)], io.TextIOWrapper(io.BytesIO()))


def _compare_changes(lines: int) -> None:
    """As an editor reports the edits of a fix-all: together, from the last to the first."""
    ranges = (types.Range(types.Position(n, 1), types.Position(n, 2)) for n in range(10 * lines))
    changes = [types.TextDocumentContentChangePartial(where, "已") for where in ranges]

    def take_in(text: str) -> None:
        changed(Lines(text), reversed(changes[: text.count("\n")]), "utf-16")

    _compare("Taking in a change to every line at once", take_in, *("我以经到了。\n" * n for n in (lines, 10 * lines)))


def report() -> None:
    gc.freeze()  # else a large input pays for a collection of all that PyTorch has imported
    head("Work", "Characters", "CPU seconds", "For ten times as many", "Ratio")
    for language in PARAGRAPHS:
        small = document(["我们今天在学校学习中文。"] * 3000, language)
        _compare(f"Reading {language}", partial(extract, language=language), small, small * 10)
    for language, unit in UNITS.items():
        texts = (unit("我们今天在学校学习中文。" * 3) * count for count in (1000, 10_000, 1))
        _compare(f"Reading {language}", partial(extract, language=language), *(_framed(t, language) for t in texts))
    for name, (language, repeated) in AWKWARD.items():
        texts = (f"我们今天{repeated * (size // len(repeated))}学习中文。" for size in (18_000, 180_000))
        small, large = (_framed(UNITS[language](text), language) if language in UNITS else text for text in texts)
        _compare(f"Reading {language}: {name}", partial(extract, language=language), small, large)
    line = "".join(random.Random(0).choices(WORDS, k=4000))
    _compare("Checking one line with no punctuation", Checker(threads=1).check, line[-800:], line[:8000])
    _compare("`--diff`, with every line changed", _diff, *("我以经到了。\n\n" * lines for lines in (1000, 10_000)))
    _compare_changes(3000)
