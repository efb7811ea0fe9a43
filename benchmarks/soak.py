"""Long runs against a real server. The tests make shorter ones."""

import json
import random
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from cgec_ls.model.manifest import MANIFEST, SHIPPED, checksum, read_manifest
from cgec_ls.model.profiles import PROFILES_FILE

from .client import SERVER, Client, Message, span

OPTIONS = {"pause": 0, "client": {"status": True}}
COMPARE_EVERY, WAIT_EVERY, TYPO_EVERY = 100, 20, 20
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


def _speller_alone(folder: Path) -> Path:
    """The shipped models with a quick profile. Each edit garbles a sentence, which the tagger would take 50 ms over."""
    for part in SHIPPED.iterdir():
        if part.name not in (MANIFEST, PROFILES_FILE):
            (folder / part.name).symlink_to(part)
    (folder / PROFILES_FILE).write_text(json.dumps({"writer": {"chain": ["sc"]}}))
    manifest = read_manifest(SHIPPED) | {PROFILES_FILE: checksum(folder / PROFILES_FILE)}
    (folder / MANIFEST).write_text(json.dumps(manifest))
    return folder


def _compare(client: Client, uri: str, text: str) -> int:
    """Asserts that the edited document is as a fresh one would be. Returns the number of its diagnostics."""
    edited = _settled(client, uri)
    client.open(fresh := "untitled:fresh", text, "markdown")
    assert edited == _settled(client, fresh)
    client.close(fresh)
    # With every type off there are no fixes, so the "fixed" text is the server's own.
    client.notify("workspace/didChangeConfiguration", settings={"cgec-ls": {"severity": dict.fromkeys("RMSW", "off")}})
    assert _fixed_text(client, uri) == text
    client.notify("workspace/didChangeConfiguration", settings={})
    assert edited == _settled(client, uri)
    return len(edited)


def _fixed_text(client: Client, uri: str) -> str:
    return str(client.request("workspace/executeCommand", command="cgec-ls.fixedText", arguments=[uri]))


def _settled(client: Client, uri: str) -> list[Message]:
    _fixed_text(client, uri)  # so that the check does not wait for typing to stop
    return client.settled(uri)


def random_edits(encoding: str, edits: int, seed: int = 0) -> tuple[int, float]:
    """Returns the number of diagnostics compared, and the server's CPU seconds."""
    chance, uri, compared = random.Random(seed), "untitled:edited", 0
    with TemporaryDirectory() as folder:
        client = Client([*SERVER, "--models", str(_speller_alone(Path(folder)))])
        try:
            client.initialize(encoding=encoding, options=OPTIONS)
            text = "".join(f"这是第{n}段，我以经到了。\n\n" for n in range(120))
            client.open(uri, text, "markdown")
            for number in range(1, edits + 1):
                text, change = _random_change(text, encoding, chance)
                since = len(client.received)
                client.change(uri, change)
                if number % WAIT_EVERY == 0:
                    client.diagnostics(uri, since=since)
                if number % COMPARE_EVERY == 0:
                    compared += _compare(client, uri, text)
                    client.received.clear()
            return compared, _cpu_seconds(client)
        finally:
            client.stop()


def cycles(count: int) -> tuple[list[float], float]:
    """Opens, edits and closes a file. Returns the resident megabytes after each tenth, and the CPU seconds.

    A cycle brings three new sentences, so that the cache overflows. As in real text, the gate passes most of them.
    """
    client, sizes = Client(), []
    try:
        client.initialize(options={"pause": 0})
        for number in range(1, count + 1):
            uri, typo = f"untitled:{number}", f"第{number // TYPO_EVERY}个人以经到了。"
            client.open(uri, f"会议于{number}年召开。公司成立于{number}年。{typo}")
            assert client.diagnostics(uri)
            client.change(uri, {"range": span(0, 0), "text": "该"})
            assert client.diagnostics(uri)
            client.close(uri)
            client.received.clear()
            if number % (count // 10) == 0:
                sizes.append(psutil.Process(client.process.pid).memory_info().rss / 1e6)
        return sizes, _cpu_seconds(client)
    finally:
        client.stop()


def _cpu_seconds(client: Client) -> float:
    times = psutil.Process(client.process.pid).cpu_times()
    return float(times.user + times.system)


def report(count: int) -> None:
    for seed, encoding in enumerate(_UNITS):
        compared, seconds = random_edits(encoding, count, seed)
        print(f"{count} edits in {encoding}: the texts agree, and so do {compared} diagnostics; {seconds:.0f} CPU s")
    sizes, seconds = cycles(count)
    print(f"MB after each tenth of {count} cycles:", *(f"{size:.0f}" for size in sizes), f"; {seconds:.0f} CPU s")
