"""What a person at the keyboard waits for, and what the server holds meanwhile."""

import time
from statistics import mean, median

import psutil

from .baseline import Baseline
from .client import Client, span
from .texts import head, row
from .throughput import document, first

TYPED, LARGE_FILE, IDLE_SECONDS = 60, 167_000, 5  # the file is 500 kB
URI = "untitled:typed"


def _typed(client: Client, line: int, sentences: list[str]) -> list[tuple[float, bool]]:
    """Each sentence takes the place of the last: the milliseconds to its diagnostics, and whether it got a fix."""
    results = []
    for sentence in sentences:
        time.sleep(0.05)
        since, started = len(client.received), time.perf_counter()
        client.change(URI, {"range": span(line, 0, line, 10_000), "text": sentence})
        found = client.diagnostics(URI, since=since)
        own = [d for d in found if d["range"]["start"]["line"] == line and d["data"]["replacement"] is not None]
        results.append((1000 * (time.perf_counter() - started), bool(own)))
    return results


def _opened(text: str) -> Client:
    client = Client()
    client.initialize(options={"pause": 0})
    client.open(URI, text, "markdown")
    client.diagnostics(URI)
    return client


def _compare(name: str, ours: list[float], theirs: list[float]) -> None:
    cells = (f"{median(times):.1f} ms (mean {mean(times):.1f})" for times in (ours, theirs))
    row(name, *cells, f"{median(ours) / median(theirs):.2f}")


def report(baseline: Baseline, prose: list[str], mistyped: list[str]) -> None:
    right, wrong = prose[-TYPED:], mistyped[: 2 * TYPED]
    head("Measure", "cgec-ls", "Compared with", "Ratio")
    started = time.perf_counter()
    client = _opened("我以经到了。")
    ours, theirs = time.perf_counter() - started, baseline.start()
    row(
        "Start to first diagnostic; the baseline's import and load",
        f"{ours:.2f} s",
        f"{theirs:.2f} s",
        f"{ours / theirs:.2f}",
    )
    alone = _typed(client, 0, right + wrong)
    mended = [(text, ms) for text, (ms, has_fix) in zip(wrong, alone[TYPED:], strict=True) if has_fix]
    for name, times in (
        ("a right sentence", list(zip(right, (ms for ms, _ in alone), strict=False))),
        ("one error, with its fix", mended),
    ):
        _compare(
            f"Keystroke, {name}; the baseline",
            [ms for _, ms in times],
            [1000 * baseline.seconds([text]) for text, _ in times],
        )
    client.stop()

    text = document(first(prose, LARGE_FILE))
    client = _opened(text + "结尾。")
    busy = _typed(client, text.count("\n"), right + wrong)
    _compare(
        "The right sentences, ending 500 kB still in its first check; one line",
        [ms for ms, _ in busy[:TYPED]],
        [ms for ms, _ in alone[:TYPED]],
    )
    _compare("The wrong ones, likewise", [ms for ms, _ in busy[TYPED:]], [ms for ms, _ in alone[TYPED:]])
    process = psutil.Process(client.process.pid)
    while process.cpu_percent(2) > 5:
        pass
    row("Resident memory, that file checked", f"{process.memory_info().rss / 1e6:.0f} MB", "", "")
    row("Idle CPU", f"{process.cpu_percent(IDLE_SECONDS):.1f}%", "", "")
    client.stop()
