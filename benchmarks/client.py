"""A bare editor for a real server process. The tests use it too."""

import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

Message = dict[str, Any]
SERVER = (sys.executable, "-m", "cgec_ls", "--stdio")
TIMEOUT = 120  # seconds of silence
_LITERALS = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}}}


class Client:
    def __init__(self, command: Sequence[str] = SERVER) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)
        self.received: list[Message] = []
        self.settings: object = None  # the answer to `workspace/configuration`
        self.answers: dict[str, Message] = {}  # by method, in place of the usual ones
        self.versions: dict[str, int] = {}
        self._ids, self._arrival, self._sending = count(1), threading.Condition(), threading.Lock()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
            if "id" in message and "method" in message:
                usual = {"result": [self.settings] if message["method"] == "workspace/configuration" else None}
                self.send({"id": message["id"], **self.answers.get(message["method"], usual)})
            with self._arrival:
                self.received.append(message)
                self._arrival.notify_all()

    def send_bytes(self, body: bytes) -> None:
        assert self.process.stdin
        with self._sending:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def send(self, message: Message) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0"} | message).encode())

    def wait(self, wanted: Callable[[Message], object], since: int = 0) -> Message:
        with self._arrival:
            while not (found := next(filter(wanted, self.received[since:]), None)):
                since = len(self.received)
                if not self._arrival.wait(TIMEOUT):
                    raise TimeoutError(f"{self.received[-3:]}\n{self.log()}")
        return found

    def notify(self, method: str, **params: object) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, **params: object) -> Any:
        number, since = next(self._ids), len(self.received)
        self.send({"id": number, "method": method, "params": params or None})
        answer = self.wait(lambda m: m.get("id") == number and "method" not in m, since)
        return answer.get("result", answer.get("error"))

    def initialize(
        self, root: Path | None = None, encoding: str = "utf-16", options: object = None, **more: Any
    ) -> Any:
        capabilities = {"general": {"positionEncodings": [encoding]}} | more.pop("capabilities", {})
        capabilities["textDocument"] = _LITERALS | capabilities.get("textDocument", {})
        uri = root and root.as_uri()
        result = self.request(
            "initialize", rootUri=uri, capabilities=capabilities, initializationOptions=options, **more
        )
        assert "capabilities" in result, result
        self.notify("initialized")
        return result

    def open(self, uri: str, text: str, language: str = "plaintext") -> None:
        self.versions[uri] = version = self.versions.get(uri, 0) + 1
        item = {"uri": uri, "languageId": language, "version": version, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)

    def change(self, uri: str, *changes: Message) -> None:
        self.versions[uri] += 1
        named = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", textDocument=named, contentChanges=changes)

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", textDocument={"uri": uri})

    def diagnostics(self, uri: str, until: Callable[[list[Any]], object] = lambda _: True, since: int = 0) -> list[Any]:
        """The first that are published for the current version, and that `until` accepts."""

        found = self.wait(lambda m: self._is_about(m, uri) and until(m["params"]["diagnostics"]), since)
        return list(found["params"]["diagnostics"])

    def settled(self, uri: str) -> list[Any]:
        """The last that are published for the current version. Needs the `status` option."""
        self.wait(lambda m: self._is_about(m, uri))
        self.request("$/roundTrip")  # refused, but only after all that was sent before has been taken in
        statuses = [at for at, m in enumerate(self.received) if m.get("method") == "cgec-ls/status"]
        self.wait_until_idle(statuses[-1])
        return list(next(m for m in reversed(self.received) if self._is_about(m, uri))["params"]["diagnostics"])

    def _is_about(self, message: Message, uri: str) -> bool:
        params = message["params"] if message.get("method") == "textDocument/publishDiagnostics" else {}
        return (params.get("uri"), params.get("version")) == (uri, self.versions[uri])

    def wait_until_idle(self, since: int) -> None:
        """Needs the `status` option."""
        self.wait(lambda m: m.get("method") == "cgec-ls/status" and m["params"]["state"] == "idle", since)

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


def span(line: int, column: int, end_line: int | None = None, end_column: int | None = None) -> Message:
    end = {"line": line if end_line is None else end_line, "character": column if end_column is None else end_column}
    return {"start": {"line": line, "character": column}, "end": end}
