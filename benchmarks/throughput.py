"""Characters a second through each interface. Each run is a new process, and its start is counted."""

import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from .baseline import Baseline
from .client import Client
from .texts import head, row

USUAL, MARKED_UP, BASELINE_SENTENCES = 100_000, 20_000, 256
SIZES = (1, 1_700, 17_000, 1_700_000)  # characters; the last is 5 MB
PARAGRAPHS = {
    "plaintext": "{}\n\n",
    "markdown": "- {} [link](a.md) `code`\n\n",
    "latex": "\\emph{{{}}} \\cite{{a}} $x^2$\n\n",
    "typst": "#emph[{}] @a $x^2$\n\n",
    "html": '<p class="a">{} <code>x</code></p>\n',
    "restructuredtext": "- {} ``code``\n\n",
    "org": "- {} ~code~\n\n",
    "git-commit": "{}\n\n",
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n",
    "python": "x = 1  # {}\n\n",
}
_PYTHON = """import sys, pathlib, cgec_ls
cgec_ls.Checker(sys.argv[3]).check(pathlib.Path(sys.argv[1]).read_text("utf-8"), sys.argv[2])"""


def first(sentences: list[str], characters: int) -> list[str]:
    return sentences[: bisect_left(list(accumulate(map(len, sentences))), characters) + 1]


def document(sentences: list[str], language: str = "plaintext") -> str:
    paragraphs = ("".join(sentences[i : i + 3]) for i in range(0, len(sentences), 3))
    return "".join(map(PARAGRAPHS[language].format, paragraphs))


def _command_line(path: Path, language: str, profile: str) -> None:
    command = [sys.executable, "-m", "cgec_ls", "check", str(path), "--language", language, "--profile", profile]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode < 2, done.stderr.decode()


def _python(path: Path, language: str, profile: str) -> None:
    subprocess.run([sys.executable, "-c", _PYTHON, path, language, profile], check=True)


def _server(path: Path, language: str, profile: str) -> None:
    client = Client()
    client.initialize(options={"profile": profile, "client": {"status": True}})
    client.open("untitled:a", path.read_text("utf-8"), language)
    client.settled("untitled:a")
    client.stop()


INTERFACES: dict[str, Callable[[Path, str, str], None]] = {
    "Command line": _command_line,
    "Python": _python,
    "Server": _server,
}


def _time(interface: str, sentences: list[str], rate: float, language: str, profile: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "text")).write_text(document(sentences, language), "utf-8")
        started = time.perf_counter()
        INTERFACES[interface](path, language, profile)
        seconds = time.perf_counter() - started
    own = sum(map(len, sentences)) / seconds
    return f"{seconds:.1f} s, {own:,.0f}/s, {own / rate:.1f}x"


def report(baseline: Baseline, prose: list[str], essays: list[str]) -> None:
    head("Text", "Characters", "Baseline", *INTERFACES)
    rate = baseline.rate(prose[:BASELINE_SENTENCES])
    for name, sentences, theirs, profile in (
        ("Edited prose, `writer`", first(prose, USUAL), rate, "writer"),
        ("Learners' essays, `learner`", essays, baseline.rate(essays[:BASELINE_SENTENCES]), "learner"),
    ):
        times = (_time(interface, sentences, theirs, "plaintext", profile) for interface in INTERFACES)
        row(name, f"{sum(map(len, sentences)):,}", f"{theirs:,.0f}/s", *times)
    head("Edited prose, `writer`", "Characters", "Command line")
    for language, size in [*(("plaintext", size) for size in SIZES), *((name, MARKED_UP) for name in PARAGRAPHS)]:
        sentences = first(prose, size)
        row(language, f"{sum(map(len, sentences)):,}", _time("Command line", sentences, rate, language, "writer"))
