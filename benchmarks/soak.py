"""Long runs against a real server. The tests make shorter ones."""

import random
import re

import psutil

from .client import Client, Message, span

OPTIONS = {"pause": 0, "client": {"status": True}}
PIECES = (
    "我以经到了。", "他们在公圆散步。", "今天天气很好，", "的", "\n", "\n\n", "\r\n", "\r", "𠮷", "😀", "👍🏽",
    "\u2028", "\f", "\x85", "é", " abc ", "**", "`", "> ", "- ", "```\n", "。",
)  # fmt: skip
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def _place(text: str, encoding: str, chance: random.Random, line: int) -> tuple[int, int, int]:
    """A position that may lie past the end of its line or of the text, and the offset that it means."""
    parts = re.split("(\r\n|\r|\n)", text)
    if 2 * line >= len(parts):
        return len(text), line, chance.randrange(3)
    own, (codec, size) = parts[2 * line], _UNITS[encoding]
    column = chance.randrange(len(own) + 3)
    units = len(own[:column].encode(codec)) // size + max(column - len(own), 0)
    return len("".join(parts[: 2 * line])) + min(column, len(own)), line, units


def _random_change(text: str, encoding: str, chance: random.Random) -> tuple[str, Message]:
    line = chance.randrange(len(re.findall("\r\n|\r|\n", text)) + 3)
    reach = chance.choice((0, 0, 0, 1)) + 3 * (len(text) > 4000)
    start, end = sorted(_place(text, encoding, chance, at) for at in (line, line + reach))
    new = "".join(chance.choices(PIECES, k=chance.randrange(4)))
    return text[: start[0]] + new + text[end[0] :], {"range": span(*start[1:], *end[1:]), "text": new}


def random_edits(encoding: str, edits: int, seed: int = 0) -> int:
    """Asserts that the server ends as a fresh one would. Returns the number of diagnostics compared."""
    chance, client, uri = random.Random(seed), Client(), "untitled:edited"
    try:
        client.initialize(encoding=encoding, options=OPTIONS)
        text = "".join(f"这是第{n}段，我以经到了。\n\n" for n in range(120))
        client.open(uri, text, "markdown")
        for number in range(edits):
            text, change = _random_change(text, encoding, chance)
            client.change(uri, change)
            if number % 20 == 0:
                client.diagnostics(uri)
        edited = client.settled(uri)
        client.open("untitled:fresh", text, "markdown")
        assert edited == client.settled("untitled:fresh")
        # With every type off there are no fixes, so the "fixed" text is the server's own.
        since = len(client.received)
        client.notify(
            "workspace/didChangeConfiguration", settings={"cgec-ls": {"severity": dict.fromkeys("RMSW", "off")}}
        )
        client.wait_until_idle(since)
        assert client.request("workspace/executeCommand", command="cgec-ls.fixedText", arguments=[uri]) == text
        return len(edited)
    finally:
        client.stop()


def cycles(count: int) -> list[float]:
    """Opens, edits and closes a file. Returns the resident megabytes after each tenth of the run."""
    client, sizes = Client(), []
    try:
        client.initialize(options={"pause": 0})
        for number in range(1, count + 1):
            uri = f"untitled:{number}"
            client.open(uri, f"今天是第{number}天。")
            client.diagnostics(uri)
            client.change(uri, {"range": span(0, 0), "text": "我想"})
            client.diagnostics(uri)
            client.close(uri)
            client.received.clear()
            if number % (count // 10) == 0:
                sizes.append(psutil.Process(client.process.pid).memory_info().rss / 1e6)
    finally:
        client.stop()
    return sizes


def report(count: int) -> None:
    for encoding in _UNITS:
        print(f"{count} edits in {encoding}: the texts agree, and so do {random_edits(encoding, count)} diagnostics")
    print(f"MB after each tenth of {count} cycles:", *(f"{size:.0f}" for size in cycles(count)))
